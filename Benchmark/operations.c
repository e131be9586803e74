/* Workloads of one operation, or of a few in a row, on FP64. */
#include "bench.h"

#define PLUS_TIMES GrB_PLUS_TIMES_SEMIRING_FP64

static GrB_Matrix square_result(Job* job) { return job->C = new_matrix(GrB_FP64, job->n, job->n); }
static GrB_Vector vector_result(Job* job) { return job->w = new_vector(GrB_FP64, job->n); }

/* ---- Building and transposing ---- */

static void load_shuffled(Job* job) {
  const Edges edges = open_input(job);
  shuffle_keys(edges.keys, edges.count);
  job->tuples = weighted_tuples(edges);
}

static void change_tuple(Job* job) { job->tuples.values[0]++; }

static void build(Job* job) {
  const Tuples* t = &job->tuples;
  OK(GrB_Matrix_build_FP64(square_result(job), t->rows, t->columns, t->values, t->count, GrB_PLUS_FP64));
}

static void transpose(Job* job) { OK(GrB_transpose(square_result(job), NULL, NULL, job->A, NULL)); }

/* ---- Multiplying ---- */

static void load_with_vector(Job* job) {
  load_weighted(job);
  job->u = random_vector(job->n, 2);
}

static void ten_mxv(Job* job) {
  vector_result(job);
  for (int step = 0; step < 10; step++) {
    OK(GrB_Vector_setElement_FP64(job->u, step, column_of(job->marked[0])));
    OK(GrB_mxv(job->w, NULL, NULL, PLUS_TIMES, job->A, job->u, NULL));
    OK(GrB_Vector_wait(job->w, GrB_MATERIALIZE));
  }
}

static void hundred_mxv(Job* job) {
  for (int k = 0; k < 10; k++) {
    OK(GrB_Vector_free(&job->w));
    ten_mxv(job);
  }
}

static void square(Job* job) { OK(GrB_mxm(square_result(job), NULL, NULL, PLUS_TIMES, job->A, job->A, NULL)); }

static void load_with_dense(Job* job) {
  load_weighted(job);
  const Edges cells = {job->n, job->n * kDenseColumns, allocate(job->n * kDenseColumns, sizeof(uint64_t))};
  for (uint64_t p = 0; p < cells.count; p++) cells.keys[p] = key_of(p / kDenseColumns, p % kDenseColumns);
  job->B = weighted_matrix(weighted_tuples(cells), job->n, kDenseColumns);
}

static void times_dense(Job* job) {
  job->C = new_matrix(GrB_FP64, job->n, kDenseColumns);
  OK(GrB_mxm(job->C, NULL, NULL, PLUS_TIMES, job->A, job->B, NULL));
}

/* B is a smaller matrix, whose weights have fractions added. */
static void load_factors(Job* job) {
  load_weighted(job);
  const Edges edges = load_edges((Input){job->input.folder, "uniform", 16 + job->n / 32});
  const Tuples tuples = weighted_tuples(edges);
  for (GrB_Index p = 0; p < tuples.count; p++) tuples.values[p] += (double)(p % 128) / 128;
  job->B = weighted_matrix(tuples, edges.n, edges.n);
}

/* Keeps 1% of the product. */
static void kronecker_select(Job* job) {
  GrB_Index n = 0;
  OK(GrB_Matrix_nrows(&n, job->B));
  job->C = new_matrix(GrB_FP64, job->n * n, job->n * n);
  OK(GrB_Matrix_kronecker_BinaryOp(job->C, NULL, NULL, GrB_TIMES_FP64, job->A, job->B, NULL));
  OK(GrB_Matrix_select_FP64(job->C, NULL, NULL, GrB_VALUEGT_FP64, job->C, 8 * 8.36, NULL));
}

/* ---- Entry by entry ---- */

static void load_vectors(Job* job) {
  job->n = job->input.rows;
  job->u = random_vector(job->n, 2);
  job->v = random_vector(job->n, 3);
}

static void chain(Job* job) {
  GrB_Vector w = vector_result(job);
  for (int step = 0; step < 3; step++) {
    double sum = 0;
    OK(GrB_Vector_eWiseMult_BinaryOp(w, NULL, NULL, GrB_TIMES_FP64, job->u, job->v, NULL));
    OK(GrB_Vector_apply_BinaryOp2nd_FP64(w, NULL, NULL, GrB_MINUS_FP64, w, 20 + step, NULL));
    OK(GrB_Vector_eWiseAdd_BinaryOp(w, NULL, NULL, GrB_PLUS_FP64, w, job->u, NULL));
    OK(GrB_Vector_apply(w, NULL, NULL, GrB_ABS_FP64, w, NULL));
    OK(GrB_Vector_reduce_FP64(&sum, NULL, GrB_PLUS_MONOID_FP64, w, NULL));
    job->total += sum;
  }
}

static void load_pair(Job* job) {
  load_weighted(job);
  job->B = weighted_matrix(weighted_tuples(load_moved_edges(job->input)), job->n, job->n);
}

static void add(Job* job) {
  OK(GrB_Matrix_eWiseAdd_BinaryOp(square_result(job), NULL, NULL, GrB_PLUS_FP64, job->A, job->B, NULL));
}

static void mult(Job* job) {
  OK(GrB_Matrix_eWiseMult_BinaryOp(square_result(job), NULL, NULL, GrB_TIMES_FP64, job->A, job->B, NULL));
}

static void select_half(Job* job) {
  OK(GrB_Matrix_select_FP64(square_result(job), NULL, NULL, GrB_VALUEGT_FP64, job->A, 4, NULL));
}

static void apply(Job* job) {
  OK(GrB_Matrix_apply_BinaryOp2nd_FP64(square_result(job), NULL, NULL, GrB_TIMES_FP64, job->A, 3, NULL));
}

static void reduce_rows(Job* job) {
  OK(GrB_Matrix_reduce_Monoid(vector_result(job), NULL, NULL, GrB_PLUS_MONOID_FP64, job->A, NULL));
}

/* ---- Submatrices ---- */

/* A random quarter of the indices, ascending. */
static void choose_quarter(Job* job, uint64_t seed) {
  Tuples* list = &job->tuples;
  free_tuples(list);
  list->rows = allocate(job->n / 4, sizeof(GrB_Index));
  for (; list->count < job->n / 4; list->count++) {
    list->rows[list->count] = 4 * list->count + mix(key_of(seed, list->count)) % 4;
  }
}

static void load_with_list(Job* job) {
  load_weighted(job);
  choose_quarter(job, 1);
}

static void extract(Job* job) {
  const Tuples* list = &job->tuples;
  job->C = new_matrix(GrB_FP64, list->count, list->count);
  OK(GrB_Matrix_extract(job->C, NULL, NULL, job->A, list->rows, list->count, list->rows, list->count, NULL));
}

/* B comes from another quarter, so that most of its entries are new to C. */
static void load_with_block(Job* job) {
  load_with_list(job);
  extract(job);
  job->B = job->C;
  job->C = NULL;
  OK(GrB_Matrix_wait(job->B, GrB_MATERIALIZE));
  choose_quarter(job, 2);
}

/* C starts as a copy of A, which then changes for the next repeat. */
static void copy_to_result(Job* job) {
  OK(GrB_Matrix_dup(&job->C, job->A));
  change_weight(job);
}

static void assign(Job* job) {
  const Tuples* list = &job->tuples;
  OK(GrB_Matrix_assign(job->C, NULL, GrB_PLUS_FP64, job->B, list->rows, list->count, list->rows, list->count, NULL));
}

/* ---- Small calls ---- */

static void updates(Job* job) {
  enum { kWrites = 20000, kReads = 40 };
  for (uint64_t k = 1; k <= kWrites; k++) {
    const GrB_Index i = mix(key_of(1, k)) % job->n, j = mix(key_of(2, k)) % job->n;
    OK(GrB_Matrix_setElement_FP64(job->C, (double)k, i, j));
    if (k % (kWrites / kReads) == 0) {
      double value = 0;
      OK(GrB_Matrix_extractElement_FP64(&value, job->C, i, j));
      job->total += value;
    }
  }
}

static void tiny_calls(Job* job) {
  GrB_Vector w = vector_result(job);
  for (int step = 0; step < 50000; step++) {
    double sum = 0;
    OK(GrB_Vector_setElement_FP64(job->u, step % 8, step % job->n));
    OK(GrB_mxv(w, NULL, NULL, PLUS_TIMES, job->A, job->u, NULL));
    OK(GrB_Vector_eWiseAdd_BinaryOp(w, NULL, NULL, GrB_PLUS_FP64, w, job->u, NULL));
    OK(GrB_Vector_reduce_FP64(&sum, NULL, GrB_PLUS_MONOID_FP64, w, NULL));
    job->total += sum;
  }
}

const Workload kOperations[] = {
    {"build", load_shuffled, change_tuple, build},
    {"transpose", load_weighted, change_weight, transpose},
    {"mxv", load_with_vector, change_vector, ten_mxv},
    {"hundred_mxv", load_with_vector, change_weight, hundred_mxv},
    {"mxv_changed", load_with_vector, change_weight, ten_mxv},
    {"square", load_weighted, change_weight, square},
    {"times_dense", load_with_dense, change_weight, times_dense},
    {"kronecker_select", load_factors, change_weight, kronecker_select},
    {"chain", load_vectors, change_vector, chain},
    {"add", load_pair, change_weight, add},
    {"mult", load_pair, change_weight, mult},
    {"select", load_weighted, change_weight, select_half},
    {"apply", load_weighted, change_weight, apply},
    {"reduce_rows", load_weighted, change_weight, reduce_rows},
    {"extract", load_with_list, change_weight, extract},
    {"assign", load_with_block, copy_to_result, assign},
    {"updates", load_weighted, copy_to_result, updates},
    {"tiny_calls", load_with_vector, change_weight, tiny_calls},
    {NULL},
};

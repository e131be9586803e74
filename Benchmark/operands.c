/* Matrices and vectors from the inputs, the changes made between repeats, and checksums. */
#include "bench.h"

GrB_Matrix new_matrix(GrB_Type type, GrB_Index rows, GrB_Index columns) {
  GrB_Matrix A = NULL;
  OK(GrB_Matrix_new(&A, type, rows, columns));
  return A;
}

GrB_Vector new_vector(GrB_Type type, GrB_Index n) {
  GrB_Vector v = NULL;
  OK(GrB_Vector_new(&v, type, n));
  return v;
}

GrB_Vector constant_vector(GrB_Type type, GrB_Index n, double value) {
  GrB_Vector v = new_vector(type, n);
  OK(GrB_Vector_assign_FP64(v, NULL, NULL, value, GrB_ALL, n, NULL));
  return v;
}

GrB_Index entries(GrB_Vector v) {
  GrB_Index count = 0;
  OK(GrB_Vector_nvals(&count, v));
  return count;
}

static Tuples reserve_tuples(GrB_Index count) {
  return (Tuples){count, allocate(count, sizeof(GrB_Index)), allocate(count, sizeof(GrB_Index)),
                  allocate(count, sizeof(double))};
}

void free_tuples(Tuples* tuples) {
  free(tuples->rows);
  free(tuples->columns);
  free(tuples->values);
  *tuples = (Tuples){0};
}

GrB_Vector random_vector(GrB_Index n, uint64_t seed) {
  Tuples tuples = reserve_tuples(n);
  for (GrB_Index i = 0; i < n; i++) {
    tuples.rows[i] = i;
    tuples.values[i] = small_integer(key_of(seed, i));
  }
  GrB_Vector v = new_vector(GrB_FP64, n);
  OK(GrB_Vector_build_FP64(v, tuples.rows, tuples.values, n, GrB_PLUS_FP64));
  OK(GrB_Vector_wait(v, GrB_MATERIALIZE));
  free_tuples(&tuples);
  return v;
}

Edges open_input(Job* job) {
  const Edges edges = load_edges(job->input);
  if (edges.count == 0) die("the input has no entries", job->input.shape);
  job->n = edges.n;
  for (int k = 0; k < kMarkedEdges; k++) job->marked[k] = edges.keys[mix(k) % edges.count];
  return edges;
}

Tuples weighted_tuples(Edges edges) {
  const Tuples tuples = reserve_tuples(edges.count);
  for (uint64_t p = 0; p < edges.count; p++) {
    tuples.rows[p] = row_of(edges.keys[p]);
    tuples.columns[p] = column_of(edges.keys[p]);
    tuples.values[p] = weight_of(edges.keys[p]);
  }
  free(edges.keys);
  return tuples;
}

GrB_Matrix weighted_matrix(Tuples tuples, GrB_Index rows, GrB_Index columns) {
  GrB_Matrix A = new_matrix(GrB_FP64, rows, columns);
  OK(GrB_Matrix_build_FP64(A, tuples.rows, tuples.columns, tuples.values, tuples.count, GrB_PLUS_FP64));
  OK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
  free_tuples(&tuples);
  return A;
}

GrB_Matrix pattern_matrix(Tuples tuples, GrB_Index n) {
  GrB_Scalar one = NULL;
  OK(GrB_Scalar_new(&one, GrB_BOOL));
  OK(GrB_Scalar_setElement_BOOL(one, true));
  GrB_Matrix A = new_matrix(GrB_BOOL, n, n);
  OK(GxB_Matrix_build_Scalar(A, tuples.rows, tuples.columns, one, tuples.count));
  OK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
  OK(GrB_Scalar_free(&one));
  free_tuples(&tuples);
  return A;
}

void load_weighted(Job* job) {
  const Tuples tuples = weighted_tuples(open_input(job));
  job->A = weighted_matrix(tuples, job->n, job->n);
}

void load_pattern(Job* job) {
  const Tuples tuples = weighted_tuples(open_input(job));
  job->A = pattern_matrix(tuples, job->n);
}

void load_undirected(Job* job) {
  load_pattern(job);
  OK(GrB_Matrix_eWiseAdd_BinaryOp(job->A, NULL, NULL, GrB_LOR, job->A, job->A, GrB_DESC_T1));
  OK(GrB_Matrix_wait(job->A, GrB_MATERIALIZE));
}

uint64_t marked_edge(const Job* job) { return job->marked[job->repeat % kMarkedEdges]; }

void change_weight(Job* job) {
  const uint64_t edge = marked_edge(job);
  OK(GrB_Matrix_setElement_FP64(job->A, 9 + job->repeat, row_of(edge), column_of(edge)));
  OK(GrB_Matrix_wait(job->A, GrB_MATERIALIZE));
}

void change_vector(Job* job) {
  OK(GrB_Vector_setElement_FP64(job->u, 9 + job->repeat, column_of(marked_edge(job))));
  OK(GrB_Vector_wait(job->u, GrB_MATERIALIZE));
}

void remove_edge(Job* job) {
  const uint64_t edge = marked_edge(job);
  OK(GrB_Matrix_removeElement(job->A, row_of(edge), column_of(edge)));
  OK(GrB_Matrix_removeElement(job->A, column_of(edge), row_of(edge)));
  OK(GrB_Matrix_wait(job->A, GrB_MATERIALIZE));
}

double vector_checksum(GrB_Vector w) {
  GrB_Index count = 0;
  OK(GrB_Vector_nvals(&count, w));
  Tuples tuples = reserve_tuples(count);
  OK(GrB_Vector_extractTuples_FP64(tuples.rows, tuples.values, &count, w));
  double sum = 0;
  for (GrB_Index p = 0; p < count; p++) {
    if (!isinf(tuples.values[p])) sum += tuples.values[p] * small_integer(tuples.rows[p]);
  }
  free_tuples(&tuples);
  return sum;
}

double matrix_checksum(GrB_Matrix C) {
  GrB_Index rows = 0, columns = 0;
  OK(GrB_Matrix_nrows(&rows, C));
  OK(GrB_Matrix_ncols(&columns, C));
  GrB_Vector weights = random_vector(columns, 1);
  GrB_Vector row_sums = new_vector(GrB_FP64, rows);
  OK(GrB_mxv(row_sums, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, C, weights, NULL));
  const double sum = vector_checksum(row_sums);
  OK(GrB_Vector_free(&weights));
  OK(GrB_Vector_free(&row_sums));
  return sum;
}

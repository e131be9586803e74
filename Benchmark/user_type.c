/* Workloads on dual numbers, a user type whose operators are given both as functions and as text. No library has
 * their kernels built in, so these also measure compile times and the cold start. */
#include "bench.h"

/* Compiles a definition and keeps its text. */
#define DEFINE(text, ...) \
  __VA_ARGS__             \
  static const char text[] = #__VA_ARGS__;

/* clang-format off */
DEFINE(kDual, typedef struct { double value, slope; } dual;)
DEFINE(kPlus, void dual_plus(dual* z, const dual* x, const dual* y) {
  z->value = x->value + y->value;
  z->slope = x->slope + y->slope;
})
DEFINE(kTimes, void dual_times(dual* z, const dual* x, const dual* y) {
  const double slope = x->value * y->slope + x->slope * y->value;
  z->value = x->value * y->value;
  z->slope = slope;
})
DEFINE(kFlatten, void dual_flatten(double* z, const dual* x) { *z = x->value + 3 * x->slope; })
/* clang-format on */

static GrB_Type type;
static GrB_BinaryOp plus, times;
static GrB_UnaryOp flatten;
static GrB_Monoid sum;
static GrB_Semiring plus_times;

static void load_duals(Job* job) {
  dual zero = {0, 0};
  OK(GxB_Type_new(&type, sizeof(dual), "dual", kDual));
  OK(GxB_BinaryOp_new(&plus, (GxB_binary_function)dual_plus, type, type, type, "dual_plus", kPlus));
  OK(GxB_BinaryOp_new(&times, (GxB_binary_function)dual_times, type, type, type, "dual_times", kTimes));
  OK(GxB_UnaryOp_new(&flatten, (GxB_unary_function)dual_flatten, GrB_FP64, type, "dual_flatten", kFlatten));
  OK(GrB_Monoid_new_UDT(&sum, plus, &zero));
  OK(GrB_Semiring_new(&plus_times, sum, times));

  Tuples tuples = weighted_tuples(open_input(job));
  const GrB_Index n = job->n, count = tuples.count > n ? tuples.count : n;
  dual* values = allocate(count, sizeof(dual));
  GrB_Index* all = allocate(n, sizeof(GrB_Index));
  for (GrB_Index p = 0; p < count; p++) values[p] = (dual){(double)(1 + mix(p) % 8), (double)(p % 3)};
  for (GrB_Index i = 0; i < n; i++) all[i] = i;
  job->A = new_matrix(type, n, n);
  job->B = new_matrix(type, n, n);
  job->u = new_vector(type, n);
  OK(GrB_Matrix_build_UDT(job->A, tuples.rows, tuples.columns, values, tuples.count, NULL));
  OK(GrB_Matrix_build_UDT(job->B, tuples.columns, tuples.rows, values, tuples.count, NULL));
  OK(GrB_Vector_build_UDT(job->u, all, values, n, NULL));
  free(values);
  free(all);
  free_tuples(&tuples);
}

static void change_dual(Job* job) {
  dual value = {9, job->repeat};
  OK(GrB_Matrix_setElement_UDT(job->A, &value, row_of(marked_edge(job)), column_of(marked_edge(job))));
  OK(GrB_Matrix_wait(job->A, GrB_MATERIALIZE));
}

static GrB_Matrix result(Job* job, GrB_Type result_type) { return job->C = new_matrix(result_type, job->n, job->n); }

static void square(Job* job) { OK(GrB_mxm(result(job, type), NULL, NULL, plus_times, job->A, job->A, NULL)); }

static void mxv(Job* job) {
  job->w = new_vector(type, job->n);
  OK(GrB_mxv(job->w, NULL, NULL, plus_times, job->A, job->u, NULL));
}

static void add(Job* job) {
  OK(GrB_Matrix_eWiseAdd_BinaryOp(result(job, type), NULL, NULL, plus, job->A, job->B, NULL));
}

static void mult(Job* job) {
  OK(GrB_Matrix_eWiseMult_BinaryOp(result(job, type), NULL, NULL, times, job->A, job->B, NULL));
}

static void apply(Job* job) { OK(GrB_Matrix_apply(result(job, GrB_FP64), NULL, NULL, flatten, job->A, NULL)); }

static void reduce(Job* job) {
  dual total = {0, 0};
  OK(GrB_Matrix_reduce_UDT(&total, NULL, sum, job->A, NULL));
  dual_flatten(&job->total, &total);
}

static void six_operations(Job* job) {
  void (*const discarded[])(Job*) = {add, mult, apply};
  for (size_t k = 0; k < sizeof discarded / sizeof *discarded; k++) {
    discarded[k](job);
    OK(GrB_Matrix_wait(job->C, GrB_MATERIALIZE));
    OK(GrB_Matrix_free(&job->C));
  }
  square(job);
  mxv(job);
  reduce(job);
}

static void flatten_results(Job* job) {
  GrB_Matrix C = job->C;
  GrB_Vector w = job->w;
  if (C) OK(GrB_Matrix_apply(result(job, GrB_FP64), NULL, NULL, flatten, C, NULL));
  if (w) OK(GrB_Vector_apply(job->w = new_vector(GrB_FP64, job->n), NULL, NULL, flatten, w, NULL));
  OK(GrB_Matrix_free(&C));
  OK(GrB_Vector_free(&w));
}

const Workload kUserTypeWorkloads[] = {
    {"user_square", load_duals, change_dual, square, flatten_results},
    {"user_mxv", load_duals, change_dual, mxv, flatten_results},
    {"user_add", load_duals, change_dual, add, flatten_results},
    {"user_mult", load_duals, change_dual, mult, flatten_results},
    {"user_apply", load_duals, change_dual, apply},
    {"user_reduce", load_duals, change_dual, reduce},
    {"user_six", load_duals, change_dual, six_operations, flatten_results},
    {NULL},
};

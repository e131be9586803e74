/* A banded solve in a user's arithmetic. A double-double is the unevaluated sum of two doubles, and has about 32
 * digits. The fourth difference on 20,000 points has a condition number near 1e16, so a solve in double may keep none
 * of its 16 digits, and one in double-double about 16 more. */
#include "demo.h"

/* clang-format off */
DEFINE(kPreface,
static inline void two_sum(double a, double b, double* sum, double* error) {
  *sum = a + b;
  const double part = *sum - a;
  *error = (a - (*sum - part)) + (b - part);
}
/* x + y, where y has the parts `high` and `low`. */
static inline void add_parts(double* z, const double* x, double high, double low) {
  double sum, error, tail, tail_error;
  two_sum(x[0], high, &sum, &error);
  two_sum(x[1], low, &tail, &tail_error);
  two_sum(sum, error + tail, &sum, &error);
  two_sum(sum, error + tail_error, z, z + 1);
}
static inline void multiply_parts(double* z, const double* x, double high, double low) {
  const double product = x[0] * high;
  two_sum(product, fma(x[0], high, -product) + (x[0] * low + x[1] * high), z, z + 1);
})
DEFINE(kType, typedef struct { double part[2]; } dd;)
DEFINE(kPlus, void dd_plus(dd* z, const dd* x, const dd* y) { add_parts(z->part, x->part, y->part[0], y->part[1]); })
DEFINE(kMinus, void dd_minus(dd* z, const dd* x, const dd* y) { add_parts(z->part, x->part, -y->part[0], -y->part[1]); })
DEFINE(kTimes, void dd_times(dd* z, const dd* x, const dd* y) {
  multiply_parts(z->part, x->part, y->part[0], y->part[1]);
})
DEFINE(kDivide, void dd_divide(dd* z, const dd* x, const dd* y) {
  const double first = x->part[0] / y->part[0];
  double taken[2], rest[2];
  multiply_parts(taken, y->part, first, 0);
  add_parts(rest, x->part, -taken[0], -taken[1]);
  two_sum(first, rest[0] / y->part[0], z->part, z->part + 1);
})
DEFINE(kMagnitude, void dd_magnitude(double* z, const dd* x) { *z = fabs(x->part[0]); })
/* clang-format on */

enum { SIZE = 20000, TERMS = 5 };
static const double kStencil[TERMS] = {1, -4, 6, -4, 1};

/* Small whole numbers, so that the right side is exact. */
static double solution_at(int64_t i) { return i < 0 || i >= SIZE ? 0 : (double)(scramble(i) % 1000); }

/* Solves in a type that is `parts` doubles, and returns how many digits are right. */
static double digits_in(GrB_Type type, const Weft_Arithmetic* arithmetic, int parts) {
  double stencil[TERMS][2] = {{0}}, *x = zeroed((size_t)SIZE * parts, sizeof(double));
  const void* diagonals[TERMS];
  for (int k = 0; k < TERMS; k++) {
    stencil[k][0] = kStencil[k];
    diagonals[k] = stencil[k];
    for (int64_t i = 0; i < SIZE; i++) x[i * parts] += kStencil[k] * solution_at(i + k - 2);
  }
  const Weft_Batch batch = {.type = type, .arithmetic = arithmetic, .size = SIZE, .sides = 1, .systems = 1};
  const Weft_Band A = {.lower = 2, .upper = 2, .diagonals = diagonals};
  const Weft_Strides strides = {.row = 1};
  OK(Weft_banded_solve(&batch, x, strides, &A, x, strides, NULL));

  double error = 0;
  for (int64_t i = 0; i < SIZE; i++) {
    const double miss = x[i * parts] - solution_at(i) + (parts == 2 ? x[i * parts + 1] : 0);
    VERIFY(isfinite(miss));
    error = fmax(error, fabs(miss));
  }
  free(x);
  return -log10(error / 1000);
}

int main(void) {
  OK(GrB_init(GrB_NONBLOCKING));
  OK(GrB_Global_set_String(GrB_GLOBAL, (char*)kPreface, GxB_JIT_C_PREFACE));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, Weft_COMPILE_NOW, Weft_COMPILE)); /* even for a job this small */

  GrB_Type type = NULL;
  const dd one = {{1, 0}};
  Weft_Arithmetic ops = {.one = &one};
  OK(GxB_Type_new(&type, sizeof(dd), "dd", kType));
  OK(GxB_BinaryOp_new(&ops.plus, (GxB_binary_function)dd_plus, type, type, type, "dd_plus", kPlus));
  OK(GxB_BinaryOp_new(&ops.minus, (GxB_binary_function)dd_minus, type, type, type, "dd_minus", kMinus));
  OK(GxB_BinaryOp_new(&ops.times, (GxB_binary_function)dd_times, type, type, type, "dd_times", kTimes));
  OK(GxB_BinaryOp_new(&ops.divide, (GxB_binary_function)dd_divide, type, type, type, "dd_divide", kDivide));
  OK(GxB_UnaryOp_new(&ops.magnitude, (GxB_unary_function)dd_magnitude, GrB_FP64, type, "dd_magnitude", kMagnitude));

  const double plain = digits_in(GrB_FP64, NULL, 1), extended = digits_in(type, &ops, 2);
  printf("double: %.1f correct digits\ndouble-double: %.1f correct digits\n", plain, extended);
  VERIFY(extended - plain > 14);
  puts("Verified.");

  OK(GrB_free(&ops.plus));
  OK(GrB_free(&ops.minus));
  OK(GrB_free(&ops.times));
  OK(GrB_free(&ops.divide));
  OK(GrB_free(&ops.magnitude));
  OK(GrB_free(&type));
  return GrB_finalize();
}

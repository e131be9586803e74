#include "multiply.hpp"

#include "activity.hpp"
#include "align.hpp"

Matrix converted(const Matrix& matrix, GrB_Type type, GrB_UnaryOp op) {
  if (type_of(matrix) == type && !op) return matrix;
  const Shape shape = shape_of(matrix);
  Matrix result = new_matrix(type, shape.rows, shape.columns);
  check(op ? GrB_Matrix_apply(result.get(), nullptr, nullptr, op, matrix.get(), nullptr)
           : GrB_transpose(result.get(), nullptr, nullptr, matrix.get(), GrB_DESC_T0));
  return result;
}

Matrix product(const Matrix& mask, GrB_Semiring semiring, const Matrix& a, const Matrix& b) {
  Matrix c = new_matrix(result_type(semiring), shape_of(a).rows, shape_of(b).columns);
  const Activity activity("multiplying");
  check(GrB_mxm(c.get(), mask.get(), nullptr, semiring, a.get(), b.get(), nullptr));
  check(GrB_Matrix_wait(c.get(), GrB_MATERIALIZE));
  return c;
}

double largest(const Matrix& matrix) {
  double value = 0;
  check(GrB_Matrix_reduce_FP64(&value, GrB_MAX_FP64, GrB_MAX_MONOID_FP64, matrix.get(), nullptr));
  return value;
}

void multiply(const MultiplyOptions& options) { multiply_files(options, read_graph); }

#include "lines.hpp"

#include <algorithm>

#include "convert.hpp"
#include "operators.hpp"
#include "text.hpp"

namespace gateway {

Lines usual_lines(Shape shape) {
  if (shape == Shape{0, 0}) return Lines::whole;
  return shape.rows == 1 ? Lines::rows : Lines::columns;
}

Lines lines_in(const Value& option) {
  if (option.is(Value::Kind::text)) {
    if (lower_case(option.text) != "all") fail("an option here is one of: all");
    return Lines::whole;
  }
  const std::vector<GrB_Index> dims = to_indices(option, 1, "a dimension");
  if (dims.empty()) fail("a dimension cannot be empty");
  const bool down = std::count(dims.begin(), dims.end(), 0), across = std::count(dims.begin(), dims.end(), 1);
  if (down) return across ? Lines::whole : Lines::columns;
  return across ? Lines::rows : Lines::elements;
}

Shape result_shape(Shape shape, Lines lines) {
  if (lines == Lines::elements) return shape;
  return {lines == Lines::rows ? shape.rows : 1, lines == Lines::columns ? shape.columns : 1};
}

GrB_Index line_length(Shape shape, Lines lines) {
  if (lines == Lines::elements) return 1;
  return lines == Lines::columns ? shape.rows : lines == Lines::rows ? shape.columns : shape.cells();
}

Matrix along(const string& name, const Matrix& A, Lines lines) {
  if (lines == Lines::elements) return A;
  if (lines == Lines::whole) return reduced(name, A);
  GrB_Monoid op = monoid(name, A.type());
  if (result_shape(A.shape(), lines).is_scalar())
    return A.entries() ? reduced(name, A) : Matrix(result_type(op), {1, 1});
  const bool by_rows = lines == Lines::rows;
  Matrix C(result_type(op), {by_rows ? A.rows() : A.columns(), 1});
  check(GrB_Matrix_reduce_Monoid(C.vector(), nullptr, nullptr, op, A, by_rows ? nullptr : GrB_DESC_T0));
  return by_rows ? std::move(C) : transposed(C);
}

Matrix entries_along(const Matrix& A, Lines lines) { return along("+", applied("1.int64", A), lines); }

Matrix folded(const string& op, const Matrix& A, Lines lines) {
  Matrix C = along(op, A, lines);
  const GrB_Index length = line_length(A.shape(), lines);
  if (length == 0) return densified(std::move(C), reduced(op, Matrix(A.type(), {0, 0})));
  if (A.is_full() || lines == Lines::elements) return C;
  if (A.entries() == 0) return {C.type(), C.shape()};
  const Matrix gapped = selected("<", entries_along(A, lines), from_array(&length, kUint64, {1, 1}));
  check(GrB_Matrix_assign_Scalar(C, gapped, binary_op(op, C.type()), constant(0, C.type()).scalar(), GrB_ALL, 0,
                                 GrB_ALL, 0, GrB_DESC_S));
  return pruned(C);
}

}  // namespace gateway

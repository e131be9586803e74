#include "subscripts.hpp"

#include "convert.hpp"
#include "linear.hpp"
#include "region.hpp"

namespace gateway {
namespace {

// Of the list that a subscript stands for. A mask stands for a row or a column.
Shape list_shape(const Value& subscript, GrB_Index count) {
  const Shape shape = shape_of(subscript);
  if (type_of(subscript) != kLogical) return shape;
  if (count == 0 && shape.is_scalar()) return {0, 0};
  return shape.rows == 1 ? Shape{1, count} : Shape{count, 1};
}

Matrix read_linear(const Matrix& A, const Value& subscript) {
  if (subscript.is(Value::Kind::text)) return read_elements(A, IndexList::of_subscript(subscript));
  const Shape shape = A.shape();
  Matrix column = is_mask_for(subscript, shape) ? read_masked(A, to_object(subscript).pruned())
                                                : read_elements(A, IndexList::of_subscript(subscript));
  // The result is shaped as the list is, except that a vector indexed by a vector keeps its direction.
  const Shape as_vector = shape.is_row() ? column.shape().transposed() : column.shape();
  Shape wanted = subscript.is_matrix() ? list_shape(subscript, column.rows()) : as_vector;
  if (wanted.is_vector() && shape.is_vector() && !shape.is_scalar()) wanted = as_vector;
  if (wanted == column.shape()) return column;
  return wanted.rows == 1 ? transposed(column) : reshaped(column, wanted);
}

}  // namespace

Subscripts subscripts_in(const Value& steps, size_t k) {
  if (steps.fields.size() != 2 || k >= steps.shape.cells()) fail("expected a struct with the fields type and subs");
  const bool type_is_first = steps.fields[0] == "type";
  const Value &type = steps.items[2 * k + !type_is_first], &subs = steps.items[2 * k + type_is_first];
  if (type.text != "()") fail("a matrix can be indexed only with ()");
  if (!subs.is(Value::Kind::cell)) return {&subs, 1};
  const Subscripts all = subs.items;
  for (size_t extra = 2; extra < all.size(); extra++) {
    const IndexList pages = IndexList::of_subscript(all[extra]);
    if (pages.count(1) != 1 || pages.reach() > 1) fail("a matrix has two dimensions");
  }
  return all.first(std::min<size_t>(all.size(), 2));
}

bool is_mask_for(const Value& subscript, Shape shape) {
  return subscript.is_matrix() && type_of(subscript) == kLogical && shape_of(subscript) == shape;
}

Matrix read_at(const Matrix& A, Subscripts subscripts) {
  if (subscripts.empty()) return A;
  if (subscripts.size() == 1) return read_linear(A, subscripts[0]);
  const Region region = {IndexList::of_subscript(subscripts[0]), IndexList::of_subscript(subscripts[1])};
  return region.extracted(A);
}

}  // namespace gateway

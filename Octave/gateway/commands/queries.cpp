// Questions about a matrix. The answers are built-in values.
#include <algorithm>

#include "../call.hpp"
#include "../format.hpp"

namespace gateway {
namespace {

// (A), (A, dims) or (A, dim, dim, ...)
void size(Call& call) {
  const Shape shape = call.at(0).is(Value::Kind::object) ? shape_of(call.at(0)) : call.at(0).shape;
  const auto extent = [&](GrB_Index dim) { return dim == 0 ? shape.rows : dim == 1 ? shape.columns : 1; };
  std::vector<GrB_Index> sizes;
  for (size_t k = 1; call.has(k); k++) {
    for (const GrB_Index dim : to_indices(call.at(k), 1, "a dimension")) sizes.push_back(extent(dim));
  }
  if (!call.has(1)) sizes = {shape.rows, shape.columns};
  if (call.wanted > 1) sizes.resize(std::max<size_t>(sizes.size(), call.wanted), 1);
  const bool huge = is_huge(shape);
  if (call.wanted <= 1) return call.give(counts_value(sizes, huge));
  for (const GrB_Index& one : sizes) call.give(counts_value({&one, 1}, huge));
}

// (A, position, count): the last index in one of so many subscripts.
void last_index(Call& call) {
  const Shape shape = shape_of(call.at(0));
  const int64_t position = to_integer(call.at(1), "a position");
  if (to_integer(call.at(2), "a count") > 1) {
    const GrB_Index extent = position == 1 ? shape.rows : position == 2 ? shape.columns : 1;
    return call.give(counts_value({&extent, 1}, is_huge(shape)));
  }
  if (shape.cells() > GxB_INDEX_MAX) fail("this matrix has more than 2^60 elements, which is too many for one index");
  call.give(count_value(shape.cells()));
}

void numel(Call& call) {
  const Shape shape = shape_of(call.at(0));
  call.give(number_value(static_cast<double>(shape.rows) * static_cast<double>(shape.columns)));
}

void length(Call& call) {
  const Shape shape = shape_of(call.at(0));
  call.give(count_value(shape.is_empty() ? 0 : std::max(shape.rows, shape.columns)));
}

// Of a matrix, or the one that a string names.
const Type& type_in(const Value& value) {
  return value.is(Value::Kind::text) ? type_named(value.text) : type_of(value);
}

// A built-in matrix is by column, whatever becomes of its copy. A transpose is as its original, unless it is a vector.
int orientation_of(const Value& value) {
  const Object::Stored stored = to_object(value).stored();
  const Matrix& A = stored.is_transposed && stored.matrix.shape().is_vector() ? to_matrix(value) : stored.matrix;
  return value.is(Value::Kind::object) ? A.get(GxB_FORMAT) : int{GxB_BY_COL};
}

// (A): its orientation, its form and whether it is iso.
void format(Call& call) {
  call.give(text_value(orientation_name(orientation_of(call.at(0)))));
  if (call.wanted < 2) return;
  call.give(text_value(form_name(call.matrix(0).get(GxB_SPARSITY_STATUS))));
  call.give(text_value(call.matrix(0).get(GxB_ISO) ? "iso-valued" : "non-iso"));
}

// The host gives the class of anything else.
void type_or_class(Call& call) {
  const Value& value = call.at(0);
  if (!value.is_matrix() && !(value.is(Value::Kind::text) && find_type(value.text))) return call.decline();
  call.give(text_value(type_in(value).name));
}

bool is_signed(const Type& type) { return type.kind != Type::logical && type.kind != Type::unsigned_integer; }

}  // namespace

Commands query_commands() {
  return {
      {"size", size},
      {"end", last_index},
      {"numel", numel},
      {"length", length},
      {"format", format},
      {"type", [](Call& c) { c.give(text_value(type_in(c.at(0)).name)); }},
      {"type or class", type_or_class},
      {"optype", [](Call& c) { c.give(text_value(common_type(type_in(c.at(0)), type_in(c.at(1))).name)); }},
      {"nvals", [](Call& c) { c.give(count_value(c.object(0).entries())); }},
      {"nnz", [](Call& c) { c.give(count_value(c.object(0).nonzeros())); }},
      {"nzmax", [](Call& c) { c.give(count_value(std::max<GrB_Index>(c.object(0).entries(), 1))); }},
      {"bytes", [](Call& c) { c.give(count_value(c.matrix(0).bytes())); }},
      {"isfull", [](Call& c) { c.give(logical_value(c.object(0).is_full())); }},
      {"isbyrow", [](Call& c) { c.give(logical_value(orientation_of(c.at(0)) == GxB_BY_ROW)); }},
      {"isbycol", [](Call& c) { c.give(logical_value(orientation_of(c.at(0)) == GxB_BY_COL)); }},
      {"isempty", [](Call& c) { c.give(logical_value(shape_of(c.at(0)).is_empty())); }},
      {"isscalar", [](Call& c) { c.give(logical_value(shape_of(c.at(0)).is_scalar())); }},
      {"isvector", [](Call& c) { c.give(logical_value(shape_of(c.at(0)).is_vector())); }},
      {"isfloat", [](Call& c) { c.give(logical_value(type_of(c.at(0)).is_float())); }},
      {"isinteger", [](Call& c) { c.give(logical_value(type_of(c.at(0)).is_integer())); }},
      {"islogical", [](Call& c) { c.give(logical_value(type_of(c.at(0)) == kLogical)); }},
      {"isreal", [](Call& c) { c.give(logical_value(type_of(c.at(0)).kind != Type::complex)); }},
      {"iscomplex", [](Call& c) { c.give(logical_value(type_of(c.at(0)).kind == Type::complex)); }},
      {"issigned", [](Call& c) { c.give(logical_value(is_signed(type_in(c.at(0))))); }},
  };
}

}  // namespace gateway

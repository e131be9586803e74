// Between matrices and lists of their entries: build, extracttuples and find.
#include <algorithm>
#include <cstring>

#include "../call.hpp"
#include "../operators.hpp"
#include "../options.hpp"
#include "../text.hpp"

namespace gateway {
namespace {

// ---- Build ----

bool has_gaps(const Value& list) { return list.is(Value::Kind::object) && !list.object->is_full(); }

// Whether I, J and X make sense element by element, with each gap read as a zero.
bool agree_as_elements(std::span<const Value> lists, GrB_Index base) {
  if (base > 0 && (has_gaps(lists[0]) || has_gaps(lists[1]))) return false;
  std::optional<GrB_Index> length;
  for (const Value& list : lists) {
    const GrB_Index cells = shape_of(list).cells();
    if (cells != 1 && length.value_or(cells) != cells) return false;
    if (cells != 1) length = cells;
  }
  return true;
}

// Repeats a single index, and returns the dimension that the indices need.
GrB_Index spread(std::vector<GrB_Index>& indices, size_t count) {
  if (indices.size() == 1) indices.resize(count, GrB_Index{indices[0]});
  if (indices.size() != count) fail("I, J and X must have the same length, or be scalars");
  return count ? *std::max_element(indices.begin(), indices.end()) + 1 : 0;
}

// The dimension at argument k, unless it is missing or [].
GrB_Index dimension_or(GrB_Index least, const Call& call, size_t k) {
  if (!call.has(k) || (!call.at(k).object && call.at(k).shape.is_empty())) return least;
  const GrB_Index dimension = to_dimension(call.at(k));
  if (dimension < least) fail("an index is out of bounds for a dimension of " + to_string(dimension));
  return dimension;
}

// A full array of `count` values.
Value build_values(const Value& list, GrB_Index count) {
  if (shape_of(list).cells() != count) return full_value(filled(scalar_of(to_matrix(list)), {count, 1}));
  return list.is(Value::Kind::array) && !list.offsets ? list : full_value(to_matrix(list));
}

void build(Call& call) {
  Options options;
  if (call.has(0) && call.inputs.back().is(Value::Kind::structure)) {
    options.read(call.inputs.back());
    call.inputs = call.inputs.first(call.inputs.size() - 1);
  }
  if (!call.has(2) || call.has(7)) fail("usage: C = GrB.build(I, J, X, m, n, dup, type, desc)");
  std::vector<Value> lists(call.inputs.begin(), call.inputs.begin() + 3);
  if (!agree_as_elements(lists, options.first_index())) {
    for (Value& list : lists) {
      if (has_gaps(list)) list = full_value(values_of(by_column(to_matrix(list))));
    }
  }
  std::vector<GrB_Index> rows = to_indices(lists[0], options.first_index(), "an index");
  std::vector<GrB_Index> columns = to_indices(lists[1], options.first_index(), "an index");
  const GrB_Index given = shape_of(lists[2]).cells();
  const GrB_Index count = given != 1 ? given : rows.size() != 1 ? rows.size() : columns.size();
  const Shape shape = {dimension_or(spread(rows, count), call, 3), dimension_or(spread(columns, count), call, 4)};

  const Type& type = type_of(lists[2]);
  const string dup = call.has(5) ? call.text(5) : "+";
  GrB_BinaryOp op = dup.empty() ? nullptr : dup == "ignore" ? GxB_IGNORE_DUP : binary_op(dup, type);
  Matrix C(call.has(6) ? type_named(call.text(6)) : type, shape);
  options.format.apply_to(C);
  if (count) check(type.build(C, rows.data(), columns.data(), build_values(lists[2], count).data, count, op));
  call.give(value_of_kind(Object(std::move(C)), options.kind));
}

// ---- Listing ----

// The entries, in the order of storage, in the host's arrays. Indices are first written there as GrB_Index.
struct Tuples {
  Value rows, columns, values;

  // `wanted` is how many of the three lists to make.
  Tuples(const Matrix& A, int wanted, const Type& index_type, Shape list_shape) {
    GrB_Index count = A.entries();
    rows = new_array(index_type, list_shape);
    if (wanted > 1) columns = new_array(index_type, list_shape);
    if (wanted > 2) values = new_array(A.type(), list_shape);
    if (count) check(A.type().extract_tuples(raw(rows), raw(columns), values.data, &count, A));
  }

  static GrB_Index* raw(const Value& list) { return static_cast<GrB_Index*>(list.data); }
};

// Turns the indices into numbers of the array's own type.
void count_from(GrB_Index base, const Value& list) {
  GrB_Index* indices = Tuples::raw(list);
  const GrB_Index count = list.shape.cells();
  if (*list.type == kInt64) {
    for (GrB_Index k = 0; k < count; k++) indices[k] += base;
    return;
  }
  for (GrB_Index k = 0; k < count; k++) {
    const auto number = static_cast<double>(static_cast<int64_t>(indices[k] + base));
    memcpy(indices + k, &number, sizeof number);
  }
}

void give_tuples(Call& call, Tuples tuples, GrB_Index base) {
  for (Value* list : {&tuples.rows, &tuples.columns}) {
    if (!list->type) return;
    count_from(base, *list);
    call.give(std::move(*list));
  }
  if (tuples.values.type) call.give(std::move(tuples.values));
}

void extract_tuples(Call& call) {
  if (!call.has(0) || call.has(2)) fail("usage: [I, J, X] = GrB.extracttuples(A, desc)");
  Options options;
  if (call.has(1)) options.read(call.at(1));
  Matrix A = call.matrix(0);
  options.format.apply_to(A);
  const bool integers = options.first_index() == 0 || options.base.ends_with("int") || is_huge(A.shape());
  give_tuples(call, Tuples(A, call.wanted, integers ? kInt64 : kDouble, {A.entries(), 1}), options.first_index());
}

// The first or last `count` entries of a matrix that is stored by column.
Matrix at_one_end(const Matrix& A, GrB_Index count, bool last) {
  GrB_Index entries = A.entries();
  const Type& type = A.type();
  std::vector<GrB_Index> rows(entries), columns(entries);
  std::vector<char> values(entries * type.size);
  check(type.extract_tuples(rows.data(), columns.data(), values.data(), &entries, A));
  const GrB_Index first = last ? entries - count : 0;
  Matrix C = by_column(Matrix(type, A.shape()));
  check(type.build(C, &rows[first], &columns[first], &values[first * type.size], count, nullptr));
  return C;
}

// The nonzeros in so many of the first or last columns, or rows of a column, that there are `count` if A has as many.
Matrix nonzeros_near_one_end(const Matrix& A, GrB_Index count, bool last) {
  constexpr GrB_Index kGrowth = 16;
  const bool by_rows = A.columns() == 1;
  const GrB_Index lines = by_rows ? A.rows() : A.columns();
  const string test = string(by_rows ? "row" : "col") + (last ? "gt" : "le");
  for (GrB_Index taken = kGrowth; taken < lines / kGrowth; taken *= kGrowth) {
    const GrB_Index bound = last ? lines - taken : taken;
    Matrix part = pruned(selected(test, A, from_array(&bound, kInt64, {1, 1})));
    if (part.entries() >= count) return part;
  }
  return pruned(A);
}

// The nonzeros that find(A, count, side) lists, by column.
Matrix found_by(const Call& call) {
  call.allow_at_most(3);
  const int64_t count = call.has(1) ? to_integer(call.at(1), "a count") : INT64_MAX;
  if (count < 1) fail("a count must be positive");
  const string side = call.has(2) ? lower_case(call.text(2)) : "first";
  if (side != "first" && side != "last") fail("an option here is one of: first, last");
  Matrix A = call.has(1) ? nonzeros_near_one_end(call.matrix(0), count, side == "last") : call.object(0).pruned();
  A = in_order_of_columns(std::move(A));
  return static_cast<GrB_Index>(count) < A.entries() ? at_one_end(A, count, side == "last") : std::move(A);
}

void find(Call& call) {
  const Matrix A = found_by(call);
  const Shape shape = A.shape();
  const GrB_Index count = A.entries();
  Shape list_shape = shape.rows == 1 ? Shape{1, count} : Shape{count, 1};
  if (count == 0 && shape.rows == shape.columns && shape.rows <= 1) list_shape = {0, 0};
  if (call.wanted > 1)
    return give_tuples(call, Tuples(A, call.wanted, is_huge(shape) ? kInt64 : kDouble, list_shape), 1);

  const Tuples tuples(A, 2, shape.cells() > kFlintmax ? kInt64 : kDouble, list_shape);
  GrB_Index *rows = Tuples::raw(tuples.rows), *columns = Tuples::raw(tuples.columns);
  if (count && columns[count - 1] >= INT64_MAX / shape.rows)
    fail("a linear index would overflow: use [I, J] = find(G)");
  for (GrB_Index k = 0; k < count; k++) rows[k] += columns[k] * shape.rows;
  count_from(1, tuples.rows);
  call.give(tuples.rows);
}

// By column.
Value values_in(Matrix A) {
  A = in_order_of_columns(std::move(A));
  GrB_Index count = A.entries();
  Value values = new_array(A.type(), {count, 1});
  if (count) check(A.type().extract_tuples(nullptr, nullptr, values.data, &count, A));
  return values;
}

// (A, x): the pattern of A with the values x, by column.
void revalue(Call& call) {
  const Matrix& A = call.matrix(0);
  Matrix C = with_values(by_column(A), densified(as_column(call.matrix(1))));
  C.set(GxB_FORMAT, A.get(GxB_FORMAT));
  call.give(std::move(C));
}

}  // namespace

Commands tuple_commands() {
  return {
      {"build", build},
      {"extracttuples", extract_tuples},
      {"find", find},
      {"nonzeros", [](Call& c) { c.give(values_in(c.object(0).pruned())); }},
      {"values", [](Call& c) { c.give(values_in(c.matrix(0))); }},
      {"revalue", revalue},
  };
}

}  // namespace gateway

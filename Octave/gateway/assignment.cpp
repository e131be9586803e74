// Checking A(...) = X and A(...) = [] by the host's rules, and planning the write.
#include "convert.hpp"
#include "linear.hpp"
#include "region.hpp"
#include "subscripts.hpp"

namespace gateway {
namespace {

// An assignment of at most this many entries is small.
constexpr GrB_Index kFewEntries = 1 << 16;

// `grown` is the shape that C will have. A write that asks for too much must fail at once, and not when it is next
// used.
bool is_small(const Matrix& C, const Matrix& X, GrB_Index places, Shape grown) {
  const Shape shape = C.shape();
  const auto is_modest = [](GrB_Index from, GrB_Index to) { return to <= 2 * from + kFewEntries; };
  const bool grows_cheaply = is_modest(shape.rows, grown.rows) && is_modest(shape.columns, grown.columns) &&
                             (C.get(GxB_SPARSITY_CONTROL) & (GxB_SPARSE | GxB_HYPERSPARSE));
  // A full matrix that stores only one value would have to be expanded.
  return (X.is_scalar() ? places : X.entries()) <= kFewEntries && C.bytes() >= C.entries() &&
         (grown == shape || grows_cheaply);
}

// ---- A(...) = [] ----

Assignment keeping(Region region) {
  return {.write = [region = std::move(region)](Matrix& C) { C = region.extracted(C); }};
}

Assignment plan_linear_deletion(Shape shape, const Value& subscript) {
  const IndexList list = IndexList::of_subscript(subscript);
  if (list.is_all()) return {.write = [](Matrix& C) { C = Matrix(C.type(), {0, 0}); }};
  if (list.count(0) == 0) return keeping({});
  const bool stays_column = shape.columns == 1 && shape.rows != 1;
  return {.write = [stays_column, kept = list.complement(shape.cells())](Matrix& C) {
    Matrix column = read_elements(C, kept);
    C = stays_column ? std::move(column) : transposed(column);
  }};
}

Assignment plan_deletion(Shape shape, Subscripts subscripts) {
  if (subscripts.size() == 1) return plan_linear_deletion(shape, subscripts[0]);
  const IndexList rows = IndexList::of_subscript(subscripts[0]), columns = IndexList::of_subscript(subscripts[1]);
  const auto is_empty = [](const IndexList& list) { return !list.is_all() && list.count(0) == 0; };
  if (is_empty(rows) && is_empty(columns)) return keeping({});
  if (rows.is_all() && !columns.is_all()) return keeping({.columns = columns.complement(shape.columns)});
  if (columns.complement(shape.columns).count(0) == 0) return keeping({.rows = rows.complement(shape.rows)});
  if (rows.complement(shape.rows).count(0) == 0) return keeping({.columns = columns.complement(shape.columns)});
  if (rows.count(0) > 0 && columns.count(0) > 0) fail("only whole rows or whole columns can be deleted");
  return keeping({});
}

// ---- A(...) = X ----

void require_count(const Matrix& X, GrB_Index count, const char* selector) {
  if (X.is_scalar() || X.shape().cells() == count) return;
  fail(string(selector) + " selects " + to_string(count) + " elements, but the right side is " + X.shape().text());
}

Assignment plan_masked(Matrix mask, const Matrix& X) {
  require_count(X, mask.entries(), "the mask");
  return {.write = [mask = std::move(mask), values = as_column(X)](Matrix& C) { write_masked(C, mask, values); }};
}

Assignment plan_linear(const Matrix& C, IndexList list, const Matrix& X) {
  const Shape shape = C.shape();
  const GrB_Index count = list.count(shape.cells());
  require_count(X, count, "the index");
  const bool grows = list.reach() > shape.cells();
  if (grows && shape.rows > 1 && shape.columns != 1) {
    fail("index " + to_string(list.reach()) + " is out of bounds, and a linear index cannot resize a " + shape.text() +
         " matrix");
  }
  // A vector grows as it is written. Anything else that can grow becomes a row.
  const bool becomes_row = grows && shape.rows <= 1 && !shape.is_row();
  const Shape row = {1, list.reach()}, grown = !grows ? shape : shape.rows <= 1 ? row : row.transposed();
  return {.write =
              [becomes_row, row, list = std::move(list), values = as_column(X)](Matrix& target) {
                if (becomes_row) target.resize(row);
                write_elements(target, list, values);
              },
          .is_small = is_small(C, X, count, grown)};
}

// In a matrix with no shape yet, a colon takes its extent from the right side.
void fit_colons(Region& region, Shape source) {
  const bool lone_colon = region.rows.is_all() != region.columns.is_all();
  const GrB_Index others = region.rows.is_all() ? region.columns.count(0) : region.rows.count(0);
  if (lone_colon && others == 1 && source.is_vector()) source = {source.cells(), source.cells()};
  if (region.rows.is_all()) region.rows = IndexList(0, 1, static_cast<int64_t>(source.rows) - 1);
  if (region.columns.is_all()) region.columns = IndexList(0, 1, static_cast<int64_t>(source.columns) - 1);
}

Assignment plan_block(const Matrix& C, Region region, const Matrix& X) {
  const Shape whole = C.shape(), source = X.shape();
  if (whole == Shape{0, 0}) fit_colons(region, source);
  const Shape wanted = region.shape(whole), grown = region.grown(whole);
  const bool fits = source.is_scalar() || source == wanted;
  if (!fits && !(source.is_vector() && source.transposed() == wanted)) {
    if (source.is_empty() && wanted.is_empty()) return {.write = [](Matrix&) {}};
    fail("the indices select " + wanted.text() + " elements, but the right side is " + source.text());
  }
  return {.write = [region = std::move(region),
                    values = fits ? X : transposed(X)](Matrix& target) { region.assign(target, values); },
          .is_small = is_small(C, X, wanted.cells(), grown)};
}

Assignment plan_in_own_type(const Matrix& C, Subscripts subscripts, const Value& X) {
  if (subscripts.size() == 2) {
    return plan_block(C, {IndexList::of_subscript(subscripts[0]), IndexList::of_subscript(subscripts[1])},
                      to_matrix(X));
  }
  if (is_mask_for(subscripts[0], C.shape())) return plan_masked(to_object(subscripts[0]).pruned(), to_matrix(X));
  return plan_linear(C, IndexList::of_subscript(subscripts[0]), to_matrix(X));
}

}  // namespace

Assignment plan_assignment(const Matrix& C, Subscripts subscripts, const Value& X) {
  if (subscripts.empty()) fail("an assignment is C(I) = X or C(I, J) = X");
  if (X.type == &kDouble && X.shape == Shape{0, 0}) return plan_deletion(C.shape(), subscripts);
  Assignment assignment = plan_in_own_type(C, subscripts, X);
  assignment.stores_no_zero = shape_of(X).is_scalar() && number_in(cast(to_matrix(X), C.type())) != 0;
  if (type_of(X).kind != Type::complex || C.type().kind == Type::complex) return assignment;

  if (!C.type().is_float()) fail(string("cannot assign a complex value to a matrix of type ") + C.type().name);
  return {.write = [write = std::move(assignment.write)](Matrix& target) {
    Matrix complex = cast(target, common_type(target.type(), kSingleComplex));
    write(complex);
    target = std::move(complex);
  }};
}

}  // namespace gateway

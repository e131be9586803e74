#include "linear.hpp"

#include "operators.hpp"
#include "region.hpp"

namespace gateway {
namespace {

// Reshaping costs about this many times less for an entry than finding one element does.
constexpr GrB_Index kLookupCost = 64;

bool goes_one_by_one(const Matrix& A, const IndexList& list) {
  const GrB_Index cells = A.shape().cells();
  return !list.is_all() && (cells > GxB_INDEX_MAX || list.count(cells) <= 1 + A.entries() / kLookupCost);
}

Region along(Shape vector, const IndexList& list) {
  return vector.is_row() ? Region{.columns = list} : Region{.rows = list};
}

// The entries of A where `pattern` has one, by column.
Matrix restricted(const Matrix& A, const Matrix& pattern) {
  Matrix C = by_column(Matrix(A.type(), A.shape()));
  check(GrB_Matrix_eWiseMult_BinaryOp(C, nullptr, nullptr, binary_op("1st", A.type()), A, pattern, nullptr));
  return C;
}

}  // namespace

Matrix read_elements(const Matrix& A, const IndexList& list) {
  const Shape shape = A.shape();
  list.require_within(shape.cells());
  if (list.is_all()) return as_column(A);
  if (shape.is_vector()) return as_column(along(shape, list).extracted(A));
  if (!goes_one_by_one(A, list)) return Region{.rows = list}.extracted(as_column(A));

  const GrB_Index count = list.count(shape.cells());
  Matrix C(A.type(), {count, 1}), element(A.type(), {1, 1});
  for (GrB_Index k = 0; k < count; k++) {
    check(GrB_Matrix_extractElement_Scalar(element.scalar(), A, list[k] % shape.rows, list[k] / shape.rows));
    check(GrB_Matrix_setElement_Scalar(C, element.scalar(), k, 0));
  }
  return C;
}

void write_elements(Matrix& C, const IndexList& list, const Matrix& X) {
  const Shape shape = C.shape();
  if (list.is_all() && X.is_scalar()) return Region().assign(C, X);
  if (shape.is_vector()) return along(shape, list).assign(C, shape.is_row() ? transposed(X) : X);
  if (!goes_one_by_one(C, list)) {
    Matrix column = as_column(C);
    Region{.rows = list}.assign(column, X);
    Matrix result = reshaped(column, shape);
    result.set(GxB_FORMAT, C.get(GxB_FORMAT));
    C = std::move(result);
    return;
  }
  Matrix element(X.type(), {1, 1});
  for (GrB_Index k = 0; k < list.count(shape.cells()); k++) {
    check(GrB_Matrix_extractElement_Scalar(element.scalar(), X, X.is_scalar() ? 0 : k, 0));
    check(GrB_Matrix_setElement_Scalar(C, element.scalar(), list[k] % shape.rows, list[k] / shape.rows));
  }
}

Matrix read_masked(const Matrix& A, const Matrix& mask) {
  const Matrix found = restricted(A, mask);
  Matrix values = values_of(found);
  const GrB_Index count = mask.entries();
  if (found.entries() == count) return values;

  // An entry goes to the rank of its position among the mask's.
  const Matrix ranks = applied("i0", filled(constant(0, kInt64), {count, 1}));
  const Matrix places = values_of(restricted(with_values(by_column(mask), ranks), found));
  Matrix C(found.type(), {count, 1});
  check(GxB_Vector_build_Vector(C.vector(), places.vector(), values.vector(), nullptr, nullptr));
  return C;
}

void write_masked(Matrix& C, const Matrix& mask, const Matrix& X) {
  if (X.is_scalar()) return Region().assign(C, X, MaskCovers::matrix, {.mask = mask, .descriptor = GrB_DESC_S});
  if (X.is_full()) {
    const Matrix source = with_values(by_column(mask), X);
    return Region().assign(C, source, MaskCovers::matrix, {.accum = binary_op("2nd", C.type())});
  }
  // A gap in X empties its place in C.
  const Matrix places = pruned(with_values(by_column(mask), densified(applied("1.logical", X))));
  const Matrix source = with_values(by_column(places), values_of(X));
  Region().assign(C, source, MaskCovers::matrix, {.mask = mask, .descriptor = GrB_DESC_S});
}

}  // namespace gateway

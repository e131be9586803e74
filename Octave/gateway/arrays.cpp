// Operations with the host's meaning, in which a missing entry is a zero: broadcasting, logical indexing, rearranging.
#include "gateway.hpp"

namespace gateway {
namespace {

// ---- Element-wise, with broadcasting ----

class Zip {
 public:
  // With `annihilates`, a missing entry on either side gives a missing result.
  Zip(const string& name, const Type& type, bool annihilates)
      : op_(binary_op(name, type)), annihilates_(annihilates), copies_lone_entries_(name == "+") {}

  Matrix operator()(const Matrix& A, const Matrix& B) const {
    const auto extent = [&](GrB_Index a, GrB_Index b) {
      if (a != b && a != 1 && b != 1) fail("nonconformant arguments: " + A.shape() + " and " + B.shape());
      return a == 1 ? b : a;
    };
    const GrB_Index rows = extent(A.rows(), B.rows()), columns = extent(A.columns(), B.columns());
    const bool whole_a = A.rows() == rows && A.columns() == columns,
               whole_b = B.rows() == rows && B.columns() == columns;
    if (rows == 0 || columns == 0) return {result_type(op_), rows, columns};
    if (whole_a && whole_b) return alike(A, B);
    if (whole_a) return stretched(A, B, false);
    if (whole_b) return stretched(B, A, true);
    return annihilates_ ? kronecker(op_, A, B) : alike(repeated(A, rows, columns), repeated(B, rows, columns));
  }

 private:
  static Matrix kronecker(GrB_BinaryOp op, const Matrix& A, const Matrix& B) {
    Matrix C(result_type(op), A.rows() * B.rows(), A.columns() * B.columns());
    check(GrB_Matrix_kronecker_BinaryOp(C, nullptr, nullptr, op, A, B, nullptr));
    return C;
  }

  static Matrix repeated(const Matrix& v, GrB_Index rows, GrB_Index columns) {
    return kronecker(binary_op("1st", v.type()), v,
                     filled(constant(1, v.type()), rows / v.rows(), columns / v.columns()));
  }

  Matrix result_like(const Matrix& A, const Matrix& B) const {
    return {result_type(op_), A.rows(), A.columns(), {&A, &B}};
  }

  // op(A, s), or op(s, A) if swapped.
  Matrix bound(const Matrix& A, const Matrix& s, bool swapped) const {
    Matrix C = result_like(A, A);
    check(swapped ? GrB_Matrix_apply_BinaryOp1st_Scalar(C, nullptr, nullptr, op_, s.scalar(), A, nullptr)
                  : GrB_Matrix_apply_BinaryOp2nd_Scalar(C, nullptr, nullptr, op_, A, s.scalar(), nullptr));
    return C;
  }

  // Whether a zero on the other side stays zero against every value of v.
  bool keeps_zeros(const Matrix& v, bool v_is_first) const {
    return annihilates_ || (v.is_full() && pruned(bound(v, constant(0, v.type()), !v_is_first)).entries() == 0);
  }

  Matrix intersection(const Matrix& A, const Matrix& B) const {
    Matrix C = result_like(A, B);
    check(GrB_Matrix_eWiseMult_BinaryOp(C, nullptr, nullptr, op_, A, B, nullptr));
    return C;
  }

  Matrix alike(const Matrix& A, const Matrix& B) const {
    if (annihilates_ || (A.is_full() && B.is_full())) return intersection(A, B);
    Matrix C = result_like(A, B);
    const Matrix zero = constant(0, A.type());
    if (copies_lone_entries_) {
      check(GrB_Matrix_eWiseAdd_BinaryOp(C, nullptr, nullptr, op_, A, B, nullptr));
    } else if (keeps_zeros(zero, false)) {
      check(GxB_Matrix_eWiseUnion(C, nullptr, nullptr, op_, A, zero.scalar(), B, zero.scalar(), nullptr));
    } else {
      return intersection(densified(A), densified(B));
    }
    return C;
  }

  // op(A, v), or op(v, A) if swapped, where the scalar or vector v stretches to the shape of A.
  Matrix stretched(const Matrix& A, const Matrix& v, bool swapped) const {
    if (v.is_scalar()) {
      const Matrix s = scalar_of(v);
      return bound(keeps_zeros(s, swapped) ? A : densified(A), s, swapped);
    }
    if (A.is_full() || !keeps_zeros(v, swapped)) {
      const Matrix B = repeated(v, A.rows(), A.columns());
      return swapped ? alike(B, A) : alike(A, B);
    }
    // A product with diag(v) lays v's values over the entries of A, so the result is as sparse as A.
    Matrix D, B(v.type(), A.rows(), A.columns(), {&A});
    check(GrB_Matrix_diag(D.address(), by_column(reshaped(v, v.rows() * v.columns(), 1)).vector(), 0));
    check(v.columns() == 1 ? GrB_mxm(B, nullptr, nullptr, semiring("any.1st", v.type()), D, A, nullptr)
                           : GrB_mxm(B, nullptr, nullptr, semiring("any.2nd", v.type()), A, D, nullptr));
    return swapped ? intersection(B, A) : intersection(A, B);
  }

  GrB_BinaryOp op_;
  bool annihilates_, copies_lone_entries_;
};

// (op, A, B)
void zip(Call& call) {
  const string name = call.text(0);
  const Matrix A = call.matrix(1), B = call.matrix(2);
  const Type* type = &common_type(A.type(), B.type());
  const bool decides = &result_type(binary_op(name, *type)) == &kLogical;
  // The common type of a signed and an unsigned integer cannot hold all values of both.
  if (decides && type->kind == Type::signed_integer && A.type().kind != B.type().kind) {
    type = &A.type() == &kUint64 || &B.type() == &kUint64 ? &kDouble : &kInt64;
  }
  Matrix C = Zip(name, *type, name == "*" || name.starts_with("&") || name.starts_with("bitand"))(A, B);
  call.give(decides && !C.is_full() ? pruned(C) : std::move(C));
}

// ---- Logical indexing ----

// The pattern of A, which is stored by column, with the values of a full column.
Matrix with_values(Matrix A, Matrix values) {
  if (values.rows() != A.entries() || values.columns() != 1 || !values.is_full()) {
    fail("expected a value for each of " + to_string(A.entries()) + " entries, but got " + values.shape());
  }
  if (A.entries() == 0) return {values.type(), A.rows(), A.columns()};
  struct Container {
    GxB_Container parts = nullptr;
    ~Container() { GxB_Container_free(&parts); }
  } container;
  check(GxB_Container_new(&container.parts));
  A.set(GxB_SPARSITY_CONTROL, GxB_ANY_SPARSITY - GxB_BITMAP);
  check(GxB_unload_Matrix_into_Container(A, container.parts, nullptr));
  values = by_column(std::move(values));
  values.set(GxB_SPARSITY_CONTROL, GxB_ANY_SPARSITY);
  values.set(GxB_ISO, false);
  std::swap(*reinterpret_cast<GrB_Matrix*>(&container.parts->x), *values.address());
  container.parts->iso = false;
  check(GxB_load_Matrix_from_Container(A, container.parts, nullptr));
  A.set(GxB_SPARSITY_CONTROL, GxB_ANY_SPARSITY);
  return A;
}

Matrix restricted(const Matrix& A, const Matrix& pattern) {
  Matrix C = by_column(Matrix(A.type(), A.rows(), A.columns()));
  check(GrB_Matrix_eWiseMult_BinaryOp(C, nullptr, nullptr, binary_op("1st", A.type()), A, pattern, nullptr));
  return C;
}

// (A, M): A(M) as a column, for a mask of A's shape.
void gather(Call& call) {
  const Matrix mask = by_column(pruned(call.matrix(1))), found = restricted(call.matrix(0), mask);
  Matrix values = values_of(found);
  if (found.entries() == mask.entries()) return call.give(std::move(values));

  // An entry goes to the rank of its position among the mask's.
  const GrB_Index count = mask.entries();
  Matrix ranks = filled(constant(0, kInt64), count, 1), C(found.type(), count, 1);
  check(GrB_Matrix_apply_IndexOp_INT64(ranks, nullptr, nullptr, GrB_ROWINDEX_INT64, ranks, 0, nullptr));
  ranks = values_of(restricted(with_values(mask, std::move(ranks)), found));
  check(GxB_Vector_build_Vector(C.vector(), ranks.vector(), values.vector(), nullptr, nullptr));
  call.give(std::move(C));
}

// (C, M, x): C(M) = x, for a mask of C's shape.
void scatter(Call& call) {
  Matrix C = call.matrix(0), x = call.matrix(2);
  const Matrix mask = by_column(pruned(call.matrix(1)));
  if (x.is_scalar()) {
    check(GrB_Matrix_assign_Scalar(C, mask, nullptr, by_column(x).scalar(), GrB_ALL, 0, GrB_ALL, 0, GrB_DESC_S));
    return call.give(std::move(C));
  }
  if (1.0 * x.rows() * x.columns() != 1.0 * mask.entries()) {
    fail("the mask selects " + to_string(mask.entries()) + " elements, but the right side is " + x.shape());
  }
  x = reshaped(x, mask.entries(), 1);
  Matrix source = mask;
  if (!x.is_full()) {
    Matrix present(kLogical, x.rows(), 1);
    check(GrB_Matrix_apply(present, nullptr, nullptr, GxB_ONE_BOOL, x, nullptr));
    source = by_column(pruned(with_values(mask, densified(std::move(present)))));
    check(GrB_transpose(C, mask, nullptr, C, GrB_DESC_RSCT0));  // clears the places that x leaves empty
  }
  source = with_values(std::move(source), values_of(x));
  check(GrB_Matrix_assign(C, nullptr, binary_op("2nd", C.type()), source, GrB_ALL, 0, GrB_ALL, 0, nullptr));
  call.give(std::move(C));
}

// ---- Rearranging ----

// ({tiles})
void concat(Call& call) {
  const mxArray* cell = call.at(0);
  if (!mxIsCell(cell) || mxGetNumberOfDimensions(cell) > 2) fail("expected a two-dimensional cell array of matrices");
  const size_t down = mxGetM(cell), across = mxGetN(cell);
  if (down == 0 || across == 0) return call.give(Matrix(kDouble, 0, 0));
  std::vector<Matrix> tiles;
  const Type* type = &kLogical;
  GrB_Index rows = 0, columns = 0;
  for (size_t i = 0; i < down; i++) {
    for (size_t j = 0; j < across; j++) {
      const mxArray* item = mxGetCell(cell, i + j * down);
      const Matrix& tile = tiles.emplace_back(item ? to_matrix(item) : Matrix(kDouble, 0, 0));
      const Matrix &left = tiles[i * across], &top = tiles[j];
      if (tile.rows() != left.rows() || tile.columns() != top.columns()) {
        fail("dimensions mismatch in concatenation: " + (tile.rows() != left.rows() ? left : top).shape() + " and " +
             tile.shape());
      }
      type = &common_type(*type, tile.type());
      if (j == 0) rows += tile.rows();
      if (i == 0) columns += tile.columns();
      if (rows > GxB_INDEX_MAX || columns > GxB_INDEX_MAX) fail("a dimension of the result would exceed 2^60");
    }
  }
  Matrix C(*type, rows, columns, {&tiles.front(), &tiles.back()});
  const std::vector<GrB_Matrix> handles(tiles.begin(), tiles.end());
  check(GxB_Matrix_concat(C, handles.data(), down, across, nullptr));
  call.give(std::move(C));
}

// (A, k)
void diagonal(Call& call) {
  const Matrix A = call.matrix(0);
  const int64_t k = to_integer(call.at(1), "a diagonal");
  Matrix C;
  if (A.is_vector()) {
    check(GrB_Matrix_diag(C.address(), by_column(reshaped(A, A.rows() * A.columns(), 1)).vector(), k));
  } else {
    const int64_t down = static_cast<int64_t>(A.rows()) + (k < 0 ? k : 0);
    const int64_t across = static_cast<int64_t>(A.columns()) - (k > 0 ? k : 0);
    const int64_t length = down < across ? down : across;
    C = Matrix(A.type(), length > 0 ? length : 0, A.rows() || A.columns() ? 1 : 0);
    if (length > 0) check(GxB_Vector_diag(C.vector(), A, k, nullptr));
  }
  call.give(std::move(C));
}

// (A, comparison, within_columns): the sorted entries, and the indices that they had, from 1.
void sort(Call& call) {
  const Matrix A = call.matrix(0);
  Matrix C(A.type(), A.rows(), A.columns(), {&A}), P(kInt64, A.rows(), A.columns(), {&A});
  GrB_Descriptor descriptor = to_integer(call.at(2), "a flag") ? GrB_DESC_T0 : nullptr;
  check(GxB_Matrix_sort(C, P, binary_op(call.text(1), A.type()), A, descriptor));
  check(GrB_Matrix_apply_BinaryOp2nd_INT64(P, nullptr, nullptr, GrB_PLUS_INT64, P, 1, nullptr));
  call.give(std::move(C));
  if (call.wanted > 1) call.give(std::move(P));
}

void resize(Call& call) {
  Matrix A = call.matrix(0);
  check(GrB_Matrix_resize(A, to_dimension(call.at(1)), to_dimension(call.at(2))));
  call.give(std::move(A));
}

}  // namespace

Commands array_commands() {
  return {
      {"zip", zip},
      {"gather", gather},
      {"scatter", scatter},
      {"concat", concat},
      {"diag", diagonal},
      {"sort", sort},
      {"resize", resize},
      {"reshape", [](Call& c) { c.give(reshaped(c.matrix(0), to_dimension(c.at(1)), to_dimension(c.at(2)))); }},
      {"densify", [](Call& c) { c.give(densified(c.matrix(0), c.inputs.size() > 1 ? c.matrix(1) : Matrix())); }},
      {"fill", [](Call& c) { c.give(filled(scalar_of(c.matrix(0)), to_dimension(c.at(1)), to_dimension(c.at(2)))); }},
      {"values", [](Call& c) { c.give(to_host(values_of(by_column(c.matrix(0))), "full")); }},
      {"revalue", [](Call& c) { c.give(with_values(by_column(c.matrix(0)), densified(c.matrix(1)))); }},
  };
}

}  // namespace gateway

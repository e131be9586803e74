#include "zip.hpp"

#include "operators.hpp"

namespace gateway {
namespace {

Shape broadcast(Shape a, Shape b) {
  const auto extent = [&](GrB_Index x, GrB_Index y) {
    if (x != y && x != 1 && y != 1) fail("nonconformant arguments: " + a.text() + " and " + b.text());
    return x == 1 ? y : x;
  };
  return {extent(a.rows, b.rows), extent(a.columns, b.columns)};
}

Matrix kronecker(GrB_BinaryOp op, const Matrix& A, const Matrix& B) {
  Matrix C(result_type(op), {A.rows() * B.rows(), A.columns() * B.columns()});
  check(GrB_Matrix_kronecker_BinaryOp(C, nullptr, nullptr, op, A, B, nullptr));
  return C;
}

Matrix repeated(const Matrix& v, Shape shape) {
  const Matrix ones = filled(constant(1, v.type()), {shape.rows / v.rows(), shape.columns / v.columns()});
  return kronecker(binary_op("1st", v.type()), v, ones);
}

class Zip {
 public:
  Zip(const string& name, const Type& type)
      : op_(binary_op(name, type)),
        annihilates_(name == "*" || name.starts_with("&") || name.starts_with("bitand")),
        copies_lone_entries_(name == "+") {}

  Matrix operator()(const Matrix& A, const Matrix& B) const {
    const Shape a = A.shape(), b = B.shape(), shape = broadcast(a, b);
    if (shape.is_empty()) return {result_type(op_), shape};
    if (a == b) return alike(A, B);
    if (a == shape) return stretched(A, B, /*v_is_first=*/false);
    if (b == shape) return stretched(B, A, /*v_is_first=*/true);
    return annihilates_ ? kronecker(op_, A, B) : alike(repeated(A, shape), repeated(B, shape));
  }

 private:
  Matrix result_like(const Matrix& A, const Matrix& B) const { return {result_type(op_), A.shape(), {&A, &B}}; }

  // op(A, s) or op(s, A), on the entries of A.
  Matrix bound(const Matrix& A, const Matrix& s, bool s_is_first) const {
    Matrix C = result_like(A, A);
    check(s_is_first ? GrB_Matrix_apply_BinaryOp1st_Scalar(C, nullptr, nullptr, op_, s.scalar(), A, nullptr)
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
    if (copies_lone_entries_) {
      check(GrB_Matrix_eWiseAdd_BinaryOp(C, nullptr, nullptr, op_, A, B, nullptr));
      return C;
    }
    const Matrix zero = constant(0, A.type());
    if (keeps_zeros(zero, /*v_is_first=*/false)) {
      check(GxB_Matrix_eWiseUnion(C, nullptr, nullptr, op_, A, zero.scalar(), B, zero.scalar(), nullptr));
      return C;
    }
    return intersection(densified(A), densified(B));
  }

  // op(A, v) or op(v, A), where the scalar or vector v stretches to the shape of A.
  Matrix stretched(const Matrix& A, const Matrix& v, bool v_is_first) const {
    if (v.is_scalar()) {
      const Matrix s = scalar_of(v);
      return A.is_full() || keeps_zeros(s, v_is_first) ? bound(A, s, v_is_first) : bound(densified(A), s, v_is_first);
    }
    if (A.is_full() || !keeps_zeros(v, v_is_first)) {
      const Matrix B = repeated(v, A.shape());
      return v_is_first ? alike(B, A) : alike(A, B);
    }
    // A product with diag(v) lays v's values over the entries of A, so the result is as sparse as A.
    Matrix D, B(v.type(), A.shape(), {&A});
    check(GrB_Matrix_diag(D.address(), as_column(v).vector(), 0));
    check(v.columns() == 1 ? GrB_mxm(B, nullptr, nullptr, semiring("any.1st", v.type()), D, A, nullptr)
                           : GrB_mxm(B, nullptr, nullptr, semiring("any.2nd", v.type()), A, D, nullptr));
    return v_is_first ? intersection(B, A) : intersection(A, B);
  }

  GrB_BinaryOp op_;
  bool annihilates_;  // a missing entry on either side gives a missing result
  bool copies_lone_entries_;
};

}  // namespace

Matrix zipped(const string& op, const Matrix& A, const Matrix& B) {
  const Type &a = A.type(), &b = B.type(), *type = &common_type(a, b);
  const bool decides = result_type(binary_op(op, *type)) == kLogical;
  // The common type of a signed and an unsigned integer cannot hold all values of both.
  if (decides && type->kind == Type::signed_integer && a.kind != b.kind) {
    type = a == kUint64 || b == kUint64 ? &kDouble : &kInt64;
  }
  // Against a scalar, a comparison that fails on zero keeps some of A's entries, and needs no values for them.
  const bool may_select = decides && *type == a && B.is_scalar() && !A.is_full() && !A.shape().is_empty() &&
                          built_in_stem(Family::test_on_scalar, op).starts_with("VALUE");
  if (may_select && number_in(Zip(op, *type)(constant(0, a), B)) == 0) return applied("1.logical", selected(op, A, B));
  Matrix C = Zip(op, *type)(A, B);
  return decides && !C.is_full() ? pruned(C) : std::move(C);
}

}  // namespace gateway

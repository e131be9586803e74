// The usual norms of a real matrix, each in one pass. The host takes the others, and the cases that need care.
#include <cmath>

#include "../call.hpp"
#include "../operators.hpp"

namespace gateway {
namespace {

// The sums of the magnitudes in each row, or else in each column. copysign(x, 1) is the magnitude of x.
Matrix magnitudes_along(const Matrix& A, bool rows) {
  const Matrix ones = filled(constant(1, A.type()), {rows ? A.columns() : A.rows(), 1});
  Matrix sums(A.type(), {rows ? A.rows() : A.columns(), 1});
  check(GrB_mxv(sums.vector(), nullptr, nullptr, semiring("+.copysign", A.type()), A, ones.vector(),
                rows ? nullptr : GrB_DESC_T0));
  return sums;
}

// Of values that are not negative. The monoid passes over NaN, which a sum keeps.
double largest(const Matrix& A) {
  return std::isnan(number_in(reduced("+", A))) ? NAN : std::max(number_in(reduced("max", A)), 0.0);
}

// Nothing if the squares may have overflowed, or lost digits to underflow.
std::optional<double> root_of_squares(const Matrix& A) {
  Matrix squares(kDouble, A.shape(), {&A});
  check(GrB_Matrix_eWiseMult_BinaryOp(squares, nullptr, nullptr, GrB_TIMES_FP64, A, A, nullptr));
  constexpr double kSafelyNormal = 1e-250;
  const double sum = number_in(reduced("+", squares));
  return sum > kSafelyNormal && std::isfinite(sum) ? std::optional(std::sqrt(sum)) : std::nullopt;
}

std::optional<double> usual_norm(const Call& call) {
  if (call.has(2) || type_of(call.at(0)).kind != Type::real || shape_of(call.at(0)).is_empty()) return std::nullopt;
  const Matrix& A = call.matrix(0);
  if (call.has(1) && call.at(1).text == "fro") return root_of_squares(A);
  if (call.has(1) && (call.at(1).type != &kDouble || !call.at(1).shape.is_scalar())) return std::nullopt;
  const double p = call.has(1) ? number_in(call.matrix(1)) : 2;
  if (p == 2 && A.shape().is_vector()) return root_of_squares(A);
  if (p != 1 && p != INFINITY) return std::nullopt;
  // A row counts as a column.
  return largest(magnitudes_along(A, /*rows=*/(p == 1) == A.shape().is_row()));
}

// (A) or (A, p)
void norm(Call& call) {
  const std::optional<double> x = usual_norm(call);
  if (!x) return call.decline();
  call.give(full_value(constant(*x, type_of(call.at(0)))));
}

}  // namespace

Commands norm_commands() { return {{"norm", norm}}; }

}  // namespace gateway

// A \ B and A / B, where the divisor is triangular or banded. The host takes the others, and a singular one, for which
// it warns and finds a least-squares solution.
#include <cmath>

#include "../call.hpp"

namespace gateway {
namespace {

// A full matrix is better off with the host, which also warns if it is nearly singular. So is a band that is wide, or
// mostly zeros.
bool suits_engine(Object& divisor) {
  constexpr GrB_Index kAlwaysNarrow = 13, kWidest = 129;
  const Shape shape = divisor.shape();
  if (shape.rows != shape.columns || divisor.is_full()) return false;
  GrB_Index lower = 0, upper = 0;
  check(Weft_Matrix_bandwidths(&lower, &upper, divisor.stored().matrix));
  const GrB_Index diagonals = lower + upper + 1;
  const bool is_filled = diagonals <= kWidest && divisor.entries() / shape.rows >= diagonals / 2;
  return lower == 0 || upper == 0 || diagonals <= kAlwaysNarrow || is_filled;
}

// The engine's result is full, where the host's keeps the gaps that many sparse right sides leave.
bool are_dense_enough(Object& sides) {
  constexpr GrB_Index kCellsPerEntry = 4;
  return sides.shape().is_vector() || sides.shape().cells() / kCellsPerEntry <= sides.entries();
}

// The monoid passes over a NaN, which a sum keeps.
double largest_magnitude(const Matrix& A) {
  const Matrix magnitudes = applied("abs", A);
  return std::isnan(number_in(reduced("+", magnitudes))) ? NAN : number_in(reduced("max", magnitudes));
}

// Whether A is far from singular, as far as X shows, and has no infinity or NaN for a gap in B to be multiplied by.
// What counts as singular depends on the rounding, so near that the host decides.
bool is_beyond_doubt(const Matrix& A, const Matrix& B, const Matrix& X) {
  const double most_condition = X.type().part_size() == sizeof(double) ? 1e13 : 1e5;
  return largest_magnitude(A) * largest_magnitude(X) < most_condition * largest_magnitude(B);
}

// ('mldivide' or 'mrdivide', A, B), in floating-point types. A / B is (B.' \ A.').'.
void solve(Call& call) {
  const bool is_turned = call.text(0) == "mrdivide";
  const Value &left = call.at(is_turned ? 2 : 1), &right = call.at(is_turned ? 1 : 2);
  const Shape shape = is_turned ? shape_of(right).transposed() : shape_of(right);
  const bool fits = shape.rows == shape_of(left).rows && !shape.is_empty();
  if (!fits || type_of(left).part_size() != type_of(right).part_size()) return call.decline();
  Object &divisor = to_object(left), &sides = to_object(right);
  if (!suits_engine(divisor) || !are_dense_enough(sides)) return call.decline();

  const Object::Stored A = divisor.stored(), B = sides.stored();
  const GrB_Descriptor descriptors[2][2] = {{nullptr, GrB_DESC_T1}, {GrB_DESC_T0, GrB_DESC_T0T1}};
  Matrix X(common_type(divisor.type(), sides.type()), shape, {&B.matrix});
  const GrB_Info info = Weft_Matrix_solve(X, nullptr, nullptr, nullptr, A.matrix, B.matrix,
                                          descriptors[A.is_transposed != is_turned][B.is_transposed != is_turned]);
  if (info == GrB_INVALID_VALUE || info == GrB_NOT_IMPLEMENTED) return call.decline();
  check(info);
  if (!is_beyond_doubt(A.matrix, B.matrix, X)) return call.decline();
  Object result(sides.is_full() ? std::move(X) : pruned(X));
  call.give(is_turned ? result.transposed() : std::move(result));
}

}  // namespace

Commands solve_commands() { return {{"solve", solve}}; }

}  // namespace gateway

// The host's max and min, in which a missing entry is a zero and NaN loses to every number.
#include <array>
#include <cmath>
#include <complex>

#include "../call.hpp"
#include "../lines.hpp"
#include "../operators.hpp"
#include "../zip.hpp"

namespace gateway {
namespace {

// ---- The values alone, by the engine ----

// The monoid passes over NaN, and so leaves its infinite identity where there is nothing else.
void restore_nans(Matrix& C, const Matrix& A, Lines lines) {
  if (!C.type().is_float() || std::isfinite(number_in(reduced("+", C)))) return;
  const Matrix only_nan = folded("&", applied("isnan", A), lines);
  check(GrB_Matrix_assign_FP64(C, only_nan, nullptr, NAN, GrB_ALL, 0, GrB_ALL, 0, nullptr));
}

Matrix extremes(const string& op, const Matrix& A, Lines lines) {
  if (lines == Lines::elements) return A;
  Matrix C = along(op, A, lines);
  if (!A.is_full()) {
    // An entry that beats zero stands. Any other does only if its line has no gap.
    Matrix standing = selected(op == "max" ? ">0" : "<0", C);
    if (standing.entries() == C.entries()) return standing;
    const GrB_Index length = line_length(A.shape(), lines);
    if (A.entries() < length) return standing;
    const Matrix gapless = selected(">=", entries_along(A, lines), from_array(&length, kInt64, {1, 1}));
    if (gapless.entries() == 0) return standing;
    check(GrB_Matrix_apply(standing, gapless, nullptr, unary_op("identity", C.type()), C, GrB_DESC_S));
    C = pruned(standing);
  }
  restore_nans(C, A, lines);
  return C;
}

// ---- With their positions, in one pass over the entries ----

template <class T>
bool is_less(T x, T y) {
  return x < y;
}

// Complex numbers go by magnitude, and then by an angle in (-pi, pi].
bool is_less(std::complex<double> x, std::complex<double> y) {
  const auto angle = [](std::complex<double> z) { return std::arg(z) == -M_PI ? M_PI : std::arg(z); };
  return std::abs(x) == std::abs(y) ? angle(x) < angle(y) : std::abs(x) < std::abs(y);
}

template <class T>
bool beats(T x, T y, bool largest) {
  const auto is_nan = [](T z) { return std::isnan(std::real(z)) || std::isnan(std::imag(z)); };
  return is_nan(y) ? !is_nan(x) : largest ? is_less(y, x) : is_less(x, y);
}

template <class T>
struct Element {
  T value;
  GrB_Index position;
};

// Of a line of this length, whose entries have these ascending positions. A tie goes to the first.
template <class T>
Element<T> best_of(std::span<const GrB_Index> positions, const T* values, GrB_Index length, bool largest) {
  if (positions.empty()) return {.value = T{}, .position = 0};
  Element<T> entry = {.value = values[0], .position = positions[0]};
  for (size_t k = 1; k < positions.size(); k++) {
    // Without a branch, which would often be guessed wrong.
    const GrB_Index wins = beats(values[k], entry.value, largest);
    entry.position += wins * (positions[k] - entry.position);
    entry.value = std::array{entry.value, values[k]}[wins];
  }
  if (positions.size() == length || beats(entry.value, T{}, largest)) return entry;
  GrB_Index gap = 0;
  while (gap < positions.size() && positions[gap] == gap) gap++;
  return entry.value == T{} && entry.position < gap ? entry : Element<T>{.value = T{}, .position = gap};
}

// T is the widest type of A's kind, which `wide` describes and `export_to` exports.
template <class T, class Export>
void give_best(Call& call, const Matrix& A, Lines lines, bool largest, const Type& wide, Export export_to) {
  const Shape shape = result_shape(A.shape(), lines);
  const GrB_Index count = shape.cells(), length = line_length(A.shape(), lines);
  GrB_Index sizes[] = {count + 1, A.entries() + 1, A.entries() + 1};
  const Value arrays[] = {new_array(kUint64, {sizes[0], 1}), new_array(kUint64, {sizes[1], 1}),
                          new_array(wide, {sizes[2], 1})};
  auto *starts = static_cast<GrB_Index*>(arrays[0].data), *positions = static_cast<GrB_Index*>(arrays[1].data);
  auto* values = static_cast<T*>(arrays[2].data);
  check(export_to(starts, positions, values, &sizes[0], &sizes[1], &sizes[2],
                  lines == Lines::rows ? GrB_CSR_FORMAT : GrB_CSC_FORMAT, cast(A, wide)));

  std::vector<T> best(count);
  Value places = new_array(length > kFlintmax ? kInt64 : kDouble, shape);
  for (GrB_Index line = 0; line < count; line++) {
    const GrB_Index first = starts[line];
    const Element<T> element = best_of({positions + first, starts[line + 1] - first}, values + first, length, largest);
    best[line] = element.value;
    const auto place = static_cast<int64_t>(element.position + 1);
    if (length > kFlintmax) {
      static_cast<int64_t*>(places.data)[line] = place;
    } else {
      static_cast<double*>(places.data)[line] = static_cast<double>(place);
    }
  }
  const Matrix C = cast(from_array(best.data(), wide, shape), A.type());
  call.give(A.is_full() ? C : pruned(C));
  call.give(std::move(places));
}

void give_with_positions(Call& call, const Matrix& A, Lines lines, bool largest) {
  if (lines == Lines::whole) return give_with_positions(call, as_column(A), Lines::columns, largest);
  if (lines == Lines::elements || A.shape().is_empty()) {
    // A line with no elements has no result.
    const Shape shape = line_length(A.shape(), lines) == 0 ? A.shape() : result_shape(A.shape(), lines);
    call.give(lines == Lines::elements ? A : Matrix(A.type(), shape));
    return call.give(full_value(filled(constant(1, kDouble), shape)));
  }
  switch (A.type().kind) {
    case Type::complex: return give_best<GxB_FC64_t>(call, A, lines, largest, kDoubleComplex, GxB_Matrix_export_FC64);
    case Type::real: return give_best<double>(call, A, lines, largest, kDouble, GrB_Matrix_export_FP64);
    case Type::signed_integer: return give_best<int64_t>(call, A, lines, largest, kInt64, GrB_Matrix_export_INT64);
    default: return give_best<uint64_t>(call, A, lines, largest, kUint64, GrB_Matrix_export_UINT64);
  }
}

void give_extremes(Call& call, const string& op, const Matrix& A, Lines lines) {
  if (call.wanted > 1 || A.type().kind == Type::complex || A.shape().is_empty()) {
    return give_with_positions(call, A, lines, op == "max");
  }
  call.give(extremes(op, A, lines));
}

// (A), (A, B) or (A, [], dim). It declines a pair that is complex.
void extreme(Call& call, const string& op) {
  if (call.has(3) || (call.has(2) && !shape_of(call.at(1)).is_empty())) {
    fail("usage: " + op + "(A), " + op + "(A, B) or " + op + "(A, [], dim)");
  }
  const Matrix& A = call.matrix(0);
  if (call.inputs.size() == 2) {
    if (common_type(A.type(), type_of(call.at(1))).kind == Type::complex && call.wanted <= 1) return call.decline();
    return call.give(zipped(op, A, call.matrix(1)));
  }
  const Lines lines = call.has(2) ? lines_in(call.at(2)) : A.rows() == 1 ? Lines::rows : Lines::columns;
  // The host would by now have made real a matrix with no imaginary part, and would order it so.
  const bool is_real_in_all_but_type = A.type().kind == Type::complex && pruned(applied("imag", A)).entries() == 0;
  if (is_real_in_all_but_type) return give_extremes(call, op, applied("real", A), lines);
  give_extremes(call, op, A, lines);
}

}  // namespace

Commands extreme_commands() {
  return {{"max", [](Call& c) { extreme(c, "max"); }}, {"min", [](Call& c) { extreme(c, "min"); }}};
}

}  // namespace gateway

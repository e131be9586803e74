// The host's reductions, in which a missing entry is a zero.
#include <cmath>
#include <complex>

#include "../call.hpp"
#include "../operators.hpp"
#include "../text.hpp"

namespace gateway {
namespace {

// A reduction turns each line into one element. A line is a column, a row, the whole matrix, or a single element.
enum class Lines { columns, rows, whole, elements };

Lines usual_lines(Shape shape) {
  if (shape == Shape{0, 0}) return Lines::whole;
  return shape.rows == 1 ? Lines::rows : Lines::columns;
}

// From a dimension, several of them, or 'all'.
Lines lines_in(const Value& option) {
  if (option.is(Value::Kind::text)) {
    if (lower_case(option.text) != "all") fail("an option here is one of: all");
    return Lines::whole;
  }
  const std::vector<GrB_Index> dims = to_indices(option, 1, "a dimension");
  if (dims.empty()) fail("a dimension cannot be empty");
  const bool down = std::count(dims.begin(), dims.end(), 0), across = std::count(dims.begin(), dims.end(), 1);
  if (down) return across ? Lines::whole : Lines::columns;
  return across ? Lines::rows : Lines::elements;
}

Shape result_shape(Shape shape, Lines lines) {
  if (lines == Lines::elements) return shape;
  return {lines == Lines::rows ? shape.rows : 1, lines == Lines::columns ? shape.columns : 1};
}

GrB_Index line_length(Shape shape, Lines lines) {
  if (lines == Lines::elements) return 1;
  return lines == Lines::columns ? shape.rows : lines == Lines::rows ? shape.columns : shape.cells();
}

// Of the entries alone.
Matrix along(const string& name, const Matrix& A, Lines lines) {
  if (lines == Lines::elements) return A;
  if (lines == Lines::whole) return reduced(name, A);
  GrB_Monoid op = monoid(name, A.type());
  const bool by_rows = lines == Lines::rows;
  Matrix C(result_type(op), {by_rows ? A.rows() : A.columns(), 1});
  check(GrB_Matrix_reduce_Monoid(C.vector(), nullptr, nullptr, op, A, by_rows ? nullptr : GrB_DESC_T0));
  return by_rows ? std::move(C) : transposed(C);
}

Matrix entries_along(const Matrix& A, Lines lines) { return along("+", applied("1.int64", A), lines); }

// Of the elements: a gap counts as a zero.
Matrix folded(const string& op, const Matrix& A, Lines lines) {
  Matrix C = along(op, A, lines);
  const GrB_Index length = line_length(A.shape(), lines);
  if (length == 0) return densified(std::move(C), reduced(op, Matrix(A.type(), {0, 0})));
  if (A.is_full() || lines == Lines::elements) return C;
  if (A.entries() == 0) return {C.type(), C.shape()};
  const Matrix gapped = selected("<", entries_along(A, lines), from_array(&length, kUint64, {1, 1}));
  check(GrB_Matrix_assign_Scalar(C, gapped, binary_op(op, C.type()), constant(0, C.type()).scalar(), GrB_ALL, 0,
                                 GrB_ALL, 0, GrB_DESC_S));
  return pruned(C);
}

// The arguments (A, dim, 'native' or 'double'), of which only A is needed.
struct Arithmetic {
  Matrix converted;
  const Matrix* A;
  Lines lines;

  explicit Arithmetic(const Call& call) : A(&call.matrix(0)), lines(usual_lines(A->shape())) {
    call.allow_at_most(3);
    bool widens = A->type() == kLogical;
    for (const Value& option : call.inputs.subspan(1)) {
      const string word = lower_case(option.text);
      if (word == "native" || word == "double" || word == "extra") {
        widens = word != "native";
      } else if (word != "default") {
        lines = lines_in(option);
      }
    }
    if (!widens) return;
    converted = cast(*A, common_type(A->type(), kDouble));
    A = &converted;
  }
};

void sum(Call& call) {
  const Arithmetic arguments(call);
  call.give(along("+", *arguments.A, arguments.lines));
}

void product(Call& call) {
  const Arithmetic arguments(call);
  call.give(folded("*", *arguments.A, arguments.lines));
}

Lines lines_at(const Call& call, size_t k) {
  call.allow_at_most(k + 1);
  return call.has(k) ? lines_in(call.at(k)) : usual_lines(shape_of(call.at(0)));
}

// (A) or (A, dim). It passes over NaN.
void any(Call& call) {
  const Lines lines = lines_at(call, 1);
  const Matrix& A = call.matrix(0);
  if (!A.type().is_float() || !std::isnan(number_in(applied("abs", reduced("+", A))))) {
    return call.give(along("|", applied("1.logical", call.object(0).pruned()), lines));
  }
  call.give(along("|", applied("1.logical", pruned(selected_by_nan(A, /*is_nan=*/false))), lines));
}

void all(Call& call) { call.give(folded("&", cast(call.matrix(0), kLogical), lines_at(call, 1))); }

// ---- The largest or smallest element ----

// The best element of one line so far, as its entries go by in order.
template <class T>
struct Leader {
  T value{};
  GrB_Index position = 0;
  GrB_Index first_gap = 0;  // or the next position, until there has been one
  bool is_entry = false;
};

template <class T>
bool is_less(T x, T y) {
  return x < y;
}

// Complex numbers go by magnitude, and then by an angle in (-pi, pi].
bool is_less(std::complex<double> x, std::complex<double> y) {
  const auto angle = [](std::complex<double> z) { return std::arg(z) == -M_PI ? M_PI : std::arg(z); };
  return std::abs(x) == std::abs(y) ? angle(x) < angle(y) : std::abs(x) < std::abs(y);
}

// NaN loses to every number.
template <class T>
bool beats(T x, T y, bool largest) {
  const auto is_nan = [](T z) { return std::isnan(std::real(z)) || std::isnan(std::imag(z)); };
  return (largest ? is_less(y, x) : is_less(x, y)) || (is_nan(y) && !is_nan(x));
}

// T is the widest type of A's kind, which `wide` describes.
template <class T>
void give_leaders(Call& call, const Matrix& A, const Type& wide, Lines lines, bool largest) {
  const Shape shape = result_shape(A.shape(), lines);
  GrB_Index count = A.entries();
  const auto rows = std::make_unique_for_overwrite<GrB_Index[]>(count);
  const auto columns = std::make_unique_for_overwrite<GrB_Index[]>(count);
  const auto values = std::make_unique_for_overwrite<T[]>(count);
  check(wide.extract_tuples(rows.get(), columns.get(), values.get(), &count, A));
  const GrB_Index* line_of = lines == Lines::rows ? rows.get() : columns.get();
  const GrB_Index* position_of = lines == Lines::rows ? columns.get() : rows.get();

  std::vector<Leader<T>> leaders(shape.cells());
  for (GrB_Index k = 0; k < count; k++) {
    Leader<T>& leader = leaders[line_of[k]];
    leader.first_gap += position_of[k] == leader.first_gap;
    if (leader.is_entry && !beats(values[k], leader.value, largest)) continue;
    leader = {.value = values[k], .position = position_of[k], .first_gap = leader.first_gap, .is_entry = true};
  }

  const GrB_Index length = line_length(A.shape(), lines);
  std::vector<T> best(leaders.size());
  std::vector<GrB_Index> positions(leaders.size());
  for (size_t line = 0; line < leaders.size(); line++) {
    const Leader<T>& leader = leaders[line];
    const bool zero_ties = leader.value == T{} && (!leader.is_entry || leader.first_gap < leader.position);
    const bool gap_wins = leader.first_gap < length && (zero_ties || beats(T{}, leader.value, largest));
    best[line] = gap_wins ? T{} : leader.value;
    positions[line] = (gap_wins ? leader.first_gap : leader.position) + 1;
  }
  const Matrix C = cast(from_array(best.data(), wide, shape), A.type());
  call.give(A.is_full() ? C : pruned(C));
  call.give(full_value(cast(from_array(positions.data(), kInt64, shape), length > kFlintmax ? kInt64 : kDouble)));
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
    case Type::complex: return give_leaders<std::complex<double>>(call, A, kDoubleComplex, lines, largest);
    case Type::real: return give_leaders<double>(call, A, kDouble, lines, largest);
    case Type::signed_integer: return give_leaders<int64_t>(call, A, kInt64, lines, largest);
    default: return give_leaders<uint64_t>(call, A, kUint64, lines, largest);
  }
}

// (A) or (A, [], dim)
void extreme(Call& call, const string& op) {
  if (call.has(1) && (call.inputs.size() != 3 || !shape_of(call.at(1)).is_empty())) {
    fail("usage: " + op + "(A), " + op + "(A, B) or " + op + "(A, [], dim)");
  }
  const Matrix& A = call.matrix(0);
  const Lines lines = !call.has(2) && A.shape().is_empty() && A.rows() != 1 ? Lines::columns : lines_at(call, 2);
  if (call.wanted > 1 || A.type().kind == Type::complex || A.shape().is_empty()) {
    return give_with_positions(call, A, lines, op == "max");
  }
  Matrix C = folded(op, A, lines);
  // The monoid passes over NaN, and so leaves its infinite identity where there is nothing else.
  if (C.type().is_float() && pruned(applied("isinf", C)).entries() > 0) {
    const Matrix only_nan = folded("&", applied("isnan", A), lines);
    check(GrB_Matrix_assign_FP64(C, only_nan, nullptr, NAN, GrB_ALL, 0, GrB_ALL, 0, nullptr));
  }
  call.give(std::move(C));
}

}  // namespace

Commands reduction_commands() {
  return {
      {"sum", sum},
      {"prod", product},
      {"any", any},
      {"all", all},
      {"max", [](Call& c) { extreme(c, "max"); }},
      {"min", [](Call& c) { extreme(c, "min"); }},
      {"degrees", [](Call& c) { c.give(as_column(entries_along(c.matrix(0), lines_at(c, 1)))); }},
  };
}

}  // namespace gateway

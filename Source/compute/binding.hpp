// An operator as an operation uses it, and evaluating one on the host.
#pragma once

#include <optional>

#include "jit/launch.hpp"

namespace weft {

struct Binding {
  const Operator* op;
  bool swap_operands = false;  // the second operand is the operator's first input
  bool swap_indices = false;   // the operands are the transposes of what the user sees

  bool reads_a() const { return swap_operands ? op->reads_y() : op->reads_x(); }
  bool reads_b() const { return swap_operands ? op->reads_x() : op->reads_y(); }
  // Whether the result is just A's entry, or just B's, once that has been cast.
  bool passes_a() const {
    return op->opcode == Opcode::identity || op->opcode == (swap_operands ? Opcode::second : Opcode::first);
  }
  bool passes_b() const { return op->opcode == (swap_operands ? Opcode::first : Opcode::second); }
  // What the entries of each operand are cast to. Null if any type will do.
  const Type* a_type() const { return swap_operands ? op->y : op->x; }
  const Type* b_type() const { return swap_operands ? op->x : op->y; }
  Binding swapped() const { return {op, !swap_operands, swap_indices}; }
  // For B' * A' in place of A * B.
  Binding transposed() const { return {op, !swap_operands, !swap_indices}; }

  Spec spec(Family family, const char* method, const Matrix* a, const Matrix* b, const Matrix* c) const {
    return {.family = family,
            .method = method,
            .a = a,
            .b = b,
            .c = c,
            .op = op,
            .swap_operands = swap_operands,
            .swap_indices = swap_indices};
  }
};

// A value and its type, borrowed.
struct Scalar {
  const void* value = nullptr;
  const Type* type = nullptr;
};

inline Scalar iso_value(const Matrix& matrix) { return {matrix.iso ? matrix.values.data() : nullptr, matrix.type}; }

Value cast_scalar(Scalar scalar, const Type* type);
// op(a, b), cast to `type`. An operand that is not read may be null.
Value evaluate(Binding f, Scalar a, Scalar b, const Type* type);
// The same, if it is the one result for all entries: the operator reads no position, and no operand that is null.
std::optional<Value> constant_result(Binding f, Scalar a, Scalar b, const Type* type);
// sum = add(sum, term)
void add_into(const Monoid& add, void* sum, const void* term);
// The sum of count >= 1 copies of a value, in O(log count) steps.
Value repeated_sum(const Monoid& add, const void* value, int64_t count);

// An operand with one value in every cell that only borrows it: for a launch, never for a result.
Matrix scalar_operand(Scalar scalar);

}  // namespace weft

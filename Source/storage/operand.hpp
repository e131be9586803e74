// A matrix as a call means it, which may be the transpose of what is stored. Transposing is put off until a planner has
// seen whether it is needed.
#pragma once

#include "storage/derived.hpp"
#include "storage/diagonal.hpp"

namespace weft {

struct Operand {
  Matrix matrix;
  bool transposed = false;
  Derived* derived = nullptr;  // only while `matrix` is an object's own, for the length of a call

  int64_t rows() const { return transposed ? matrix.columns : matrix.rows; }
  int64_t columns() const { return transposed ? matrix.rows : matrix.columns; }
  bool has_transpose() const { return derived && derived->has_transpose(); }

  // Facts about the stored matrix, which are measured once if it is an object's.
  int64_t nonempty_rows() const { return derived ? derived->nonempty_rows(matrix) : count_nonempty_rows(matrix); }
  int64_t row_bound() const { return derived ? derived->row_bound(matrix) : weft::row_bound(matrix); }
  bool is_diagonal() const { return derived ? derived->is_diagonal(matrix) : weft::is_diagonal(matrix); }
};

// The operand's transpose, in O(1).
inline Operand flipped(Operand operand) {
  operand.transposed = !operand.transposed;
  return operand;
}

// In the units of costs.hpp. It is 0 where only the header changes.
double transpose_cost(const Matrix& matrix);
// What `oriented` would cost.
double cost_to_orient(const Operand& operand, bool transposed);

// The operand stored by row, or with `transposed` by column.
Matrix oriented(Operand operand, bool transposed);

// Whether a call that can spend `detour` to do without the stored matrix's transpose should use that after all: it is
// cheaper to make, or is kept, or has just been earned.
bool prefers_transpose(const Operand& operand, double detour);

}  // namespace weft

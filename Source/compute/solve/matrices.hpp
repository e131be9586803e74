// Solves whose operands are matrices. A missing entry counts as zero, and the result is full.
#pragma once

#include "compute/solve/banded.hpp"
#include "compute/solve/triangular.hpp"

namespace weft::solve {

// Which systems a call on matrices means.
struct Systems {
  enum class Kind {
    triangle,  // that part of A
    matrix,    // A itself, which must be triangular or banded
    batch      // one for each column of B, whose diagonals are in that column of other matrices
  } kind;
  Field field;
  Triangle triangle = {};
  int64_t lower = 0, upper = 0;
  int64_t* status = nullptr;  // for a batch: if there is none, a singular system is an error
};

// A batch whose operands are all full, and in the field's type. A diagonal has the entry of row i in its row i. It may
// have one column for all systems.
struct Batch {
  const Field& field;
  int64_t lower, upper;
  std::vector<Operand> diagonals;
  Operand b;
};

// The bandwidths, with no diagonals yet.
Band band_of(const Operand& a);
// The same values in a type, with a zero in each gap. It stays iso if it is.
Operand as_full(Operand operand, const Type* type);

// X for A * X = B. It is stored by column if `by_column`, unless that would take another pass.
Operand solve_matrix(const Systems& systems, Operand a, const Operand& b, bool by_column);
// X lies as B does. A singular system's column has no entries, and `status` gets its row.
Operand solve_batch(const Batch& batch, int64_t* status);

// Writes each system's status if there is room for that, and otherwise throws GrB_INVALID_VALUE if one is singular.
void report(const std::vector<Singular>& singular, int64_t systems, int64_t* status);

}  // namespace weft::solve

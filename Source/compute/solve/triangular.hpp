// Substitution with one triangle of a sparse matrix.
#pragma once

#include "algebra/field.hpp"
#include "storage/operand.hpp"

namespace weft::solve {

struct Triangle {
  bool is_upper = false;
  bool has_unit_diagonal = false;
};

// `sides` is full, in the field's type, and has a right side in each row. So has the result. Throws GrB_INVALID_VALUE
// if the diagonal has a zero or a gap.
Matrix solve_triangular(const Field& field, Operand a, Triangle triangle, const Matrix& sides);

}  // namespace weft::solve

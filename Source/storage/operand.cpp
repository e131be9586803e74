#include "storage/operand.hpp"

#include "storage/convert.hpp"
#include "storage/costs.hpp"

namespace weft {

double transpose_cost(const Matrix& matrix) {
  const bool is_vector = matrix.rows <= 1 || matrix.columns <= 1;
  if (matrix.entries == 0 || (matrix.dense() && (is_vector || (matrix.iso && matrix.form == Form::full)))) return 0;
  if (matrix.dense()) return cost::kSetUp + cost::kTransposeCell * static_cast<double>(matrix.cells());
  return cost::kSetUp + (is_vector ? cost::kCopyEntry : cost::kTransposeEntry) * static_cast<double>(matrix.entries);
}

double cost_to_orient(const Operand& operand, bool transposed) {
  return operand.transposed == transposed || operand.has_transpose() ? 0 : transpose_cost(operand.matrix);
}

Matrix oriented(Operand operand, bool transposed) {
  if (operand.transposed == transposed) return std::move(operand.matrix);
  return operand.derived ? operand.derived->transpose(operand.matrix) : transpose(operand.matrix);
}

bool prefers_transpose(const Operand& operand, double detour) {
  if (operand.has_transpose() || transpose_cost(operand.matrix) <= detour) return true;
  return operand.derived && operand.derived->earn_transpose(operand.matrix, detour);
}

}  // namespace weft

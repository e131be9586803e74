#include "output/destination.hpp"

namespace weft {

Operand Argument::operand(bool by_column) const {
  Operand result = object->operand(transposed != by_column);
  const Matrix& matrix = result.matrix;
  // Whatever form it is in, an empty matrix must cost nothing.
  if (matrix.entries == 0) result = {empty_matrix(matrix.type, matrix.rows, matrix.columns), result.transposed};
  return result;
}

Mask Destination::take_mask() const {
  if (!mask) return complement ? Mask::nothing() : Mask();
  Operand matrix = mask->operand(mask_transposed != c.by_column());
  Mask result = structural ? Mask::structure_of(std::move(matrix)) : Mask::values_of(std::move(matrix));
  if (complement) return std::move(result).complemented();
  return result;
}

OutputRule Destination::rule() const {
  OutputFacts facts{.has_accumulator = accum != nullptr, .replace = replace, .c_where_blocked = mask || complement};
  // Asked second, because counting a deferred result's entries may compute it.
  if (!classify(facts).replaces_all && c.entries() == 0) facts.c_where_allowed = facts.c_where_blocked = false;
  return classify(facts);
}

}  // namespace weft

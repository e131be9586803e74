// Listing a matrix's entries.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

// Writes the entries in their stored order, with values cast to `type`. Any of the arrays may be null.
void extract_tuples(const Matrix& matrix, uint64_t* rows, uint64_t* columns, void* values, const Type* type);

}  // namespace weft

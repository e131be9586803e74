// Compressed rows in arrays that belong to someone else, and may hold anything.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

struct ForeignRows {
  const void *offsets, *indices;
  bool wide;
  int64_t capacity;  // of the indices
};

struct CopiedPattern {
  Matrix matrix;  // with no values; unless `ascends`, its rows are jumbled and may repeat an index
  bool ascends;
};

// Gives a sparse outline its own copy of the pattern, as narrow as it can be. Only the copy is checked, so the result
// is sound even if the arrays change meanwhile. Throws GrB_INVALID_OBJECT, naming the first fault.
CopiedPattern copy_pattern(Matrix outline, const ForeignRows& rows);

}  // namespace weft

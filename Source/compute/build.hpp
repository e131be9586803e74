// Matrices from tuples.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

struct Tuples {
  const uint64_t* rows = nullptr;     // null: all in row 0
  const uint64_t* columns = nullptr;  // null: all in column 0
  const void* values = nullptr;
  const Type* type = nullptr;  // of the values
  int64_t count = 0;
  bool iso = false;  // there is one value for all, and duplicates are dropped
};

// What to do with tuples in the same place. With neither, they are an error: GrB_INVALID_VALUE.
struct Duplicates {
  const Operator* combine = nullptr;  // folds them in the order given
  bool keep_last = false;
};

// Throws GrB_INDEX_OUT_OF_BOUNDS for a tuple outside the matrix. Equal values give an iso result.
Matrix build(const Type* type, int64_t rows, int64_t columns, const Tuples& tuples, Duplicates duplicates);

// The same entries in another type; O(1) if that is the type already.
Matrix cast(Matrix matrix, const Type* type);

}  // namespace weft

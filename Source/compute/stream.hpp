// A matrix that is computed a piece at a time, so that its consumer finds each piece in cache and the whole need never
// be stored.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

struct Stream {
  // Its `indices` and `values` may be missing. Indices that are there, and an iso value, are valid already. An array of
  // values that is there is to be filled.
  Matrix shape;
  int64_t work = 0;
  // Computes the slots [first, last) into arrays that start at `first`. It is called once for every slot, from many
  // threads, and does not throw.
  FunctionRef<void(int64_t first, int64_t last, void* indices, void* values)> fill;
};

}  // namespace weft

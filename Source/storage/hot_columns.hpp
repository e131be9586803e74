// Finding the columns that a skewed matrix uses most, for its slices.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

struct HotColumns {
  static constexpr uint32_t kCold = uint32_t{1} << 31;

  Buffer columns;  // of uint32_t, by falling use
  int64_t count = 0;
  Buffer places;  // for each column of the matrix: its place in that list, or else kCold and its own number
};

// From a sample of a sparse matrix with 32-bit indices. There are none if its columns are used about evenly.
HotColumns find_hot_columns(const Matrix& matrix);

}  // namespace weft

// Putting tiles side by side.
#pragma once

#include <vector>

#include "storage/conform.hpp"

namespace weft {

struct Tile {
  Matrix matrix;
  int64_t top, left;
};

// The tiles have one type, and form a grid that covers the result. Those in the same rows must come from left to right.
// The controls say whether the result is to be dense.
Matrix concatenate(const Type* type, int64_t rows, int64_t columns, std::vector<Tile> tiles,
                   const FormControls& controls);

}  // namespace weft

// Transposing by sending each entry straight to its place. That beats sorting where entries that are near each other
// have columns that are too, as in a mesh, so that the places being written stay in cache, and where the whole
// result does.
#pragma once

#include <optional>

#include "storage/matrix.hpp"

namespace weft {

// For a sparse or hypersparse matrix that has entries. Nothing if it does not suit.
std::optional<Matrix> transpose_directly(const Matrix& matrix);

}  // namespace weft

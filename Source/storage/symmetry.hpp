// An undirected graph is its own transpose. Finding that out is quicker than transposing, and takes no memory.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

// Whether a matrix is in sparse form, and a few of its entries have their mirror images.
bool seems_symmetric(const Matrix& matrix);
// Whether all entries of such a matrix have, with the same bits.
bool is_symmetric(const Matrix& matrix);

}  // namespace weft

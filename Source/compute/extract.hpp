// Moving entries between a matrix and a part of it. Values are never cast here.
#pragma once

#include "compute/index_list.hpp"
#include "storage/matrix.hpp"

namespace weft {

// A(rows, columns)
Matrix extract(const Matrix& a, const IndexList& rows, const IndexList& columns);

// The reverse: a height-by-width matrix that has A's entries at (rows, columns). Both lists must ascend.
Matrix scatter(Matrix a, const IndexList& rows, const IndexList& columns, int64_t height, int64_t width);

}  // namespace weft

// A(rows, columns) for a sparse A, by visiting each of the rows.
#pragma once

#include "storage/index_list.hpp"
#include "storage/matrix.hpp"

namespace weft {

Matrix extract_row_by_row(const Matrix& a, const IndexList& rows, const IndexList& columns);

}  // namespace weft

// Sparse matrices and their main diagonal.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

// Whether a matrix is square and sparse, with entries in at least half of the places on its diagonal and in no other.
bool is_diagonal(const Matrix& matrix);
// The diagonal of such a matrix, as a full or sparse row, in O(1).
Matrix diagonal_as_row(const Matrix& matrix);
// Whether a sparse matrix has an entry (i, i + k).
bool meets_diagonal(const Matrix& matrix, int64_t k);

}  // namespace weft

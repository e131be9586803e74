// The same entries in other places: resizing, reshaping and diagonals.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

Matrix resize(const Matrix& a, int64_t rows, int64_t columns);
// Keeps the order of the cells, row after row. There must be as many as before.
Matrix reshape(Matrix a, int64_t rows, int64_t columns);
// The square matrix with a one-row matrix on diagonal k.
Matrix to_diagonal(const Matrix& vector, int64_t k);
// The first `length` cells of diagonal k, as one row.
Matrix from_diagonal(const Matrix& a, int64_t k, int64_t length);

}  // namespace weft

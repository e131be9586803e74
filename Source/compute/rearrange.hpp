// The same entries in other places: resizing, reshaping, diagonals and tiles.
#pragma once

#include <vector>

#include "storage/matrix.hpp"

namespace weft {

Matrix resize(const Matrix& a, int64_t rows, int64_t columns);
// Keeps the order of the cells, row after row. There must be as many as before.
Matrix reshape(Matrix a, int64_t rows, int64_t columns);
// The square matrix with a one-row matrix on diagonal k.
Matrix to_diagonal(const Matrix& vector, int64_t k);
// The first `length` cells of diagonal k, as one row.
Matrix from_diagonal(const Matrix& a, int64_t k, int64_t length);

struct Tile {
  Matrix matrix;
  int64_t top, left;
};
// Tiles of one type that cover the result. Those in the same rows must come from left to right.
Matrix concatenate(const Type* type, int64_t rows, int64_t columns, std::vector<Tile> tiles);

}  // namespace weft

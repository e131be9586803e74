// A(I) and A(I) = X, where I counts the elements by column or is a mask of A's shape. Each list of elements is a
// column.
#pragma once

#include "index_list.hpp"

namespace gateway {

Matrix read_elements(const Matrix& A, const IndexList& list);
// The indices lie within C. X is a scalar, or has an element for each of them.
void write_elements(Matrix& C, const IndexList& list, const Matrix& X);

// Likewise. The mask stores no false.
Matrix read_masked(const Matrix& A, const Matrix& mask);
void write_masked(Matrix& C, const Matrix& mask, const Matrix& X);

}  // namespace gateway

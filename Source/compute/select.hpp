// Keeping the entries for which op(A(i, j), i, j, scalar) is true.
#pragma once

#include "compute/binding.hpp"
#include "compute/stream.hpp"

namespace weft {

Matrix select(Binding f, const Matrix& a, Scalar scalar);
// The same, if every entry has one verdict.
std::optional<Matrix> select_without_kernel(Binding f, const Matrix& a, Scalar scalar);
// The stream has entries, and no array of values unless it is iso.
Matrix select(Binding f, const Stream& stream, Scalar scalar);

}  // namespace weft

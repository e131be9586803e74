// Element-wise operations with the host's meaning: a missing entry is a zero, and scalars, rows and columns broadcast.
#pragma once

#include "matrix.hpp"

namespace gateway {

// op(A, B), in the type that the operator's name gives, or else in the operands' common one. The result is sparse
// wherever zeros give zero. A logical one stores no false, unless it is full.
Matrix zipped(const string& op, const Matrix& A, const Matrix& B);

}  // namespace gateway

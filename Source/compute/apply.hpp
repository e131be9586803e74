// Operations on the entries of one matrix. The scalar, where the operator takes one, is its second operand.
#pragma once

#include "compute/binding.hpp"

namespace weft {

// op(A, scalar) on A's own pattern, which it shares; in the operator's result type, or cast to `type`. The result
// takes `spare`, if given, for its values; that may be A's own array.
Matrix apply(Binding f, const Matrix& a, Scalar scalar, const Type* type = nullptr, const Buffer& spare = {});
// The same, if there are no entries, or the operator leaves them as they are or makes them all equal.
std::optional<Matrix> apply_without_kernel(Binding f, const Matrix& a, Scalar scalar, const Type* type);

}  // namespace weft

// Small calls that overwrite a full output, with no mask or accumulator. One task does the work and C keeps its array,
// so nothing is allocated, planned or copied. Each returns false, having done nothing, for any other call.
#pragma once

#include "compute/multiply/multiply.hpp"
#include "storage/object.hpp"

namespace weft {

// C = op(A, scalar) and C = op(A, B), for inputs that are not transposed.
bool apply_in_place(Object& c, Binding f, const Object& a, Scalar scalar);
bool combine_in_place(Object& c, const Operator& op, const Object& a, const Object& b);
// C = U * B', where C and U are stored as one row, and B is as it is stored.
bool pull_in_place(Object& c, Ring ring, const Object& u, const Object& b);

}  // namespace weft

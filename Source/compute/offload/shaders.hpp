// The few operations that a device with only shaders runs. Each is like its namesake in offload.hpp, once that has
// found that it needs a kernel. Such a device sees an array through windows, so a long one takes several launches.
#pragma once

#include "compute/multiply/methods.hpp"
#include "compute/offload/grid.hpp"
#include "compute/update.hpp"

namespace weft::offload::shaders {

// Returns C's values.
Block apply(Session& session, Binding f, const Matrix& a, Scalar scalar, const Type* type);
// Of two dense matrices. `constant` is the result's one value, if it has one.
Matrix intersect(Session& session, Binding f, const Matrix& a, const Matrix& b, const Type* type,
                 const std::optional<Value>& constant);
Matrix unite(Session& session, Binding f, const Matrix& a, const Matrix& b, const Type* type, const Fills* fills,
             const std::optional<Value>& constant);

void reduce(Session& session, const Monoid& add, const Matrix& a, Value& sum);
// A is one row and B is sparse, or A is sparse and B dense. The mask is aligned, and the result is masked.
Matrix multiply(Session& session, const ProductAlgebra& algebra, const Operand& a, const Operand& b, const Mask& mask);

}  // namespace weft::offload::shaders

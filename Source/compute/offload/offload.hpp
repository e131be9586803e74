// Operations on a device. Call them only if device::enabled(). Each takes the arguments of its namesake on the host,
// after the cases that need no kernel. It returns nothing, and has changed nothing, if the host should do the work.
#pragma once

#include "compute/binding.hpp"
#include "compute/mask.hpp"
#include "device/enabled.hpp"

namespace weft {

struct Fills;
struct Problem;

namespace offload {

// Whether a device computed any of its arrays.
inline bool is_on_device(const Matrix& a) {
  return a.values.is_remote() || a.indices.is_remote() || a.bitmap.is_remote();
}

// The mask has been applied to the result.
[[gnu::cold]] std::optional<Matrix> multiply(const Problem& problem, const Operand& a, const Operand& b,
                                             const Mask& mask);
[[gnu::cold]] std::optional<Value> reduce(const Monoid& add, const Matrix& a);
[[gnu::cold]] std::optional<Matrix> apply(Binding f, const Matrix& a, Scalar scalar, const Type* type);
[[gnu::cold]] std::optional<Matrix> select(Binding f, const Matrix& a, Scalar scalar);
// `constant` is the result's one value, if it has one.
[[gnu::cold]] std::optional<Matrix> intersect(Binding f, const Matrix& a, const Matrix& b, const Type* type,
                                              const std::optional<Value>& constant);
[[gnu::cold]] std::optional<Matrix> unite(Binding f, const Matrix& a, const Matrix& b, const Type* type,
                                          const Fills* fills, const std::optional<Value>& constant);
[[gnu::cold]] std::optional<Matrix> apply_mask(const Matrix& a, const Mask& mask);
// C<mask> = accum(C, T) over all of C, as a new matrix. `masked`: T has no entry where the mask is false.
[[gnu::cold]] std::optional<Matrix> write_back(const Matrix& c, const Matrix& t, bool masked, const Mask& mask,
                                               const Operator* accum, bool replace);

}  // namespace offload
}  // namespace weft

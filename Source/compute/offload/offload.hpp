// Operations on the device that the current context names. Each takes the arguments of its namesake on the host. It
// returns nothing, and has changed nothing, if the host should do the work.
#pragma once

#include "compute/multiply/multiply.hpp"
#include "compute/output_rule.hpp"
#include "compute/solve/matrices.hpp"
#include "compute/update.hpp"

namespace weft::offload {

// Whether a device computed any of its arrays.
inline bool is_on_device(const Matrix& a) {
  return a.values.is_remote() || a.indices.is_remote() || a.bitmap.is_remote();
}

[[gnu::cold]] std::optional<Result> multiply(const Multiplication& product);
[[gnu::cold]] std::optional<Value> reduce(const Monoid& add, const Matrix& a);
[[gnu::cold]] std::optional<Matrix> apply(Binding f, const Matrix& a, Scalar scalar, const Type* type);
[[gnu::cold]] std::optional<Matrix> select(Binding f, const Matrix& a, Scalar scalar);
[[gnu::cold]] std::optional<Matrix> intersect(Binding f, const Matrix& a, const Matrix& b, const Type* type);
[[gnu::cold]] std::optional<Matrix> unite(Binding f, const Matrix& a, const Matrix& b, const Type* type,
                                          const Fills* fills);
// Only if no system needs pivoting.
[[gnu::cold]] std::optional<Operand> solve_batch(const solve::Batch& batch);
// C<mask> = accum(C, T) over all of C, as a new matrix. T is stored as C is. If it replaces C, only C's type is read.
[[gnu::cold]] std::optional<Matrix> write_back(const Matrix& c, const Result& result, const Mask& mask,
                                               const Operator* accum, const OutputRule& rule);

}  // namespace weft::offload

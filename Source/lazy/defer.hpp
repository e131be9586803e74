// Deferred calls. In non-blocking mode a large call may be recorded instead of run, so that it can be fused with those
// that follow. Each defer_ function takes a call that has been checked, and returns false if it must be run now.
#pragma once

#include "GraphBLAS.h"
#include "compute/multiply/multiply.hpp"
#include "device/enabled.hpp"
#include "storage/object.hpp"

namespace weft::lazy {

// C<mask> = accum(C, ...)
struct Destination {
  Object& c;
  const Object* mask;
  const Operator* accum;
  bool replace, complement, structural;
};

// A matrix, which with `transposed` stands for its transpose; or else a scalar, which may be null.
struct Argument {
  const Object* object = nullptr;
  bool transposed = false;
  Scalar scalar = {};
};

// Whether a call with so much work may be deferred. This is all that small calls pay.
inline bool is_worth_deferring(int64_t work) {
  return settings.fuse && settings.mode == GrB_NONBLOCKING && !device::enabled() &&
         static_cast<double>(work) >= current_context().chunk / 2;
}

inline bool may_defer(const Object& c) { return is_worth_deferring(saturating_product(c.rows(), c.columns())); }

// op(x, y) for the entries that both have, or with `is_union` that either has. With no operator, x itself.
bool defer_elementwise(const Destination& to, const Operator* op, Argument x, Argument y = {}, bool is_union = false);
// The operands of these two are in C's stored orientation.
bool defer_product(const Destination& to, Ring ring, const Operand& a, const Operand& b, const Object& b_source,
                   const Mask& mask, MultiplyHints::Method method);
bool defer_kronecker(const Destination& to, Binding f, const Matrix& a, const Matrix& b);

// Computes the results that this thread has deferred and that share an object's arrays. Call it before changing those
// in place, which would otherwise copy them, or before handing them to the user.
enum class Arrays { values, all };
void release(Object& object, Arrays arrays = Arrays::all);

// These read an object, in the same pass that computes it if it has been deferred.
std::optional<Value> reduce(const Monoid& add, const Object& a);
// In the object's stored orientation. Nothing if there is nothing to fuse with.
std::optional<Matrix> select(Binding f, const Object& a, Scalar scalar);

}  // namespace weft::lazy

// Deferred calls. In non-blocking mode a large call may be recorded instead of run, so that it can be fused with those
// that follow. Each defer_ function takes a call that has been checked, and returns false if it must be run now.
#pragma once

#include "compute/multiply/multiply.hpp"
#include "output/destination.hpp"

namespace weft::lazy {

// Whether a call with so much work is large. This is all that small calls pay.
inline bool is_worth_deferring(int64_t work) { return static_cast<double>(work) >= current_context().chunk / 2; }

// op(x, y) for the entries that both have, or that either has. With no operator, x itself.
enum class Pairing { both, either };
bool defer_elementwise(const Destination& to, const Operator* op, Argument x, Argument y = {},
                       Pairing pairing = Pairing::both);
bool defer_product(const Destination& to, BoundSemiring semiring, Argument a, Argument b, MethodHint hint);
bool defer_kronecker(const Destination& to, const Operator* op, Argument a, Argument b);

// Computes the deferred results that share an object's arrays. Call it before changing those
// in place, which would otherwise copy them, or before handing them to the user.
enum class Arrays { values, all };
void release(Object& object, Arrays arrays = Arrays::all);

// Computes deferred results until they take little more memory than running their calls at once would have. Call
// limit_memory when an object may have let go of arrays that they still hold.
void check_orphans() noexcept;
inline void limit_memory() noexcept {
  if (watched_array_is_alone.load(std::memory_order_relaxed)) check_orphans();
}
// The same, until they take no more at all.
void release_orphans() noexcept;

// These read an object in the same pass that computes it, in its stored orientation. They return nothing if it has not
// been deferred, or cannot be read in that way.
std::optional<Value> sum(const Monoid& add, const Object& a);
std::optional<Matrix> select(Binding f, const Object& a, Scalar scalar);

}  // namespace weft::lazy

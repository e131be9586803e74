// T = A * B over a semiring.
#pragma once

#include "compute/binding.hpp"
#include "compute/mask.hpp"
#include "compute/multiply/choose.hpp"
#include "compute/result.hpp"

namespace weft {

struct BoundSemiring {
  const Monoid* add;
  Binding multiply;

  const Type* type() const { return add->op->z; }
  // For B' * A' in place of A * B.
  BoundSemiring transposed() const { return {add, multiply.transposed()}; }
};

// Is shown a masked product's values while they are in cache: a piece at a time, in any order, from many threads. Only
// some methods do so, and then they show each value once.
using Observer = FunctionRef<void(void* values, int64_t count)>;

struct Multiplication {
  BoundSemiring semiring;
  Operand a, b;
  Mask mask;
  MethodHint hint = MethodHint::none;
  Matrix* sink = nullptr;  // a full matrix of the monoid's type, to which the masked product may be added in place
  const Observer* observer = nullptr;
};

// B' * A', whose result is the transpose.
Multiplication flipped(Multiplication product);

Result multiply(Multiplication product);
// B's slices, if U times the transpose of B should use them. Asking counts towards earning them. B is the matrix that
// `derived` belongs to, or else its transpose.
std::shared_ptr<const Slices> slices_for(BoundSemiring semiring, const Matrix& u, const Matrix& b, Derived& derived,
                                         bool of_transpose);
// The full row U times the transpose of B, by dot products whatever a plan would say. `slices` may be null.
Result multiply_by_pull(BoundSemiring semiring, const Matrix& u, const Matrix& b, const Slices* slices, Matrix* sink);

// The same for a B that is not hypersparse, a range of its rows at a time. It gives the bits that multiply_by_pull does
// without slices, if no row is longer than a task.
class PullKernel {
 public:
  // `sums` has a value for each of B's rows, which is added to, or else overwritten. Then `present` says which rows
  // have a sum; it may be null if all do.
  PullKernel(BoundSemiring semiring, const Matrix& u, const Matrix& b, void* sums, bool adds,
             int8_t* present = nullptr);
  // Returns how many of the rows have a sum.
  int64_t run(int64_t first, int64_t last) const;
  bool may_throw() const { return launch_.may_throw(); }

 private:
  Launch launch_;
};

}  // namespace weft

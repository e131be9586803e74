// T = A * B over a semiring.
#pragma once

#include "compute/binding.hpp"
#include "compute/mask.hpp"

namespace weft {

struct Ring {
  const Monoid* add;
  Binding multiply;
};

// Is shown a masked product's values while they are in cache: a piece at a time, in any order, from many threads. Only
// some methods do so, and then they show each value once.
using Observer = FunctionRef<void(void* values, int64_t count)>;

struct MultiplyHints {
  enum Method { automatic, dot, rows } method = automatic;
  // A full matrix of the monoid's type, to which the masked product may be added in place.
  Matrix* sink = nullptr;
  const Observer* observer = nullptr;
};

struct Product {
  Operand result;
  bool masked = false;  // the mask has been applied
  bool sunk = false;    // the product went into the sink, and there is no result
};

Product multiply(Ring ring, Operand a, Operand b, const Mask& mask, const MultiplyHints& hints);

// The full row U times the transpose of a B that is not hypersparse, a range of B's rows at a time. It gives the bits
// that multiply does if no row is longer than a task.
class Puller {
 public:
  // `sums` has a value for each of B's rows, which is added to, or else overwritten. Then `present` says which rows
  // have a sum; it may be null if all do.
  Puller(Ring ring, const Matrix& u, const Matrix& b, void* sums, bool adds, int8_t* present = nullptr);
  // Returns how many of the rows have a sum.
  int64_t run(int64_t first, int64_t last) const;

 private:
  Launch launch_;
};

}  // namespace weft

// T = A * B over a semiring.
#pragma once

#include "compute/binding.hpp"
#include "compute/mask.hpp"

namespace weft {

struct Ring {
  const Monoid* add;
  Binding multiply;
};

struct MultiplyHints {
  enum Method { automatic, dot, rows } method = automatic;
  // A full matrix of the monoid's type, to which the masked product may be added in place.
  Matrix* sink = nullptr;
};

struct Product {
  Operand result;
  bool masked = false;  // the mask has been applied
  bool sunk = false;    // the product went into the sink, and there is no result
};

Product multiply(Ring ring, Operand a, Operand b, const Mask& mask, const MultiplyHints& hints);

}  // namespace weft

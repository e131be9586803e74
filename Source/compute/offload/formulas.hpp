// What selects the kernels of each kind of operation, on any back end.
#pragma once

#include "compute/multiply/methods.hpp"
#include "device/source.hpp"

namespace weft::offload {

// With no `c`, only a pattern is computed.
inline device::Formula pair_formula(Family family, Binding f, const Type* a, const Type* b, const Type* c,
                                    bool takes_constants = false) {
  return {.family = family,
          .a = a,
          .b = b,
          .c = c,
          .op = f.op,
          .swap_operands = f.swap_operands,
          .swap_indices = f.swap_indices,
          .takes_constants = takes_constants};
}

inline device::Formula map_formula(Binding f, const Type* from, const Type* to) {
  return pair_formula(Family::map, f, from, f.b_type(), to, /*takes_constants=*/true);
}

inline device::Formula product_formula(Family family, const ProductAlgebra& algebra, Binding f, const Type* a,
                                       const Type* b) {
  device::Formula formula = pair_formula(family, f, a, b, algebra.iso ? nullptr : algebra.type());
  formula.monoid = algebra.semiring.add;
  return formula;
}

}  // namespace weft::offload

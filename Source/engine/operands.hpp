// Taking hold of a call's operands so that the call is driven from its smallest part. A short mask is applied to them
// first; a few rows are read through pending edits; and of two orientations, the one that moves least is taken.
//
// `turned` says that the matrices are stored the other way round from the output, and so the result will be.
#pragma once

#include "compute/multiply/multiply.hpp"
#include "engine/operation.hpp"

namespace weft {

// For apply and select.
struct Single {
  Operand a;
  bool masked;  // the mask has been applied
};
Single take_single(const Operation& operation, const Mask& mask);

// For eWiseMult and eWiseAdd.
struct Pair {
  Matrix a, b;
  bool turned, masked;
};
Pair take_pair(const Operation& operation, const Mask& mask);
// For kronecker. Here and for a Part, `masked` says that the operation should walk the mask.
Pair take_factors(const Operation& operation, const Mask& mask);

// For extract. The lists are for the matrix as it is stored.
struct Part {
  Matrix a;
  const IndexList &rows, &columns;
  bool turned, masked;
};
Part take_part(const Operation& operation, const Mask& mask);

// In the output's stored orientation. The multiplication planner does the rest.
Multiplication take_product(const Operation& operation, const Mask& mask);

// The places that a mask lists, for a result that may be turned.
Matrix places_of(const Mask& mask, bool turned);

}  // namespace weft

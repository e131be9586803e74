// Operators that users define in C, with GrB.define.
#pragma once

#include <vector>

#include "matrix.hpp"

namespace gateway {

struct Definition {
  string name, code;
  std::vector<const Type*> parameters;  // if the code is a whole function; otherwise each use decides the type
  Matrix identity;                      // null unless it is a monoid

  // Each makes a new handle, for operands of this type.
  GrB_UnaryOp unary_op(const Type& type) const;
  GrB_BinaryOp binary_op(const Type& type) const;
  GrB_IndexUnaryOp select_op(const Type& type) const;
};

}  // namespace gateway

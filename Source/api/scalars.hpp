// A GrB_Scalar that carries one value into or out of a call.
#pragma once

#include "api/boundary.hpp"

namespace weft {

// A live scalar whose type casts to and from `type`.
inline Object& scalar_for(GrB_Scalar handle, const Type* type, const char* parameter) {
  Object& scalar = live(unwrap(handle), parameter);
  if (scalar.rows() != 1 || scalar.columns() != 1) {
    fail(GrB_INVALID_OBJECT, "{} is {}-by-{}, not a scalar", parameter, scalar.rows(), scalar.columns());
  }
  if (!can_cast(type, scalar.type())) {
    fail(GrB_DOMAIN_MISMATCH, "{} is {}, which does not cast to or from {}", parameter, display_name(*scalar.type()),
         display_name(*type));
  }
  return scalar;
}

// The scalar's value, cast to `type`.
inline Value scalar_value(GrB_Scalar handle, const Type* type, const char* parameter) {
  Value value(type->size);
  if (!scalar_for(handle, type, parameter).get(0, 0, value.data(), type)) {
    fail(GrB_EMPTY_OBJECT, "{} has no value", parameter);
  }
  return value;
}

}  // namespace weft

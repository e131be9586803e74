// Checking a Weft_Arithmetic.
#pragma once

#include "algebra/field.hpp"
#include "api/call.hpp"
#include "weft/solve.h"

namespace weft {

inline Field field_of(const Weft_Arithmetic& given) {
  return user_field({&usable(given.plus, "plus"), &usable(given.minus, "minus"), &usable(given.times, "times"),
                     &usable(given.divide, "divide"), &usable(given.magnitude, "magnitude")},
                    &required(static_cast<const char*>(given.one), "one"));
}

}  // namespace weft

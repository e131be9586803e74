// Mistakes in an operator's text that C accepts, and that would give wrong numbers. These functions write assertions
// that make the compiler refuse them.
#pragma once

#include <string>
#include <string_view>

#include "algebra/algebra.hpp"

namespace weft::jit {

// C text to follow the operator's definition. It defines `name`, and fails to compile if the operator reads or writes
// an argument as another type, returns its result, or assigns to the pointer. A device's compiler can tell only sizes.
std::string signature_check(const Operator& op, std::string_view name, bool for_device);

// The same text, but an integer `abs` of a floating-point number in it no longer compiles.
std::string with_checked_abs(std::string_view text);

}  // namespace weft::jit

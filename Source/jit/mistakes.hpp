// Mistakes in users' text that C accepts, and that would give wrong numbers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "algebra/algebra.hpp"

namespace weft::jit {

// Where an operator's definition lies in a unit's code.
struct OperatorText {
  const Operator* op;
  size_t begin, end;
};

// The code, with checks put in that make a compiler refuse an operator that reads or writes an argument as another
// type, returns its result, or assigns to the pointer; and an integer `abs` of a floating-point number. A device's
// compiler can tell only sizes.
std::string with_checks(std::string_view code, const std::vector<OperatorText>& operators, bool for_device);
// Whether a compiler's message is about one of those checks in the operator of that name.
bool reports_mistake(std::string_view message, std::string_view name);

}  // namespace weft::jit

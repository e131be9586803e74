// The names that the built-in operators go by.
#pragma once

#include <string>
#include <vector>

namespace gateway {

enum class Family {
  unary,
  binary,
  position,        // of an entry, against a scalar: for apply2
  test_on_zero,    // for select
  test_on_scalar,  // likewise, of the value or the position
};

// The middle of the operator's C symbol, such as PLUS for "+", or "" if the family has no such name.
const std::string& stem_of(Family family, const std::string& name);
// Whether GrB.define must refuse it.
bool is_reserved_name(const std::string& name);
// One name for each operator.
std::vector<std::string> usual_names(Family family);

}  // namespace gateway

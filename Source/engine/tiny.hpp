// Calls so small that planning them would cost more than running them. One kind overwrites a full output, with no mask
// or accumulator: one task does the work, and C keeps its array. The other assigns a scalar to a few places.
#pragma once

#include "engine/operation.hpp"

namespace weft {

// False, having done nothing, for any other call.
bool run_tiny(const Operation& operation);

}  // namespace weft

// Computing a call's T: on a device if the call has one that accepts, and otherwise on the host.
#pragma once

#include "compute/result.hpp"
#include "engine/operation.hpp"

namespace weft {

// `leased` is the output's own full matrix, if the result may go straight into it.
Result compute(const Operation& operation, const Mask& mask, Matrix* leased);

}  // namespace weft

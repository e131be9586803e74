// Offering a call to the layer that defers and fuses.
#pragma once

#include "engine/operation.hpp"

namespace weft {

// Records the call to be run later, if that may pay, and says whether it has.
bool defer(const Operation& operation);

}  // namespace weft

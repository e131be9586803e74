// The results that have been deferred, so that they can be made to let go of what they hold.
#pragma once

#include "lazy/result.hpp"

namespace weft::lazy {

// Makes `result` C's contents. If too many results then wait, the oldest are computed.
void start_waiting(Object& c, std::shared_ptr<Pending> result);

}  // namespace weft::lazy

// All that a call pays for devices unless one has been asked for.
#pragma once

#include <atomic>

namespace weft::device {

// The contexts that ask for a device. Hidden, so that reading it needs no look-up of its address.
[[gnu::visibility("hidden")]] inline constinit std::atomic<int> askers = 0;

inline bool enabled() { return __builtin_expect(askers.load(std::memory_order_relaxed) != 0, 0); }

}  // namespace weft::device

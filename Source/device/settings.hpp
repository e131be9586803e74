// What the C API sees of devices: their life cycle, choosing one, and the counters.
#pragma once

#include <atomic>
#include <string>
#include <string_view>

#include "base/settings.hpp"
#include "weft.h"

namespace weft::device {

// At init, after the JIT has started. With `wants_gpu` the world takes a CUDA device if there is one.
void start(bool wants_gpu);
// At finalize: unloads the kernels and empties the pools. start() may follow.
void stop() noexcept;

struct Limits {
  std::atomic<int> min_work = 0, memory_kib = 0;
};
extern Limits limits;

// Weft_DEVICE: the back end that the world uses, or "off". Throws GrB_INVALID_VALUE if it has no device.
void choose(std::string_view name);
const char* chosen();
// The devices that a context may ask for: those of the chosen back end, or else of CUDA.
int count();
// Throws GrB_INVALID_VALUE unless there is one of that number.
void require(int id);
// The only way to change context.gpus.
void ask(Context& context, bool wanted);

std::string listing();
Weft_DeviceCounts counts();
// Returns the number of kernels. Throws GrB_INVALID_VALUE for a bad name, and GxB_JIT_ERROR.
uint64_t precompile(std::string_view architecture);

}  // namespace weft::device

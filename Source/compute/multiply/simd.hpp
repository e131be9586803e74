// The loops that are built once for each instruction set. kernels/plans.h says what they do.
#pragma once

#include <cstdint>

namespace weft {

struct Simd {
  void (*order_short)(const uint32_t* indices, int count, uint32_t* order);
  int64_t (*count_marked)(const uint32_t* bits, const uint32_t* indices, int64_t count);
  int64_t (*find_marked)(const uint32_t* bits, const uint32_t* indices, int64_t count, uint32_t* found);
};

// Defined on x86-64 only.
extern const Simd kAvx2, kAvx512;

}  // namespace weft

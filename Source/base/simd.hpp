// Value-free inner loops, built once for each instruction set and chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>

namespace weft {

// What the sorting network takes: this many keys, of this many bits.
constexpr int kShortRun = 256, kShortKeyBits = 24;

struct Simd {
  // The stable ascending order of a short run of keys. Both arrays have room up to a power of two, and at least 16.
  // `order` may be `keys`.
  void (*order_short)(const uint32_t* keys, int count, uint32_t* order);
  // As in kernels/plans.h.
  struct Probes {
    int64_t (*count_marked)(const uint32_t* bits, const uint32_t* indices, int64_t count);
    int64_t (*find_marked)(const uint32_t* bits, const uint32_t* indices, int64_t count, uint32_t* found);
  };
  Probes one_by_one, by_gather;
  // Copies the items whose byte in `keep` is 1. `to` has 16 items to spare.
  void (*compress)(void* to, const void* from, const uint8_t* keep, int64_t count, size_t size);
};

const Simd& simd();
// Which kind of probe is quicker depends on the CPU, so it is a tuning choice.
const Simd::Probes& probes();

// Defined on x86-64 only.
extern const Simd kAvx2, kAvx512;

}  // namespace weft

// Loops without branches or vectors. Internal linkage: each includer builds its own for its instruction
// set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/simd.hpp"

namespace weft {

static inline uint32_t is_marked(const uint32_t* bits, uint32_t index) { return bits[index / 32] >> (index % 32) & 1; }

static inline int64_t count_marked(const uint32_t* bits, const uint32_t* indices, int64_t count) {
  int64_t hits = 0;
#pragma GCC unroll 4
  for (int64_t p = 0; p < count; p++) hits += is_marked(bits, indices[p]);
  return hits;
}

static inline int64_t find_marked(const uint32_t* bits, const uint32_t* indices, int64_t count, uint32_t* found) {
  int64_t hits = 0;
  for (int64_t p = 0; p < count; p++) {
    const uint32_t marked = is_marked(bits, indices[p]);
    found[hits] = static_cast<uint32_t>(p);
    hits += marked;
  }
  return hits;
}

constexpr Simd::Probes kOneByOne = {count_marked, find_marked};

[[gnu::always_inline]] static inline void compress_items(void* to, const void* from, const uint8_t* keep, int64_t count,
                                                         size_t size) {
  char* next = static_cast<char*>(to);
#pragma GCC unroll 4
  for (int64_t p = 0; p < count; p++) {
    __builtin_memcpy(next, static_cast<const char*>(from) + p * size, size);
    next += keep[p] * size;
  }
}

static inline void compress(void* to, const void* from, const uint8_t* keep, int64_t count, size_t size) {
  switch (size) {
    case 1: return compress_items(to, from, keep, count, 1);
    case 4: return compress_items(to, from, keep, count, 4);
    case 8: return compress_items(to, from, keep, count, 8);
    default: return compress_items(to, from, keep, count, size);
  }
}

}  // namespace weft

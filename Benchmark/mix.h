/* Keys and pseudo-random numbers, from which every library's process makes the same input. */
#ifndef WEFT_BENCH_MIX_H
#define WEFT_BENCH_MIX_H

#include <stdint.h>

enum { kMarkedEdges = 64, kDenseColumns = 32 };

static inline uint64_t key_of(uint64_t row, uint64_t column) { return row << 32 | column; }
static inline uint64_t row_of(uint64_t key) { return key >> 32; }
static inline uint64_t column_of(uint64_t key) { return key & UINT32_MAX; }

/* SplitMix64's output function. */
static inline uint64_t mix(uint64_t x) {
  x = (x + 1) * 0x9E3779B97F4A7C15U;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
  x = (x ^ x >> 27) * 0x94D049BB133111EBU;
  return x ^ x >> 31;
}

static inline double small_integer(uint64_t seed) { return (double)(1 + mix(seed) % 8); }

/* An integer from 1 to 8, the same in both directions, so that most sums are exact. */
static inline double weight_of(uint64_t key) {
  return small_integer(row_of(key) < column_of(key) ? key : key_of(column_of(key), row_of(key)));
}

/* Puts keys in random order, and replaces one in sixteen by a copy of another. */
static inline void shuffle_keys(uint64_t* keys, uint64_t count) {
  for (uint64_t p = 0; p < count; p++) {
    const uint64_t other = mix(p) % (p + 1), key = keys[p];
    keys[p] = keys[other];
    keys[other] = key;
  }
  for (uint64_t p = 0; p < count; p += 16) keys[p] = keys[mix(~p) % count];
}

#endif

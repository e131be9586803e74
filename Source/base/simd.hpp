// Value-free inner loops, built once for each instruction set and chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>

namespace weft {

// What the sorting network takes: this many keys, of this many bits.
constexpr int kShortRun = 256, kShortKeyBits = 24;

struct ListSummary {
  int64_t lowest, highest;
  bool ascends;  // strictly
};

// Rows of ascending indices: row k is the slots [offsets[k], offsets[k + 1]).
template <class Index>
struct IndexRows {
  const Index *offsets, *indices;
};

struct Simd {
  // The stable ascending order of a short run of keys. Both arrays have room up to a power of two, and at least 16.
  // `order` may be `keys`.
  void (*order_short)(const uint32_t* keys, int count, uint32_t* order);
  // As in kernels/arguments.h.
  struct Probes {
    int64_t (*count_marked)(const uint32_t* bits, const uint32_t* indices, int64_t count);
    int64_t (*find_marked)(const uint32_t* bits, const uint32_t* indices, int64_t count, uint32_t* found);
  };
  Probes one_by_one, by_gather;
  // Copies the items whose byte in `keep` is 1. `to` has 16 items to spare.
  void (*compress)(void* to, const void* from, const uint8_t* keep, int64_t count, size_t size);

  struct Loops {
    // Whether each value has one of `true_bits` set, as in weft_mask.
    void (*test_values)(int8_t* truths, const void* values, int64_t count, size_t size, uint64_t true_bits);
    // Copies the items whose byte in `chosen` is 1 to the same places in `to`. With `iso`, `from` has one for all.
    void (*blend)(void* to, const void* from, bool iso, const int8_t* chosen, int64_t count, size_t size);
    // Of a list that is not empty.
    ListSummary (*summarise_list)(const int64_t* list, int64_t count);
    // Whether each index of A is in the same row of B, from A's first slot on. It may write 8 bytes too many.
    void (*mark_shared)(uint8_t* shared, IndexRows<uint32_t> a, IndexRows<uint32_t> b, int64_t rows);
    // Item j of line i becomes item i of line j. Items have 4 or 8 bytes, and pitches count bytes.
    void (*transpose)(char* to, int64_t to_pitch, const char* from, int64_t from_pitch, int64_t lines, int64_t items,
                      size_t size);
  } loops;
};

// Simd::Loops::mark_shared for any index type.
template <class Index>
static inline void mark_shared_one_by_one(uint8_t* shared, IndexRows<Index> a, IndexRows<Index> b, int64_t rows) {
  const int64_t first = a.offsets[0];
  for (int64_t k = 0; k < rows; k++) {
    int64_t p = a.offsets[k];
    const int64_t a_end = a.offsets[k + 1], b_end = b.offsets[k + 1];
    for (int64_t q = b.offsets[k]; p < a_end && q < b_end;) {
      const int64_t x = a.indices[p], y = b.indices[q];
      shared[p - first] = x == y;
      // Signs, because a compiler would turn comparisons back into branches.
      p += static_cast<int64_t>(static_cast<uint64_t>(x - y - 1) >> 63);
      q += static_cast<int64_t>(static_cast<uint64_t>(y - x - 1) >> 63);
    }
    for (; p < a_end; p++) shared[p - first] = 0;
  }
}

const Simd& simd();
// Which kind of probe is quicker depends on the CPU, so it is a tuning choice.
const Simd::Probes& probes();

extern const Simd kPortable;
// Defined on x86-64 only.
extern const Simd kAvx2, kAvx512;

}  // namespace weft

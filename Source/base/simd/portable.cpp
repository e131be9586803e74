// The primitives on 16-byte vectors, in the compilers' own vector types, so NEON on AArch64. The probes stay scalar,
// since those types have no gather.
#include <cstring>

#include "base/simd.hpp"
#include "base/simd/bitonic.hpp"
#include "base/simd/loops.hpp"
#include "base/simd/scalar.hpp"

namespace weft {
namespace {

constexpr int kVectorBytes = 16, kLanes = kVectorBytes / sizeof(uint32_t);
using Bytes [[gnu::vector_size(kVectorBytes)]] = uint8_t;
using Indices [[gnu::vector_size(kVectorBytes)]] = uint32_t;
using Truths [[gnu::vector_size(kVectorBytes)]] = int32_t;  // all ones or none
using TruthBytes [[gnu::vector_size(kLanes)]] = uint8_t;

template <class Vector>
Vector load(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof(vector));
  return vector;
}

Bytes pick(Bytes bytes, Bytes places) {
#ifdef __clang__
  return __builtin_shufflevector(bytes, places);
#else
  return __builtin_shuffle(bytes, places);
#endif
}

// For each set of a vector's items, as bits, the places of their bytes and how many those are.
template <int kSize>
struct Packings {
  static constexpr int kItems = kVectorBytes / kSize;
  uint8_t places[1 << kItems][kVectorBytes] = {};
  uint8_t bytes[1 << kItems] = {};

  constexpr Packings() {
    for (int set = 0; set < 1 << kItems; set++) {
      for (int place = 0; place < kVectorBytes; place++) {
        if (set >> (place / kSize) & 1) places[set][bytes[set]++] = static_cast<uint8_t>(place);
      }
    }
  }
};

template <int kSize>
void compress_vectors(void* to, const void* from, const uint8_t* keep, int64_t count) {
  static constexpr Packings<kSize> kPackings;
  constexpr int kItems = Packings<kSize>::kItems;
  char* next = static_cast<char*>(to);
  const char* items = static_cast<const char*>(from);
  int64_t p = 0;
  for (; p + kItems <= count; p += kItems) {
    unsigned set = 0;
    for (int k = 0; k < kItems; k++) set |= keep[p + k] << k;
    const Bytes packed = pick(load<Bytes>(items + p * kSize), load<Bytes>(kPackings.places[set]));
    std::memcpy(next, &packed, sizeof(packed));
    next += kPackings.bytes[set];
  }
  compress_items(next, items + p * kSize, keep + p, count - p, kSize);
}

void compress_by_table(void* to, const void* from, const uint8_t* keep, int64_t count, size_t size) {
  switch (size) {
    case 4: return compress_vectors<4>(to, from, keep, count);
    case 8: return compress_vectors<8>(to, from, keep, count);
    default: return compress(to, from, keep, count, size);
  }
}

// The lanes past `count` are all ones, which no index is.
Indices load_block(const uint32_t* indices, int64_t count) {
  if (count >= kLanes) return load<Indices>(indices);
  Indices block = ~Indices{};
  for (int lane = 0; lane < count; lane++) block[lane] = indices[lane];
  return block;
}

// The lanes of `a` that equal some lane of `b`.
Truths equal_to_any_lane(Indices a, Indices b) {
  return (a == b) | (a == __builtin_shufflevector(b, b, 1, 2, 3, 0)) |
         (a == __builtin_shufflevector(b, b, 2, 3, 0, 1)) | (a == __builtin_shufflevector(b, b, 3, 0, 1, 2));
}

// A merge of blocks, each pair of which is compared all with all.
void mark_shared_by_blocks(uint8_t* shared, IndexRows<uint32_t> a, IndexRows<uint32_t> b, int64_t rows) {
  const int64_t first = a.offsets[0];
  for (int64_t k = 0; k < rows; k++) {
    const int64_t a_end = a.offsets[k + 1], b_end = b.offsets[k + 1];
    for (int64_t p = a.offsets[k], q = b.offsets[k]; p < a_end; p += kLanes) {
      const Indices block = load_block(a.indices + p, a_end - p);
      const uint32_t greatest = a.indices[(p + kLanes < a_end ? p + kLanes : a_end) - 1];
      Truths hits = equal_to_any_lane(block, load_block(b.indices + q, b_end - q));
      while (q + kLanes < b_end && b.indices[q + kLanes - 1] < greatest) {
        q += kLanes;
        hits |= equal_to_any_lane(block, load_block(b.indices + q, b_end - q));
      }
      const TruthBytes marks = __builtin_convertvector(hits & 1, TruthBytes);
      std::memcpy(shared + (p - first), &marks, sizeof(marks));
    }
  }
}

}  // namespace

const Simd kPortable = {.order_short = Bitonic<kLanes>::order_short,
                        .one_by_one = kOneByOne,
                        .by_gather = kOneByOne,
                        .compress = compress_by_table,
                        .loops = {test_values, blend, summarise_list, mark_shared_by_blocks, transpose_block}};

}  // namespace weft

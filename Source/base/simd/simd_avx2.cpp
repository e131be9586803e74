#ifdef __x86_64__
#include <immintrin.h>

#include "base/simd.hpp"
#include "base/simd/bitonic.hpp"
#include "base/simd/loops.hpp"
#include "base/simd/scalar.hpp"

namespace weft {
namespace {

// For each set of eight 32-bit lanes, as bits, the list of those lanes.
struct Packings {
  uint8_t lanes[256][8] = {};

  constexpr Packings() {
    for (int set = 0; set < 256; set++) {
      for (int lane = 0, count = 0; lane < 8; lane++) {
        if (set >> lane & 1) lanes[set][count++] = static_cast<uint8_t>(lane);
      }
    }
  }
};
constexpr Packings kPackings;

__m256i load(const void* from) { return _mm256_loadu_si256(static_cast<const __m256i*>(from)); }

// Stores the chosen lanes side by side, and then garbage. Returns how many they are.
int pack(void* to, __m256i lanes, unsigned chosen) {
  const __m256i order =
      _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(kPackings.lanes[chosen])));
  _mm256_storeu_si256(static_cast<__m256i*>(to), _mm256_permutevar8x32_epi32(lanes, order));
  return __builtin_popcount(chosen);
}

// Which of eight indices are marked. Shifting left by the complement puts an index's bit in the sign.
unsigned probe(const uint32_t* bits, const uint32_t* indices) {
  const __m256i index = load(indices);
  const __m256i words = _mm256_i32gather_epi32(reinterpret_cast<const int*>(bits), _mm256_srli_epi32(index, 5), 4);
  return _mm256_movemask_ps(
      _mm256_castsi256_ps(_mm256_sllv_epi32(words, _mm256_andnot_si256(index, _mm256_set1_epi32(31)))));
}

int64_t count_by_gather(const uint32_t* bits, const uint32_t* indices, int64_t count) {
  int64_t hits = 0, p = 0;
  for (; p + 8 <= count; p += 8) hits += __builtin_popcount(probe(bits, indices + p));
  return hits + count_marked(bits, indices + p, count - p);
}

int64_t find_by_gather(const uint32_t* bits, const uint32_t* indices, int64_t count, uint32_t* found) {
  __m256i positions = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
  int64_t hits = 0, p = 0;
  for (; p + 8 <= count; p += 8) {
    hits += pack(found + hits, positions, probe(bits, indices + p));
    positions = _mm256_add_epi32(positions, _mm256_set1_epi32(8));
  }
  for (; p < count; p++) {
    found[hits] = static_cast<uint32_t>(p);
    hits += is_marked(bits, indices[p]);
  }
  return hits;
}

void compress_by_table(void* to, const void* from, const uint8_t* keep, int64_t count, size_t size) {
  constexpr int kAheadBytes = 1024;
  auto* next = static_cast<uint32_t*>(to);
  const auto* items = static_cast<const uint32_t*>(from);
  int64_t p = 0;
  for (; (size == 4 || size == 8) && p + 16 <= count; p += 16) {
    const __m128i bytes = _mm_slli_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(keep + p)), 7);
    __builtin_prefetch(reinterpret_cast<const char*>(items) + kAheadBytes);
    const auto pack_sixteen = [&](unsigned chosen) {
      next += pack(next, load(items), chosen & 0xff);
      next += pack(next, load(items + 8), chosen >> 8);
      items += 16;
    };
    if (size == 4) {
      pack_sixteen(_mm_movemask_epi8(bytes));
    } else {
      pack_sixteen(_mm_movemask_epi8(_mm_unpacklo_epi8(bytes, bytes)));
      pack_sixteen(_mm_movemask_epi8(_mm_unpackhi_epi8(bytes, bytes)));
    }
  }
  compress(next, items, keep + p, count - p, size);
}

}  // namespace

const Simd kAvx2 = {Bitonic<8>::order_short, kOneByOne, {count_by_gather, find_by_gather}, compress_by_table, kLoops};

}  // namespace weft
#endif

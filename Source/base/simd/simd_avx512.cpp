#ifdef __x86_64__
#include <immintrin.h>

#include "base/simd.hpp"
#include "base/simd/bitonic.hpp"
#include "base/simd/loops.hpp"
#include "base/simd/scalar.hpp"

namespace weft {
namespace {

// Which of the first `left` (up to 16) indices are marked. A rotation takes the bit's number modulo 32 for free.
__mmask16 probe(const uint32_t* bits, const uint32_t* indices, int64_t left) {
  const auto lanes = static_cast<__mmask16>(_bzhi_u32(0xffff, left < 16 ? left : 16));
  const __m512i index = _mm512_maskz_loadu_epi32(lanes, indices);
  const __m512i words =
      _mm512_mask_i32gather_epi32(_mm512_setzero_si512(), lanes, _mm512_maskz_srli_epi32(lanes, index, 5), bits, 4);
  return _mm512_test_epi32_mask(words, _mm512_maskz_rolv_epi32(lanes, _mm512_set1_epi32(1), index));
}

int64_t count_by_gather(const uint32_t* bits, const uint32_t* indices, int64_t count) {
  int64_t hits = 0, p = 0;
  for (; p + 16 < count; p += 16) hits += __builtin_popcount(probe(bits, indices + p, 16));
  return hits + __builtin_popcount(probe(bits, indices + p, count - p));
}

int64_t find_by_gather(const uint32_t* bits, const uint32_t* indices, int64_t count, uint32_t* found) {
  __m512i positions = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  int64_t hits = 0;
  for (int64_t p = 0; p < count; p += 16) {
    const __mmask16 marked = probe(bits, indices + p, count - p);
    _mm512_storeu_si512(found + hits, _mm512_maskz_compress_epi32(marked, positions));
    hits += __builtin_popcount(marked);
    positions = _mm512_add_epi32(positions, _mm512_set1_epi32(16));
  }
  return hits;
}

void compress_by_mask(void* to, const void* from, const uint8_t* keep, int64_t count, size_t size) {
  char* next = static_cast<char*>(to);
  const char* items = static_cast<const char*>(from);
  const auto append = [&](__m512i packed, unsigned kept) {
    _mm512_storeu_si512(next, packed);
    next += __builtin_popcount(kept) * size;
  };
  int64_t p = 0;
  for (; (size == 4 || size == 8) && p + 16 <= count; p += 16) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(keep + p));
    const __mmask16 kept = _mm_test_epi8_mask(bytes, bytes);
    const __m512i first = _mm512_loadu_si512(items + p * size);
    if (size == 4) {
      append(_mm512_maskz_compress_epi32(kept, first), kept);
    } else {
      append(_mm512_maskz_compress_epi64(kept & 0xff, first), kept & 0xff);
      append(_mm512_maskz_compress_epi64(kept >> 8, _mm512_loadu_si512(items + p * size + 64)), kept >> 8);
    }
  }
  compress(next, items + p * size, keep + p, count - p, size);
}

}  // namespace

const Simd kAvx512 = {Bitonic<16>::order_short, kOneByOne, {count_by_gather, find_by_gather}, compress_by_mask, kLoops};

}  // namespace weft
#endif

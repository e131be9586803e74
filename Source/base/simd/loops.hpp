// Plain loops over arrays, written so that a compiler vectorises them. Internal linkage: each includer builds its
// own for its instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "base/simd.hpp"
#include "base/simd/transpose.hpp"

namespace weft {

template <class Word>
static inline Word load_word(const void* array, int64_t p) {
  Word word;
  __builtin_memcpy(&word, static_cast<const char*>(array) + p * sizeof(Word), sizeof(Word));
  return word;
}

template <class Word>
static inline void test_words(int8_t* __restrict truths, const void* values, int64_t count, uint64_t true_bits) {
  const auto bits = static_cast<Word>(true_bits);
  for (int64_t p = 0; p < count; p++) truths[p] = (load_word<Word>(values, p) & bits) != 0;
}

static inline void test_values(int8_t* truths, const void* values, int64_t count, size_t size, uint64_t true_bits) {
  switch (size) {
    case 1: return test_words<uint8_t>(truths, values, count, true_bits);
    case 2: return test_words<uint16_t>(truths, values, count, true_bits);
    case 4: return test_words<uint32_t>(truths, values, count, true_bits);
    case 8: return test_words<uint64_t>(truths, values, count, true_bits);
    default:
      for (int64_t p = 0; p < count; p++) {
        truths[p] = ((load_word<uint64_t>(values, 2 * p) | load_word<uint64_t>(values, 2 * p + 1)) & true_bits) != 0;
      }
  }
}

// kStep is 0 where one value serves every cell. A run of cells that has none chosen is not touched.
template <class Word, int kStep>
static inline void blend_words(void* __restrict to, const void* __restrict from, const int8_t* __restrict chosen,
                               int64_t count) {
  constexpr int64_t kRun = 32;
  const auto blend_one = [&](int64_t p) {
    const auto all = static_cast<Word>(-static_cast<int64_t>(chosen[p]));
    const auto word = static_cast<Word>((load_word<Word>(from, p * kStep) & all) | (load_word<Word>(to, p) & ~all));
    __builtin_memcpy(static_cast<char*>(to) + p * sizeof(Word), &word, sizeof(Word));
  };
  int64_t first = 0;
  for (; first + kRun <= count; first += kRun) {
    uint64_t any = 0;
    for (int k = 0; k < kRun / 8; k++) any |= load_word<uint64_t>(chosen + first, k);
    if (!any) continue;
#pragma GCC unroll 1
    for (int64_t p = 0; p < kRun; p++) blend_one(first + p);
  }
  for (; first < count; first++) blend_one(first);
}

template <int kStep>
static inline void blend_by_size(void* to, const void* from, const int8_t* chosen, int64_t count, size_t size) {
  switch (size) {
    case 1: return blend_words<uint8_t, kStep>(to, from, chosen, count);
    case 2: return blend_words<uint16_t, kStep>(to, from, chosen, count);
    case 4: return blend_words<uint32_t, kStep>(to, from, chosen, count);
    case 8: return blend_words<uint64_t, kStep>(to, from, chosen, count);
    default:
      for (int64_t p = 0; p < count; p++) {
        const char* value = static_cast<const char*>(from) + p * kStep * size;
        if (chosen[p]) __builtin_memcpy(static_cast<char*>(to) + p * size, value, size);
      }
  }
}

static inline void blend(void* to, const void* from, bool iso, const int8_t* chosen, int64_t count, size_t size) {
  return iso ? blend_by_size<0>(to, from, chosen, count, size) : blend_by_size<1>(to, from, chosen, count, size);
}

static inline ListSummary summarise_list(const int64_t* list, int64_t count) {
  int64_t lowest = list[0], highest = list[0], falls = 0;
  for (int64_t k = 1; k < count; k++) {
    lowest = list[k] < lowest ? list[k] : lowest;
    highest = list[k] > highest ? list[k] : highest;
    falls += list[k - 1] >= list[k];
  }
  return {.lowest = lowest, .highest = highest, .ascends = falls == 0};
}

#ifdef __AVX2__

// Up to eight indices, of which `readable` may be read. The lanes past `count` are all ones, which no index is.
static inline __m256i load_indices(const uint32_t* indices, int64_t count, int64_t readable) {
  const __m256i last = _mm256_set1_epi32(static_cast<int>(count - 1));
  const __m256i past = _mm256_cmpgt_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), last);
  if (readable >= 8) return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(indices)) | past;
  return _mm256_maskload_epi32(reinterpret_cast<const int*>(indices), ~past) | past;
}

// The lanes of `a` that equal some lane of `b`.
static inline __m256i equal_to_any(__m256i a, __m256i b) {
  const auto within_halves = [a](__m256i x) {
    return _mm256_cmpeq_epi32(a, x) | _mm256_cmpeq_epi32(a, _mm256_shuffle_epi32(x, _MM_SHUFFLE(0, 3, 2, 1))) |
           _mm256_cmpeq_epi32(a, _mm256_shuffle_epi32(x, _MM_SHUFFLE(1, 0, 3, 2))) |
           _mm256_cmpeq_epi32(a, _mm256_shuffle_epi32(x, _MM_SHUFFLE(2, 1, 0, 3)));
  };
  return within_halves(b) | within_halves(_mm256_permute2x128_si256(b, b, 1));
}

// A merge of blocks of eight, each pair of which is compared all with all. Short rows take one step.
static inline void mark_shared(uint8_t* shared, IndexRows<uint32_t> a, IndexRows<uint32_t> b, int64_t rows) {
  const int64_t first = a.offsets[0], a_limit = a.offsets[rows], b_limit = b.offsets[rows];
  for (int64_t k = 0; k < rows; k++) {
    const int64_t a_end = a.offsets[k + 1], b_end = b.offsets[k + 1];
    for (int64_t p = a.offsets[k], q = b.offsets[k]; p < a_end; p += 8) {
      const __m256i block = load_indices(a.indices + p, a_end - p, a_limit - p);
      __m256i hits = equal_to_any(block, load_indices(b.indices + q, b_end - q, b_limit - q));
      while (q + 8 < b_end && b.indices[q + 7] < a.indices[p + 8 < a_end ? p + 7 : a_end - 1]) {
        q += 8;
        hits |= equal_to_any(block, load_indices(b.indices + q, b_end - q, b_limit - q));
      }
      const __m128i halves = _mm_packs_epi32(_mm256_castsi256_si128(hits), _mm256_extracti128_si256(hits, 1));
      _mm_storel_epi64(reinterpret_cast<__m128i*>(shared + (p - first)), _mm_abs_epi8(_mm_packs_epi16(halves, halves)));
    }
  }
}

#else

constexpr auto mark_shared = mark_shared_one_by_one<uint32_t>;

#endif

constexpr Simd::Loops kLoops = {test_values, blend, summarise_list, mark_shared, transpose_block};

}  // namespace weft

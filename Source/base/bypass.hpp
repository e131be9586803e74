// Writing to memory past the cache. An ordinary store first reads the line that it is about to overwrite, which for an
// array too large to stay in cache is a third of the traffic.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace weft {

constexpr size_t kCacheLine = 64;
// A result of this size is unlikely to be in cache when it is next read.
constexpr size_t kUncachedBytes = size_t{24} << 20;

// Whole cache lines. Call finish_bypass before another thread reads it.
inline void copy_lines_bypassing(void* to, const void* from, size_t bytes) {
#ifdef __SSE2__
  for (size_t k = 0; k < bytes / sizeof(__m128i); k++) {
    _mm_stream_si128(static_cast<__m128i*>(to) + k, _mm_loadu_si128(static_cast<const __m128i*>(from) + k));
  }
#else
  std::memcpy(to, from, bytes);
#endif
}

inline void finish_bypass() {
#ifdef __SSE2__
  _mm_sfence();
#endif
}

// memcpy, for any address and size.
inline void copy_bypassing(char* to, const char* from, size_t bytes) {
  const size_t head = std::min(bytes, -reinterpret_cast<uintptr_t>(to) % kCacheLine);
  const size_t tail = bytes - (bytes - head) % kCacheLine;
  std::memcpy(to, from, head);
  copy_lines_bypassing(to + head, from + head, tail - head);
  std::memcpy(to + tail, from + tail, bytes - tail);
  finish_bypass();
}

}  // namespace weft

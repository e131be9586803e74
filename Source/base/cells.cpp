#include "base/cells.hpp"

#include <algorithm>
#include <cstring>

#include "base/threads.hpp"

namespace weft {

int64_t count_cells(const int8_t* cells, int64_t count) {
  // Adding whole words keeps eight counters at once, each of which holds up to 255.
  constexpr int64_t kWord = 8, kWordsPerRound = 248;
  constexpr uint64_t kEvenBytes = 0x00ff00ff00ff00ff, kEachPair = 0x0001000100010001;
  int64_t total = 0, p = 0;
  while (p + kWord <= count) {
    const int64_t words = std::min(kWordsPerRound, (count - p) / kWord);
    uint64_t counters = 0;
    for (int64_t k = 0; k < words; k++) {
      uint64_t word = 0;
      std::memcpy(&word, cells + p + k * kWord, kWord);
      counters += word;
    }
    total += static_cast<int64_t>(((counters & kEvenBytes) + (counters >> 8 & kEvenBytes)) * kEachPair >> 48);
    p += words * kWord;
  }
  for (; p < count; p++) total += cells[p];
  return total;
}

int64_t and_cells(int8_t* to, const int8_t* a, const int8_t* b, bool complement, int64_t count) {
  const auto flip = static_cast<int8_t>(complement);
  if (a) {
    for (int64_t p = 0; p < count; p++) to[p] = static_cast<int8_t>(a[p] & (b[p] ^ flip));
  } else {
    for (int64_t p = 0; p < count; p++) to[p] = static_cast<int8_t>(b[p] ^ flip);
  }
  return count_cells(to, count);
}

int64_t or_cells(int8_t* to, const int8_t* from, int64_t count) {
  const int64_t before = count_cells(to, count);
  if (!from) {
    std::memset(to, 1, count);
    return count - before;
  }
  for (int64_t p = 0; p < count; p++) to[p] = static_cast<int8_t>(to[p] | from[p]);
  return count_cells(to, count) - before;
}

int64_t sum_over_cells(int64_t count, int64_t bytes_per_cell, FunctionRef<int64_t(int64_t, int64_t)> body) {
  constexpr int64_t kBlock = 4096, kBytesPerUnit = 8;
  const auto sum_blocks = [&](int64_t first, int64_t last) {
    int64_t sum = 0;
    for (int64_t block = first; block < last; block++) {
      sum += body(block * kBlock, std::min(kBlock, count - block * kBlock));
    }
    return sum;
  };
  return parallel_sum(divide_up(count, kBlock), sum_blocks, std::min(count, kBlock) * bytes_per_cell / kBytesPerUnit);
}

}  // namespace weft

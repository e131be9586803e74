// Transposing a block of small items, in whatever vector instructions the including file is built for. Each vector is
// loaded as two halves from different lines, so that no shuffle has to cross its middle.
#pragma once

#include <cstdlib>
#include <cstring>

#include "base/simd.hpp"

namespace weft {
namespace {

template <class Item>
struct Transposer {
  using Half [[gnu::vector_size(16)]] = Item;
  using Whole [[gnu::vector_size(32)]] = Item;
  // A step takes so many items from each of twice as many lines.
  static constexpr int64_t kItems = 16 / sizeof(Item), kLines = 2 * kItems;

  char* to;
  const char* from;
  int64_t to_pitch, from_pitch;

  void load(Whole& whole, int64_t line, int64_t item) const {
    Half low, high;
    std::memcpy(&low, from + line * from_pitch + item * sizeof(Item), sizeof low);
    std::memcpy(&high, from + (line + kItems) * from_pitch + item * sizeof(Item), sizeof high);
    if constexpr (kItems == 2) {
      whole = __builtin_shufflevector(low, high, 0, 1, 2, 3);
    } else {
      whole = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
    }
  }

  // Within each half.
  static void interleave(Whole& a, Whole& b) {
    const Whole x = a, y = b;
    if constexpr (kItems == 2) {
      a = __builtin_shufflevector(x, y, 0, 4, 2, 6);
      b = __builtin_shufflevector(x, y, 1, 5, 3, 7);
    } else {
      a = __builtin_shufflevector(x, y, 0, 8, 1, 9, 4, 12, 5, 13);
      b = __builtin_shufflevector(x, y, 2, 10, 3, 11, 6, 14, 7, 15);
    }
  }

  void step(int64_t line, int64_t item) const {
    Whole parts[kItems];
    for (int k = 0; k < kItems; k++) load(parts[k], line + k, item);
    if constexpr (kItems == 4) {
      interleave(parts[0], parts[2]);
      interleave(parts[1], parts[3]);
    }
    for (int k = 0; k < kItems; k += 2) interleave(parts[k], parts[k + 1]);
    for (int k = 0; k < kItems; k++) {
      std::memcpy(to + (item + k) * to_pitch + line * sizeof(Item), &parts[k], sizeof(Whole));
    }
  }

  void move_one(int64_t line, int64_t item) const {
    std::memcpy(to + item * to_pitch + line * sizeof(Item), from + line * from_pitch + item * sizeof(Item),
                sizeof(Item));
  }

  // The side whose lines are far apart may have them all in one set of the cache, so a few are finished at a time.
  void run(int64_t lines, int64_t items) const {
    const int64_t whole_lines = lines - lines % kLines, whole_items = items - items % kItems;
    if (std::abs(from_pitch) >= std::abs(to_pitch)) {
      for (int64_t line = 0; line < whole_lines; line += kLines) {
        for (int64_t item = 0; item < whole_items; item += kItems) step(line, item);
      }
    } else {
      for (int64_t item = 0; item < whole_items; item += kItems) {
        for (int64_t line = 0; line < whole_lines; line += kLines) step(line, item);
      }
    }
    for (int64_t line = whole_items < items ? 0 : whole_lines; line < lines; line++) {
      for (int64_t item = line < whole_lines ? whole_items : 0; item < items; item++) move_one(line, item);
    }
  }
};

inline void transpose_block(char* to, int64_t to_pitch, const char* from, int64_t from_pitch, int64_t lines,
                            int64_t items, size_t size) {
  if (size == sizeof(uint32_t)) {
    Transposer<uint32_t>{to, from, to_pitch, from_pitch}.run(lines, items);
  } else {
    Transposer<uint64_t>{to, from, to_pitch, from_pitch}.run(lines, items);
  }
}

}  // namespace
}  // namespace weft

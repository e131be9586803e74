// A stable sort for runs of records that fit in cache: radix passes from the top, and then a sorting network.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "base/simd.hpp"

namespace weft {

__extension__ using LongKey = unsigned __int128;

struct NoPayload {};

template <class Key, class Payload>
struct [[gnu::packed, gnu::aligned(4)]] Record {
  Key key;
  Payload payload;
};

template <class Key>
struct Record<Key, NoPayload> {
  Key key;
};

template <class Key>
int key_width(Key key) {
  if constexpr (sizeof(Key) > sizeof(uint64_t)) {
    if (key >> 64) return 64 + key_width(static_cast<uint64_t>(key >> 64));
  }
  return static_cast<int>(std::bit_width(static_cast<uint64_t>(key)));
}

// Keeps a loop over packed records scalar. GCC would vectorise it through the stack, and stall on every reload.
inline uint32_t scalar(uint32_t value) {
  asm("" : "+r"(value));
  return value;
}

template <class R>
void insertion_sort(R* records, int64_t count) {
  for (int64_t p = 1; p < count; p++) {
    const R moving = records[p];
    int64_t q = p;
    for (; q > 0 && records[q - 1].key > moving.key; q--) records[q] = records[q - 1];
    records[q] = moving;
  }
}

// Copies a short run in order. Its keys differ only in their low `bits`. The network sees the top of those, and
// insertion settles any ties that this leaves.
template <class R>
void network_sort(const R* from, R* to, int count, int bits) {
  const int dropped = std::max(bits - kShortKeyBits, 0);
  alignas(64) uint32_t order[kShortRun];
  if (dropped) {
    for (int p = 0; p < count; p++) order[p] = scalar(static_cast<uint32_t>(from[p].key >> dropped));
  } else {
    for (int p = 0; p < count; p++) order[p] = scalar(static_cast<uint32_t>(from[p].key));
  }
  simd().order_short(order, count, order);
  for (int p = 0; p < count; p++) to[p] = from[order[p]];
  if (dropped) insertion_sort(to, count);
}

constexpr int kDigitBits = 11;

// Copies records in the order of one digit of their keys. Leaves in ends[d] where digit d's records end.
template <class R>
void counting_pass(const R* from, R* to, int64_t count, int shift, int bits, int64_t* ends) {
  const uint32_t mask = (1U << bits) - 1;
  std::fill_n(ends, mask + 1, 0);
  for (int64_t p = 0; p < count; p++) ends[static_cast<uint32_t>(from[p].key >> shift) & mask]++;
  for (int64_t digit = 0, sum = 0; digit <= mask; digit++) sum += std::exchange(ends[digit], sum);
  for (int64_t p = 0; p < count; p++) to[ends[static_cast<uint32_t>(from[p].key >> shift) & mask]++] = from[p];
}

// Sorts by key. The keys differ only in their low `top` bits, and records whose keys agree above the low `sorted_bits`
// are in order already. Returns which of the two arrays holds the result.
template <class R>
R* radix_sort(R* records, R* spare, int64_t count, int top, int sorted_bits = 0) {
  constexpr int64_t kTinyRun = 6, kAimedRun = 100;
  if (count <= kTinyRun) {
    insertion_sort(records, count);
    return records;
  }
  int64_t ascending = 1;
  while (ascending < count && records[ascending].key >= records[ascending - 1].key) ascending++;
  if (ascending == count) return records;
  if (top > kShortKeyBits + kDigitBits || (count <= kShortRun && top > kShortKeyBits)) {
    // Long keys often share a prefix.
    decltype(R::key) varying = 0;
    for (int64_t p = 1; p < count; p++) varying |= records[p].key ^ records[0].key;
    top = key_width(varying);
  }
  if (count <= kShortRun) {
    network_sort(records, spare, static_cast<int>(count), top);
    return spare;
  }

  int64_t ends[1 << kDigitBits];
  if (top - sorted_bits <= kDigitBits) {
    counting_pass(records, spare, count, sorted_bits, top - sorted_bits, ends);
    return spare;
  }
  const int bits = std::min(key_width(count / kAimedRun / 2) + 1, kDigitBits);
  counting_pass(records, spare, count, top - bits, bits, ends);
  for (int64_t digit = 0, begin = 0; digit < 1 << bits; begin = ends[digit++]) {
    const int64_t length = ends[digit] - begin;
    if (radix_sort(spare + begin, records + begin, length, top - bits, sorted_bits) != records + begin) {
      std::copy_n(spare + begin, length, records + begin);
    }
  }
  return records;
}

}  // namespace weft

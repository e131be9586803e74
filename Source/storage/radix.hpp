// A stable radix sort for runs of records that fit in cache.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <type_traits>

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

template <class R>
void insertion_sort(R* records, int64_t count) {
  for (int64_t p = 1; p < count; p++) {
    const R moving = records[p];
    int64_t q = p;
    for (; q > 0 && records[q - 1].key > moving.key; q--) records[q] = records[q - 1];
    records[q] = moving;
  }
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

// Sorts by key, given that records whose keys agree above the low `sorted_bits` are in order already. Returns which
// of the two arrays holds the result.
template <class R>
R* radix_sort(R* records, R* spare, int64_t count, int sorted_bits = 0) {
  constexpr int64_t kShortRun = 24;
  constexpr int kMostPasses = 3;
  if (count <= kShortRun) return insertion_sort(records, count), records;

  decltype(R::key) varying = 0;
  bool sorted = true;
  for (int64_t p = 1; p < count; p++) {
    varying |= records[p].key ^ records[p - 1].key;
    sorted &= records[p].key >= records[p - 1].key;
  }
  if (sorted) return records;

  int64_t ends[1 << kDigitBits];
  const int top = key_width(varying), widest = std::min(kDigitBits, key_width(count));
  const int passes = (top - sorted_bits + widest - 1) / widest;
  if (passes <= kMostPasses) {
    const int bits = (top - sorted_bits + passes - 1) / passes;
    for (int shift = sorted_bits; shift < top; shift += bits) {
      counting_pass(records, spare, count, shift, bits, ends);
      std::swap(records, spare);
    }
    return records;
  }
  // Long keys: one pass on the top digit leaves runs that are mostly short.
  counting_pass(records, spare, count, top - widest, widest, ends);
  for (int64_t digit = 0, begin = 0; digit < 1 << widest; begin = ends[digit++]) {
    const int64_t length = ends[digit] - begin;
    if (length > 1 && radix_sort(spare + begin, records + begin, length, sorted_bits) != spare + begin) {
      std::copy_n(records + begin, length, spare + begin);
    }
  }
  return spare;
}

}  // namespace weft

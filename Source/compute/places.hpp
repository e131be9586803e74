// Finding where a column is in an index list. Each table takes columns in [low, high), which includes the list's.
#pragma once

#include <algorithm>
#include <utility>

#include "base/threads.hpp"
#include "base/trace.hpp"
#include "storage/index_list.hpp"

namespace weft {

// For an ascending list: a bit for each column, and with every 32 bits how many are set before them. That is small
// enough to stay in cache where a place for each column would not.
class Ranks {
 public:
  struct View {
    const uint64_t* words;
    int64_t low;

    bool has(int64_t column) const {
      return static_cast<uint32_t>(words[(column - low) >> 5]) >> ((column - low) & 31) & 1;
    }
    int64_t of(int64_t column) const {
      const uint64_t word = words[(column - low) >> 5];
      // Counted by hand, because the baseline CPU has no instruction for it.
      auto below = static_cast<uint32_t>(word) & ((1U << ((column - low) & 31)) - 1);
      below -= below >> 1 & 0x55555555;
      below = (below & 0x33333333) + (below >> 2 & 0x33333333);
      return static_cast<int64_t>(word >> 32) + (((below + (below >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
    }
  };

  static bool pays(int64_t low, int64_t high, int64_t lookups) {
    return high - low <= UINT32_MAX && (high - low) / 128 <= lookups;
  }

  Ranks(const IndexList& list, int64_t low, int64_t high)
      : words_(Buffer::zeroed((high - low) / 32 + 1, sizeof(uint64_t))), low_(low) {
    auto* words = words_.as<uint64_t>();
    const auto word_of = [&](int64_t k) { return (list[k] - low) >> 5; };
    parallel_ranges(list.size(), [&](int64_t first, int64_t last) {
      // A word belongs to the range that has its first column.
      while (first > 0 && first < last && word_of(first) == word_of(first - 1)) first++;
      while (first < last && last < list.size() && word_of(last) == word_of(last - 1)) last++;
      for (int64_t k = last - 1; k >= first; k--) {
        uint64_t& word = words[word_of(k)];
        word = static_cast<uint64_t>(k) << 32 | static_cast<uint32_t>(word) | uint64_t{1} << ((list[k] - low) & 31);
      }
    });
  }

  View view() const { return {words_.as<uint64_t>(), low_}; }

 private:
  Buffer words_;
  int64_t low_;
};

// For any list: a column's first place in the list, and from each place the next that names the same column.
class Places {
 public:
  Places(const IndexList& list, int64_t low, int64_t high, int64_t lookups) : lowest_(low), sorted_{list, list} {
    const int64_t size = list.size(), span = high - low;
    constexpr int64_t kTableShare = 16;
    direct_ = span / kTableShare <= size + lookups;
    if (!direct_) sorted_ = sort_list(list);
    const int64_t none = -1, keys = direct_ ? span : sorted_.indices.size();
    first_ = Buffer(keys, sizeof(int64_t));
    fill_items(first_.data(), keys, &none, sizeof(none));
    if (list.ascends()) {
      parallel_ranges(size, [&](int64_t begin, int64_t end) {
        for (int64_t k = begin; k < end; k++) first_.as<int64_t>()[direct_ ? list[k] - lowest_ : k] = k;
      });
      return;
    }
    count_touched(size);
    next_ = Buffer(size, sizeof(int64_t));
    depths_ = Buffer(size, sizeof(int64_t));
    for (int64_t k = size - 1; k >= 0; k--) {
      const int64_t after = next_.as<int64_t>()[k] = std::exchange(first_.as<int64_t>()[key(list[k])], k);
      most_ = std::max(most_, depths_.as<int64_t>()[k] = after < 0 ? 1 : depths_.as<int64_t>()[after] + 1);
    }
  }

  int64_t first(int64_t column) const {
    const int64_t k = key(column);
    return k < 0 ? -1 : first_.as<int64_t>()[k];
  }
  int64_t next(int64_t place) const { return next_ ? next_.as<int64_t>()[place] : -1; }
  int64_t count(int64_t column) const { return first(column) < 0 ? 0 : depths_.as<int64_t>()[first(column)]; }
  int64_t most() const { return most_; }  // places that one column has

 private:
  int64_t key(int64_t column) const { return direct_ ? column - lowest_ : sorted_.indices.find(column); }

  int64_t lowest_, most_ = 1;
  bool direct_;
  SortedList sorted_;
  Buffer first_, next_, depths_;  // for each place: how long its chain is from there on
};

}  // namespace weft

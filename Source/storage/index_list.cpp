#include "storage/index_list.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <tuple>

#include "base/error.hpp"
#include "base/simd.hpp"
#include "base/trace.hpp"
#include "kernels/rows.h"
#include "storage/convert.hpp"
#include "storage/sorter.hpp"

namespace weft {
namespace {

// A list that covers much of its span is sorted by writing each place into a table, if that fits the cache. One
// thread does it, about as quickly as a few would sort.
bool suits_table(const IndexList& list) {
  constexpr int64_t kFewThreads = 4, kSpanPerItem = 8, kLongestSpan = int64_t{1} << 21;
  const int64_t span = list.highest() - list.lowest() + 1;
  return span <= std::min(kLongestSpan, kSpanPerItem * list.size()) && list.size() <= kLongestSpan &&
         threads_for(list.size()) <= kFewThreads;
}

SortedList sort_by_table(const IndexList& list) {
  const int64_t size = list.size(), lowest = list.lowest(), span = list.highest() - lowest + 1;
  count_touched(size + span);
  const Buffer room = Buffer::zeroed(span, sizeof(uint32_t));
  auto* table = room.as<uint32_t>();  // a place plus one
  const int64_t* items = list.items();
  for (int64_t k = 0; k < size; k++) table[items[k] - lowest] = static_cast<uint32_t>(k + 1);

  const int64_t distinct = span - std::count(table, table + span, 0U);
  const Buffer places(distinct + 1, sizeof(int64_t));
  auto* place = places.as<int64_t>();
  if (distinct == span) {
    for (int64_t k = 0; k < span; k++) place[k] = int64_t{table[k]} - 1;
    return {.indices = {lowest, 1, span}, .places = IndexList::unordered(places, span, 0, size - 1)};
  }
  const Buffer indices(distinct + 1, sizeof(int64_t));
  auto* index = indices.as<int64_t>();
  for (int64_t k = 0, found = 0; k < span; k++) {
    index[found] = lowest + k;
    place[found] = int64_t{table[k]} - 1;
    found += table[k] != 0;
  }
  return {.indices = {indices, distinct}, .places = IndexList::unordered(places, distinct, 0, size - 1)};
}

SortedList sort_few(const IndexList& list) {
  std::array<std::pair<int64_t, int64_t>, kShortRun> items;
  for (int64_t k = 0; k < list.size(); k++) items[k] = {list[k], k};
  std::sort(items.begin(), items.begin() + list.size());
  const Buffer indices(list.size(), sizeof(int64_t)), places(list.size(), sizeof(int64_t));
  int64_t distinct = 0;
  for (int64_t k = 0; k < list.size(); k++) {
    distinct += k == 0 || items[k].first != items[k - 1].first;
    std::tie(indices.as<int64_t>()[distinct - 1], places.as<int64_t>()[distinct - 1]) = items[k];
  }
  return {.indices = {indices, distinct}, .places = {places, distinct}};
}

}  // namespace

IndexList IndexList::unordered(Buffer items, int64_t size, int64_t lowest, int64_t highest) {
  IndexList list = all(size);
  list.items_ = std::move(items);
  list.lowest_ = lowest;
  list.highest_ = highest;
  list.ascends_ = false;
  return list;
}

IndexList::IndexList(Buffer items, int64_t size) : size_(size), lowest_(INT64_MAX), highest_(INT64_MIN) {
  const auto* list = items.as<int64_t>();
  std::mutex mutex;
  parallel_ranges(size, [&](int64_t first, int64_t last) {
    const int64_t start = std::max<int64_t>(first - 1, 0);  // pieces overlap, so that no step is missed
    const ListSummary piece = simd().loops.summarise_list(list + start, last - start);
    const std::lock_guard lock(mutex);
    lowest_ = std::min(lowest_, piece.lowest);
    highest_ = std::max(highest_, piece.highest);
    ascends_ &= piece.ascends;
  });
  if (size == 0) return;
  if (ascends_ && lowest_ >= 0 && highest_ - lowest_ == size - 1) {
    start_ = lowest_;
  } else {
    items_ = std::move(items);
  }
}

void IndexList::check_within(int64_t dimension, const char* name) const {
  if (size_ == 0 || (lowest() >= 0 && highest() >= 0 && highest() < dimension)) return;
  fail(GrB_INDEX_OUT_OF_BOUNDS, "the {} list holds {}, but that dimension is {}", name,
       static_cast<uint64_t>(lowest() < 0 ? lowest() : highest()), dimension);
}

int64_t IndexList::find(int64_t index) const {
  if (items_) {
    const int64_t k = search(items_.data(), true, 0, size_, index);
    return k < size_ && (*this)[k] == index ? k : -1;
  }
  const int64_t offset = index - start_, k = step_ == 1 ? offset : offset / step_;
  return k >= 0 && k < size_ && k * step_ == offset ? k : -1;
}

SortedList sort_list(const IndexList& list) {
  const int64_t size = list.size();
  if (list.ascends()) return {list, IndexList::all(size)};
  if (list.is_range()) return {{list.lowest(), -list.step(), size}, {size - 1, -1, size}};
  if (size <= kShortRun) return sort_few(list);
  if (suits_table(list)) return sort_by_table(list);
  const Buffer places = multiples(size, 1, true);
  const auto read = [&](int64_t first, int64_t, Batch& batch) {
    read_arrays(nullptr, reinterpret_cast<const uint64_t*>(list.items()), first, batch);
  };
  const Matrix sorted =
      sort_entries({.type = builtin_type(TypeCode::int64),
                    .rows = 1,
                    .columns = list.highest() + 1,
                    .count = size,
                    .values = places.data(),
                    .read = read},
                   [](weft_task& task, const Repeats& repeats) { keep_last(task, repeats, sizeof(int64_t)); });
  return {{to_width(sorted.indices, sorted.entries, sorted.wide, true), sorted.entries},
          {sorted.values, sorted.entries}};
}

}  // namespace weft

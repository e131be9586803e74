#include "compute/index_list.hpp"

#include <algorithm>
#include <mutex>

#include "base/error.hpp"
#include "kernels/rows.h"
#include "storage/convert.hpp"
#include "storage/sorter.hpp"

namespace weft {

IndexList::IndexList(Buffer items, int64_t size) : size_(size), lowest_(INT64_MAX), highest_(INT64_MIN) {
  const auto* list = items.as<int64_t>();
  std::mutex mutex;
  parallel_ranges(size, [&](int64_t first, int64_t last) {
    int64_t lowest = list[first], highest = list[first];
    bool ascends = true;
    for (int64_t k = std::max<int64_t>(first, 1); k < last; k++) {
      lowest = std::min(lowest, list[k]);
      highest = std::max(highest, list[k]);
      ascends &= list[k - 1] < list[k];
    }
    const std::lock_guard lock(mutex);
    lowest_ = std::min(lowest_, lowest);
    highest_ = std::max(highest_, highest);
    ascends_ &= ascends;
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
  const Buffer places = multiples(size, 1, true);
  const Matrix sorted =
      sort_entries({builtin_type(TypeCode::int64), 1, list.highest() + 1, size, places.data(), false, false,
                    [&](int64_t first, int64_t count, Batch& batch) {
                      for (int64_t k = 0; k < count; k++) batch.column_room[k] = list[first + k];
                      read_arrays(nullptr, batch.column_room, 0, batch);
                    }},
                   [](weft_task& task, const Repeats& repeats) { keep_last(task, repeats, sizeof(int64_t)); });
  return {{to_width(sorted.indices, sorted.entries, sorted.wide, true), sorted.entries},
          {sorted.values, sorted.entries}};
}

}  // namespace weft

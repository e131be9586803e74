#include "storage/symmetry.hpp"

#include <atomic>
#include <cstring>

#include "base/gather.hpp"
#include "storage/schedule.hpp"

namespace weft {
namespace {

// Each pair of mirror images is checked once, by a search of the shorter of their rows. So some entries search, and the
// others are left to be found. If every search succeeds and the two are equally many, no entry lacks its image.
template <class Index>
class MirrorCheck {
 public:
  explicit MirrorCheck(const weft_matrix& a)
      : a_(a), offsets_(static_cast<const Index*>(a.offsets)), indices_(static_cast<const Index*>(a.indices)) {}

  // Adds a task's searches to `surplus`, less the entries that it leaves. False if a search fails.
  bool run(const weft_task& task, int64_t& surplus) {
    for (int64_t i = task.first; i < task.last; i++) {
      const row entries = task_part(&a_, stored_row(&a_, i), &task);
      const int64_t own = length(i);
      for (int64_t p = entries.begin; p < entries.end; p++) {
        const int64_t j = indices_[p], other = length(j);
        const int64_t searches = int64_t{other < own} | (int64_t{other == own} & int64_t{j < i});
        batch_[count_] = {.i = static_cast<Index>(i),
                          .p = static_cast<Index>(p),
                          .first = offsets_[j],
                          .length = static_cast<Index>(other)};
        count_ += searches;
        surplus += 2 * searches - int64_t{j != i};
        if (count_ == kBatch && !search_batch()) return false;
      }
    }
    return search_batch();
  }

 private:
  static constexpr int64_t kBatch = 128;

  // Slot p is in row i, and its image should be among `length` slots from `first`.
  struct Search {
    Index i, p, first, length;
  };

  int64_t length(int64_t i) const { return offsets_[i + 1] - offsets_[i]; }

  // The searches take each step together, so that their cache misses overlap.
  bool search_batch() {
    for (int64_t k = 0; k < count_; k++) {
      if (batch_[k].length == 0) return false;
    }
    for (int64_t open = count_; open > 0;) {
      int64_t still_open = 0;
      for (int64_t k = 0; k < open; k++) {
        Search search = batch_[k];
        const Index half = search.length / 2;
        search.first += indices_[search.first + half] <= search.i ? half : 0;
        search.length -= half;
        batch_[k] = batch_[still_open];
        batch_[still_open] = search;
        still_open += search.length > 1;
      }
      open = still_open;
    }
    bool all_found = true;
    with_size(a_.size, [&](auto size) {
      for (int64_t k = 0; k < count_; k++) {
        const Search& found = batch_[k];
        all_found &= indices_[found.first] == found.i;
        if (!a_.iso) all_found &= std::memcmp(a_.values + found.p * size, a_.values + found.first * size, size) == 0;
      }
    });
    count_ = 0;
    return all_found;
  }

  const weft_matrix a_;
  const Index *offsets_, *indices_;
  Search batch_[kBatch];
  int64_t count_ = 0;
};

}  // namespace

bool seems_symmetric(const Matrix& matrix) {
  constexpr int64_t kSamples = 16;
  if (matrix.form != Form::sparse || matrix.rows != matrix.columns || matrix.entries < kSamples) return false;
  const weft_matrix a = matrix.view();
  for (int64_t k = 0; k < kSamples; k++) {
    const int64_t p = piece_start(a.entries, kSamples, k), i = search(a.offsets, a.wide, 0, a.rows, p + 1) - 1;
    const int64_t image = find_entry(matrix, index_at(a.indices, a.wide, p), i);
    if (image < 0 || std::memcmp(matrix.value(p), matrix.value(image), a.size) != 0) return false;
  }
  return true;
}

bool is_symmetric(const Matrix& matrix) {
  std::atomic<bool> may_be = true;
  const int64_t surplus = run_schedule(schedule_slots(matrix), [&](weft_task& task, int) {
    with_index_type(matrix.wide, [&]<class Index>(Index) {
      int64_t own = 0;
      if (may_be && !MirrorCheck<Index>(matrix.view()).run(task, own)) may_be = false;
      task.count = own;
    });
  });
  return may_be && surplus == 0;
}

}  // namespace weft

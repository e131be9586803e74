// Making a sparse matrix from one run of another's slots for each row. Its size is known beforehand, so each entry is
// copied once, straight to its place.
#pragma once

#include "storage/schedule.hpp"

namespace weft {

class Spans {
 public:
  // Stored row k of the result takes the slots find(k), which costs about `weight` units of work.
  template <class Find>
  Spans(int64_t count, int64_t weight, const Find& find)
      : count_(count), begins_(count, sizeof(int64_t)), before_(count + 1, sizeof(int64_t)) {
    const auto find_all = [&, begins = begins_.as<int64_t>(), lengths = before_.as<int64_t>()](int64_t first,
                                                                                               int64_t last) {
      const Find own = find;  // NOLINT(performance-unnecessary-copy-initialization): no store can alias a copy
      for (int64_t k = first; k < last; k++) {
        const row slots = own(k);
        begins[k] = slots.begin;
        lengths[k] = slots.end - slots.begin;
      }
    };
    parallel_ranges(count, find_all, weight);
    exclusive_scan(before_.as<int64_t>(), count);
  }

  int64_t slots() const { return before(count_); }
  int64_t before(int64_t k) const { return before_.as<int64_t>()[k]; }
  row operator[](int64_t k) const {
    const int64_t begin = begins_.as<int64_t>()[k];
    return {begin, begin + before(k + 1) - before(k), begin};
  }

  Schedule schedule() const {
    return schedule_entries(count_, [this](int64_t k) { return before(k); });
  }
  // What a task of that schedule covers of span k.
  row part(int64_t k, const weft_task& task) const {
    const row whole = (*this)[k];
    return {whole.begin + task.low, whole.begin + smaller(task.high, whole.end - whole.begin), whole.begin};
  }

  // The entries of a sparse matrix in these spans, on the stored rows of `rows_of`. Its column `left` becomes column 0.
  Matrix copy(const Matrix& source, const Matrix& rows_of, int64_t left, int64_t columns) const;

 private:
  int64_t count_;
  Buffer begins_, before_;
};

}  // namespace weft

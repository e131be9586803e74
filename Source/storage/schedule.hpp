// Cutting rows into tasks of about equal work. A long row is sliced by column, so a vector runs in parallel too.
#pragma once

#include <vector>

#include "base/threads.hpp"
#include "kernels/rows.h"
#include "storage/matrix.hpp"

namespace weft {

struct Schedule {
  std::vector<weft_task> tasks;  // in output order
  int64_t work = 0;
  int64_t longest = 0;  // the most work that one task has

  int threads() const { return tasks.size() > 1 ? threads_for(work) : 1; }
  int64_t bound() const;
  void count() const { count_shared(work, threads(), longest); }
};

// A workspace for each of a schedule's threads. One thread needs no allocation.
template <class T>
class PerThread {
 public:
  explicit PerThread(const Schedule& schedule) : others_(schedule.threads() - 1) {}
  T& operator[](int thread) { return thread == 0 ? first_ : others_[thread - 1]; }

 private:
  T first_;
  std::vector<T> others_;
};

// The work in the stored rows before row k.
using WorkBefore = FunctionRef<int64_t(int64_t k)>;
// The column at which piece `piece` of `pieces` of stored row k starts, for 0 < piece < pieces.
using CutRow = FunctionRef<int64_t(int64_t k, int64_t piece, int64_t pieces)>;

// Each task's bound is its work, or for a slice the whole row's. Without `cut`, rows stay whole.
Schedule schedule_rows(int64_t stored_rows, int64_t columns, WorkBefore work_before, const CutRow* cut = nullptr,
                       int64_t least_grain = 1);

// Tasks over the slots of one matrix, or of two that have the same stored rows. Bounds are numbers of slots.
Schedule schedule_slots(const Matrix& a, const Matrix* b = nullptr);

// Tasks over rows with so many entries before each. A slice's `low` counts entries of its row, not columns, and every
// task's bound is its number of entries.
Schedule schedule_entries(int64_t stored_rows, WorkBefore entries_before);

// Runs body(first, last) over slots whose rows do not matter, a task's worth at a time.
void in_pieces(int64_t slots, FunctionRef<void(int64_t first, int64_t last)> body);

// Runs a copy of each task, in any order, and adds up the counts that they leave.
int64_t run_schedule(const Schedule& schedule, FunctionRef<void(weft_task& task, int thread)> body);

// Calls visit(cell, slot) for a task's entries of a sparse matrix. The cell is where a dense matrix would have it.
template <class Visit>
void each_listed_cell(const weft_matrix b, const weft_task& task, const Visit visit) {
  with_index_type(b.wide, [&]<class Index>(Index) {
    const auto* indices = static_cast<const Index*>(b.indices);
    for (int64_t k = task.first, last = task.last; k < last; k++) {
      const row entries = task_part(&b, stored_row(&b, k), &task);
      const int64_t base = row_number(&b, k) * b.columns;
      for (int64_t q = entries.begin; q < entries.end; q++) visit(base + indices[q], q);
    }
  });
}

}  // namespace weft

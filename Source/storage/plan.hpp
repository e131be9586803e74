// Cutting rows into tasks of about equal work. A long row is sliced by column, so a vector runs in parallel too.
#pragma once

#include <vector>

#include "kernels/rows.h"
#include "storage/matrix.hpp"

namespace weft {

struct Plan {
  std::vector<weft_task> tasks;  // in output order
  int64_t work = 0;

  int threads() const { return tasks.size() > 1 ? threads_for(work) : 1; }
  int64_t bound() const;
};

// The work in the stored rows before row k.
using WorkBefore = FunctionRef<int64_t(int64_t k)>;
// The column at which piece `piece` of `pieces` of stored row k starts, for 0 < piece < pieces.
using CutRow = FunctionRef<int64_t(int64_t k, int64_t piece, int64_t pieces)>;

// Each task's bound is its work, or for a slice the whole row's. Without `cut`, rows stay whole.
Plan plan_rows(int64_t stored_rows, int64_t columns, WorkBefore work_before, const CutRow* cut = nullptr,
               int64_t least_grain = 1);

// Tasks over the slots of one matrix, or of two that have the same stored rows. Bounds are numbers of slots.
Plan plan_slots(const Matrix& a, const Matrix* b = nullptr);

// Tasks over rows with so many entries before each. A slice's `low` counts entries of its row, not columns, and every
// task's bound is its number of entries.
Plan plan_entries(int64_t stored_rows, WorkBefore entries_before);

// Runs a copy of each task, and adds up the counts that they leave.
int64_t run_plan(const Plan& plan, FunctionRef<void(weft_task& task, int thread)> body);

}  // namespace weft

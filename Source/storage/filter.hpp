// Keeping some of a matrix's entries, chosen by position alone. Values only move, so no kernel is compiled.
#pragma once

#include "base/gather.hpp"
#include "storage/assemble.hpp"

namespace weft {

// A list of slots for each thread to fill and then gather from.
class SlotLists {
 public:
  explicit SlotLists(const Plan& plan) : lists_(plan.threads()) {}

  int64_t* get(int thread, int64_t count) {
    lists_[thread].reserve(count + kTaskSlack, sizeof(int64_t));
    return lists_[thread].as<int64_t>();
  }

 private:
  std::vector<Buffer> lists_;
};

// Appends entries to a task's output by naming the slots that their values come from.
struct Picker {
  void* indices;
  int64_t* slots;
  bool wide;
  int64_t count = 0;

  void add(int64_t column, int64_t slot, bool keep = true) {
    set_index(indices, wide, count, column);
    slots[count] = slot;
    count += keep;
  }
};

// A result with the stored rows of `rows_of` and values from `source`. For each task, `start(task)` returns a function
// (k, picker) that picks the entries of stored row k.
template <class Start>
Matrix pick_entries(const Matrix& source, const Matrix& rows_of, int64_t columns, const Plan& plan,
                    const Start& start) {
  Matrix shape = result_shape(source.type, rows_of, columns, plan, source.iso);
  if (source.iso) shape.values = source.values;
  const bool wide = shape.wide;
  SlotLists lists(plan);
  return assemble(std::move(shape), plan, [&](weft_task& task, int thread) {
    Picker picker{task.indices, lists.get(thread, task.bound), wide};
    auto pick_row = start(task);
    for (int64_t k = task.first; k < task.last; k++) {
      pick_row(k, picker);
      task.ends[k - task.first] = picker.count;
    }
    task.count = picker.count;
    if (!source.iso) gather(task.values, source.values.data(), picker.slots, picker.count, source.type->size);
  });
}

// The entries of `matrix` for which keep(column) holds, where keep = for_row(row) and for_row = start().
template <class Start>
Matrix filter_entries(const Matrix& matrix, const Start& start) {
  if (matrix.entries == 0) return empty_matrix(matrix.type, matrix.rows, matrix.columns);
  return pick_entries(matrix, matrix, matrix.columns, plan_slots(matrix), [&](const weft_task& task) {
    return [a = matrix.view(), for_row = start(), &task](int64_t k, Picker& picker) mutable {
      const row entries = task_part(&a, stored_row(&a, k), &task);
      if (entries.begin == entries.end) return;
      auto keep = for_row(row_number(&a, k));
      for (int64_t p = entries.begin; p < entries.end; p++) {
        const int64_t j = column_at(&a, entries, p);
        picker.add(j, p, is_present(&a, p) && keep(j));
      }
    };
  });
}

}  // namespace weft

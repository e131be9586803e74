// Making a sparse matrix of some of another's entries, chosen by position alone. Values only move, so no kernel is
// compiled.
#pragma once

#include "base/gather.hpp"
#include "storage/assemble.hpp"

namespace weft {

// Room in a thread's list for the slots that a task may pick.
inline int64_t* room_for_slots(Buffer& list, const weft_task& task) {
  list.reserve(task.bound + kTaskSlack, sizeof(int64_t));
  return list.as<int64_t>();
}

// Appends entries to a task's output by naming the slots that their values come from.
struct Picker {
  void* indices;
  int64_t* slots;
  int64_t* next_end;
  bool wide;
  int64_t count = 0;

  // With no branch: an entry that is not kept is overwritten by the next.
  void add(int64_t column, int64_t slot, bool keep = true) {
    set_index(indices, wide, count, column);
    slots[count] = slot;
    count += keep;
  }
  void end_row() { *next_end++ = count; }
};

// A result with the stored rows of `rows_of` and values from `source`. pick(task, picker) adds the entries of each of a
// task's rows, and ends that row.
template <class Pick>
Matrix pick_entries(const Matrix& source, const Matrix& rows_of, int64_t columns, const Schedule& schedule,
                    const Pick& pick) {
  Matrix shape = result_shape(source.type, rows_of, columns, schedule, source.iso);
  if (source.iso) shape.values = source.values;
  const bool wide = shape.wide;
  PerThread<Buffer> lists(schedule);
  return assemble(std::move(shape), schedule, [&](weft_task& task, int thread) {
    const weft_task bounds = task;  // a copy, which no store can alias
    Picker picker{
        .indices = task.indices, .slots = room_for_slots(lists[thread], task), .next_end = task.ends, .wide = wide};
    pick(bounds, picker);
    task.count = picker.count;
    if (!source.iso) gather(task.values, source.values.data(), picker.slots, picker.count, source.type->size);
  });
}

// The entries of a matrix that pass a test. Each task has its own copy of the test, and calls test.start_row(i) and
// then test.keeps(j), both in ascending order.
template <class Test>
Matrix filter_entries(const Matrix& matrix, const Test& original) {
  if (matrix.entries == 0) return empty_matrix(matrix.type, matrix.rows, matrix.columns);
  return pick_entries(matrix, matrix, matrix.columns, schedule_slots(matrix),
                      [&](const weft_task& task, Picker& picker) {
                        const weft_matrix a = matrix.view();
                        Test test = original;
                        for (int64_t k = task.first; k < task.last; k++) {
                          const row entries = task_part(&a, stored_row(&a, k), &task);
                          if (entries.begin < entries.end) test.start_row(row_number(&a, k));
                          for (int64_t p = entries.begin; p < entries.end; p++) {
                            const int64_t j = column_at(&a, entries, p);
                            picker.add(j, p, is_present(&a, p) && test.keeps(j));
                          }
                          picker.end_row();
                        }
                      });
}

}  // namespace weft

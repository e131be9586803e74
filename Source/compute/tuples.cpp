// Everything is written straight to the user's arrays, but for a bitmap's values that need a cast.
#include "compute/tuples.hpp"

#include <algorithm>
#include <cstring>

#include "base/cells.hpp"
#include "base/gather.hpp"
#include "compute/apply.hpp"
#include "compute/build.hpp"
#include "storage/schedule.hpp"

namespace weft {
namespace {

// With few entries to a row, guessing where each ends costs more than filling it. So rows are filled in whole blocks,
// and the next row overwrites the excess.
void fill_rows(const weft_matrix a, const weft_task task, uint64_t* rows) {
  constexpr int64_t kBlock = 8;
  const int64_t end = task_slots(&a, &task).end;
  for (int64_t k = task.first; k < task.last; k++) {
    const row entries = task_part(&a, stored_row(&a, k), &task);
    const int64_t i = row_number(&a, k);
    if (entries.end + kBlock > end) {
      std::fill(rows + entries.begin, rows + entries.end, i);
      continue;
    }
    int64_t p = entries.begin;
    do std::fill_n(rows + p, kBlock, i);
    while ((p += kBlock) < entries.end);
  }
}

void fill_columns(const weft_matrix a, const weft_task task, uint64_t* columns) {
  const row slots = task_slots(&a, &task);
  if (!is_dense(&a)) {
    return with_index_type(a.wide, [&]<class Index>(Index) {
      const auto* indices = static_cast<const Index*>(a.indices);
      std::copy(indices + slots.begin, indices + slots.end, columns + slots.begin);
    });
  }
  for (int64_t k = task.first; k < task.last; k++) {
    const row cells = task_part(&a, stored_row(&a, k), &task);
    for (int64_t p = cells.begin; p < cells.end; p++) columns[p] = p - cells.base;
  }
}

// Lists a task's entries of a bitmap, from place `next` on.
template <class Size>
void list_cells(weft_matrix a, const weft_task task, int64_t next, uint64_t* rows, uint64_t* columns, char* values,
                Size size) {
  a.form = WEFT_BITMAP;  // so that the compiler knows
  const row cells = task_slots(&a, &task);
  int64_t i = task.first;
  for (walk at = start_walk(cells); advance(&a, &at); next++) {
    while (at.p >= (i + 1) * a.columns) i++;
    if (rows) rows[next] = i;
    if (columns) columns[next] = at.p - i * a.columns;
    if (values) std::memcpy(values + next * size, a.values + at.p * size, size);
  }
}

void list_bitmap(const Matrix& matrix, uint64_t* rows, uint64_t* columns, void* values) {
  const weft_matrix a = matrix.view();
  const Schedule schedule = schedule_slots(matrix);
  std::vector<int64_t> starts(schedule.tasks.size() + 1);
  if (schedule.tasks.size() > 1) {
    run_schedule(schedule, [&](weft_task& task, int) {
      starts[task.number] = count_cells(a.bitmap + task_slots(&a, &task).begin, task.bound);
    });
    exclusive_scan(starts.data(), std::ssize(schedule.tasks));
  }
  run_schedule(schedule, [&](weft_task& task, int) {
    with_size(a.size, [&](auto size) {
      list_cells(a, task, starts[task.number], rows, columns, static_cast<char*>(values), size);
    });
  });
}

// For a matrix that has an entry in every slot, or is iso.
void write_values(const Matrix& matrix, void* values, const Type* type) {
  const size_t bytes = matrix.entries * type->size;
  if (matrix.iso) return fill_items(values, matrix.entries, cast_scalar(iso_value(matrix), type).data(), type->size);
  if (matrix.type == type) return copy_bytes(values, matrix.values.data(), bytes);
  const Operator identity = moving_operator(Opcode::identity, type);
  apply({&identity}, flattened(matrix), {}, type, Buffer::lend(values, bytes));
}

}  // namespace

void extract_tuples(const Matrix& matrix, uint64_t* rows, uint64_t* columns, void* values, const Type* type) {
  if (matrix.entries == 0) return;
  if (values && (matrix.iso || matrix.form != Form::bitmap)) write_values(matrix, std::exchange(values, nullptr), type);
  if (values && matrix.type != type) {
    const Matrix packed = dense_matrix(matrix.type, 1, matrix.entries, Form::full, false);
    list_bitmap(matrix, rows, columns, packed.values.data());
    return write_values(packed, values, type);
  }
  if (!rows && !columns && !values) return;
  if (matrix.form == Form::bitmap) return list_bitmap(matrix, rows, columns, values);
  run_schedule(schedule_slots(matrix), [&](weft_task& task, int) {
    if (rows) fill_rows(matrix.view(), task, rows);
    if (columns) fill_columns(matrix.view(), task, columns);
  });
}

}  // namespace weft

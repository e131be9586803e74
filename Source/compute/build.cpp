#include "compute/build.hpp"

#include <mutex>

#include "base/allocator.hpp"
#include "base/error.hpp"
#include "compute/binding.hpp"
#include "storage/convert.hpp"
#include "storage/plan.hpp"
#include "storage/sorter.hpp"

namespace weft {
namespace {

// An array of values, seen as a vector.
Matrix borrow_values(const void* values, const Type* type, int64_t count, bool iso) {
  return {.type = type,
          .rows = 1,
          .columns = count,
          .stored_rows = 1,
          .entries = count,
          .form = Form::full,
          .iso = iso,
          .values = Buffer::lend(values, array_bytes(iso ? 1 : count, type->size))};
}

}  // namespace

Matrix build(const Type* type, int64_t rows, int64_t columns, const Tuples& tuples, Duplicates duplicates) {
  if (tuples.count == 0) return empty_matrix(type, rows, columns);
  const Operator* combine = tuples.iso ? nullptr : duplicates.combine;
  const Type* working = combine ? combine->z : type;
  const bool drops = tuples.iso || duplicates.keep_last;
  // Equal values need not be carried through the sort, unless duplicates would make new ones.
  const bool equal =
      tuples.iso || ((!combine || is_idempotent(combine)) && all_equal(tuples.values, tuples.count, tuples.type->size));
  const Matrix values = cast(borrow_values(tuples.values, tuples.type, tuples.count, equal), working);

  // Most inputs have no duplicates, and then need no kernel.
  std::mutex mutex;
  std::optional<Launch> launch;
  const auto fold = [&](weft_task& output, const Repeats& repeats) {
    if (!combine && !drops)
      fail(GrB_INVALID_VALUE, "index {} is given more than once in vector {}, and there is no dup operator",
           repeats.column, repeats.row);
    if (!combine || equal) return keep_last(output, repeats, working->size);
    if (const std::lock_guard lock(mutex); !launch) {
      const Matrix shape{.type = working, .rows = rows, .columns = columns, .form = Form::full};
      launch.emplace(Spec{.family = Family::fold,
                          .method = "duplicates",
                          .a = &shape,
                          .b = &shape,
                          .c = &shape,
                          .op = combine,
                          .work = saturating_product(tuples.count / output.bound, repeats.count)});
    }
    weft_task task{.last = repeats.count,
                   .values = output.values,
                   .scratch = {const_cast<int64_t*>(repeats.slots), const_cast<char*>(repeats.values)}};
    launch->run(task);
  };
  const auto read = [&](int64_t first, int64_t, Batch& batch) {
    read_arrays(tuples.rows, tuples.columns, first, batch);
  };
  return detect_iso(
      cast(sort_entries({working, rows, columns, tuples.count, values.values.data(), equal, false, read}, fold), type));
}

void extract_tuples(const Matrix& matrix, uint64_t* rows, uint64_t* columns, void* values, const Type* type) {
  if (matrix.entries == 0) return;
  const Matrix packed = matrix.form == Form::bitmap ? to_sparse_form(matrix) : matrix;
  if (values) {
    const Matrix converted = cast(packed, type);
    converted.iso ? fill_items(values, packed.entries, converted.values.data(), type->size)
                  : copy_bytes(values, converted.values.data(), packed.entries * type->size);
  }
  if (!rows && !columns) return;
  run_plan(plan_slots(packed), [&](weft_task& task, int) {
    const weft_matrix a = packed.view();
    for (int64_t k = task.first; k < task.last; k++) {
      const row entries = task_part(&a, stored_row(&a, k), &task);
      if (rows) std::fill(rows + entries.begin, rows + entries.end, row_number(&a, k));
      for (int64_t p = entries.begin; columns && p < entries.end; p++) columns[p] = column_at(&a, entries, p);
    }
  });
}

}  // namespace weft

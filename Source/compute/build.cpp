#include "compute/build.hpp"

#include <mutex>

#include "base/allocator.hpp"
#include "base/error.hpp"
#include "compute/binding.hpp"
#include "kernels/arguments.h"
#include "storage/convert.hpp"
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
    const fold_task own{.slots = repeats.slots, .terms = repeats.values, .count = repeats.count};
    weft_task task{.values = output.values, .own = &own};
    launch->run(task);
  };
  const auto read = [&](int64_t first, int64_t, Batch& batch) {
    read_arrays(tuples.rows, tuples.columns, first, batch);
  };
  const Unsorted entries{.type = working,
                         .rows = rows,
                         .columns = columns,
                         .count = tuples.count,
                         .values = values.values.data(),
                         .iso = equal,
                         .read = read};
  return detect_iso(cast(sort_entries(entries, fold), type));
}

}  // namespace weft

// Tasks sort whole rows, or slices of a long one. The slices are then merged in rounds, each of them in parallel.
#include "compute/sort.hpp"

#include <cstring>

#include "base/gather.hpp"
#include "compute/build.hpp"
#include "kernels/arguments.h"
#include "storage/convert.hpp"
#include "storage/schedule.hpp"

namespace weft {
namespace {

// Returns whether the pieces fit together.
bool merge_pieces(const Launch& launch, const std::vector<merge_runs_task>& pieces, int64_t work) {
  Schedule schedule{.work = work};
  for (const merge_runs_task& piece : pieces) schedule.tasks.push_back({.own = &piece});
  return run_schedule(schedule, [&](weft_task& task, int) { launch.run(task); }) == 0;
}

// `runs` are the bounds of the sorted slices of one row.
void merge_slices(const Launch& launch, const sort_arguments& arrays, size_t size, std::vector<int64_t> runs) {
  const int64_t begin = runs.front(), length = runs.back() - begin, grain = task_grain(length);
  while (runs.size() > 2) {
    std::vector<merge_runs_task> pieces;
    std::vector<int64_t> merged;
    for (size_t r = 0; r + 1 < runs.size(); r += 2) {
      const int64_t end = runs[std::min(r + 2, runs.size() - 1)];
      for (int64_t low = runs[r]; low < end; low += grain) {
        pieces.push_back(
            {.begin = runs[r], .middle = runs[r + 1], .end = end, .low = low, .high = std::min(low + grain, end)});
      }
      merged.push_back(runs[r]);
    }
    merged.push_back(runs.back());
    if (!merge_pieces(launch, pieces, length)) {
      // Merge each pair whole instead. That keeps every entry, whatever the comparison does.
      std::erase_if(pieces, [](const merge_runs_task& piece) { return piece.low != piece.begin; });
      for (merge_runs_task& piece : pieces) piece.high = piece.end;
      merge_pieces(launch, pieces, length);
    }
    copy_bytes(arrays.values[0] + begin * size, arrays.values[1] + begin * size, length * size);
    copy_bytes(arrays.positions[0] + begin, arrays.positions[1] + begin, length * sizeof(int64_t));
    runs = std::move(merged);
  }
}

// Puts `slots` in the order of the values.
void sort_slots(const Operator& before, const Matrix& a, const Schedule& schedule, int64_t* slots) {
  Matrix keys = cast(a, before.x);
  const size_t size = keys.type->size;
  keys.values.make_writable(a.entries * size);
  const Buffer spare_keys(a.entries, size), spare_slots(a.entries, sizeof(int64_t));
  const sort_arguments arrays{{keys.values.as<char>(), spare_keys.as<char>()}, {slots, spare_slots.as<int64_t>()}};
  const Matrix verdicts{.type = builtin_type(TypeCode::boolean), .form = Form::full};
  constexpr int64_t kComparisonsPerEntry = 8;
  Spec spec{.family = Family::sort,
            .method = "rows",
            .variant = SORT_ROWS,
            .a = &keys,
            .b = &keys,
            .c = &verdicts,
            .op = &before,
            .work = a.entries * kComparisonsPerEntry};
  {
    Launch launch(spec);
    launch.frame.arguments = &arrays;
    run_schedule(schedule, [&](weft_task& task, int) { launch.run(task); });
  }

  spec.method = "merge";
  spec.variant = SORT_MERGE;
  std::optional<Launch> launch;
  std::vector<int64_t> runs;
  const weft_matrix view = a.view();
  for (const weft_task& task : schedule.tasks) {
    if (!task.sliced) continue;
    const row slice = task_slots(&view, &task);
    runs.push_back(slice.begin);
    if (task.continued) continue;
    runs.push_back(slice.end);
    if (!launch) launch.emplace(spec).frame.arguments = &arrays;
    merge_slices(*launch, arrays, size, std::exchange(runs, {}));
  }
}

}  // namespace

Sorted sort(const Operator& before, const Matrix& input) {
  const Type* index_type = builtin_type(TypeCode::int64);
  if (input.entries == 0) return {input, empty_matrix(index_type, input.rows, input.columns)};
  const Matrix a = to_sparse_form(input);
  const Schedule schedule = schedule_slots(a);
  const Buffer order = multiples(a.entries, 1, true);
  auto* slots = order.as<int64_t>();
  if (!a.iso) sort_slots(before, a, schedule, slots);

  Sorted sorted{a};
  sorted.values.indices = Buffer(a.entries, a.index_size());
  if (!a.iso) sorted.values.values = Buffer(a.entries, a.type->size);
  run_schedule(schedule, [&, from = a.view(), to = sorted.values.view()](weft_task& task, int) {
    const row span = task_slots(&from, &task);
    if (!a.iso)
      gather(to.values + span.begin * to.size, from.values, slots + span.begin, span.end - span.begin, to.size);
    for (int64_t k = task.first; k < task.last; k++) {
      const row entries = task_part(&from, stored_row(&from, k), &task);
      for (int64_t p = entries.begin; p < entries.end; p++) {
        set_index(to.indices, to.wide, p, p - entries.base);
        slots[p] = index_at(from.indices, from.wide, slots[p]);
      }
    }
  });
  sorted.columns = sorted.values;
  sorted.columns.type = index_type;
  sorted.columns.iso = false;
  sorted.columns.values = order;
  return sorted;
}

}  // namespace weft

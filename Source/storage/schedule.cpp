#include "storage/schedule.hpp"

#include <algorithm>
#include <atomic>

#include "base/allocator.hpp"

namespace weft {

int64_t Schedule::bound() const {
  int64_t sum = 0;
  for (const weft_task& task : tasks) sum = saturating_sum(sum, task.bound);
  return sum;
}

Schedule schedule_rows(int64_t stored_rows, int64_t columns, WorkBefore work_before, const CutRow* cut,
                       int64_t least_grain) {
  // An empty row costs something too.
  const auto cost_before = [&](int64_t k) { return saturating_sum(work_before(k), k); };
  Schedule schedule{.work = cost_before(stored_rows)};
  const int64_t grain = std::max(task_grain(schedule.work), least_grain);
  if (schedule.work <= grain) {
    schedule.tasks.push_back({.last = stored_rows, .high = columns, .bound = schedule.work - stored_rows});
    return schedule;
  }
  for (int64_t first = 0, last = 0; first < stored_rows; first = last) {
    const int64_t limit = saturating_sum(cost_before(first), grain);
    last = first + 1;
    for (int64_t beyond = std::min(stored_rows, first + grain) + 1; beyond - last > 1;) {
      const int64_t middle = last + (beyond - last) / 2;
      (cost_before(middle) <= limit ? last : beyond) = middle;
    }
    weft_task task{.first = first, .last = last, .high = columns, .bound = work_before(last) - work_before(first)};
    const int64_t pieces = cut ? task.bound / grain : 1;
    const int64_t earlier_tasks = std::ssize(schedule.tasks);
    task.continued = task.sliced = pieces > 1;
    for (int64_t piece = 1; piece < pieces; piece++) {
      task.high = std::max(task.low, (*cut)(first, piece, pieces));
      if (task.high > task.low) schedule.tasks.push_back(task);
      task.low = task.high;
    }
    task.high = columns;
    task.continued = false;
    schedule.tasks.push_back(task);
    schedule.longest = std::max(schedule.longest, task.bound / (std::ssize(schedule.tasks) - earlier_tasks));
  }
  return schedule;
}

Schedule schedule_slots(const Matrix& a, const Matrix* b) {
  array_bytes(a.slots(), 1);  // a huge iso matrix cannot be walked
  const weft_matrix x = a.view(), y = b ? b->view() : x;
  const auto work_before = [&](int64_t k) { return row_start(&x, k) + (b ? row_start(&y, k) : 0); };
  const auto cut_longer = [&](int64_t k, int64_t piece, int64_t pieces) {
    const row r = stored_row(&x, k), s = stored_row(&y, k);
    const bool first = r.end - r.begin >= s.end - s.begin;
    const row longer = first ? r : s;
    // Two rows together can ask for more pieces than the longer has entries.
    const int64_t p = std::min(longer.begin + piece_start(longer.end - longer.begin, pieces, piece), longer.end - 1);
    return column_at(first ? &x : &y, longer, p);
  };
  const CutRow cut = cut_longer;
  Schedule schedule = schedule_rows(a.stored_rows, a.columns, work_before, &cut);
  for (weft_task& task : schedule.tasks) {
    if (!task.sliced) continue;
    const row r = task_slots(&x, &task), s = b ? task_slots(&y, &task) : row{};
    task.bound = (r.end - r.begin) + (s.end - s.begin);
  }
  return schedule;
}

Schedule schedule_entries(int64_t stored_rows, WorkBefore entries_before) {
  const auto cut_evenly = [&](int64_t k, int64_t piece, int64_t pieces) {
    return piece_start(entries_before(k + 1) - entries_before(k), pieces, piece);
  };
  const CutRow cut = cut_evenly;
  Schedule schedule = schedule_rows(stored_rows, INT64_MAX, entries_before, &cut);
  for (weft_task& task : schedule.tasks) task.bound = std::min(task.high, task.bound) - task.low;
  return schedule;
}

void in_pieces(int64_t slots, FunctionRef<void(int64_t, int64_t)> body) {
  const int64_t grain = task_grain(slots);
  parallel_ranges(slots, [&](int64_t first, int64_t last) {
    for (; first < last; first += grain) body(first, std::min(first + grain, last));
  });
}

int64_t run_schedule(const Schedule& schedule, FunctionRef<void(weft_task&, int)> body) {
  schedule.count();
  const auto run = [&](int64_t t, int thread) {
    weft_task task = schedule.tasks[t];
    task.number = t;
    body(task, thread);
    return task.count;
  };
  if (schedule.tasks.size() == 1) return run(0, 0);
  std::atomic<int64_t> sum = 0;
  parallel_shares(std::ssize(schedule.tasks), schedule.threads(),
                  [&](int64_t t, int thread) { sum += run(t, thread); });
  return sum;
}

}  // namespace weft

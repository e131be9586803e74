#include "storage/foreign.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "storage/schedule.hpp"

namespace weft {
namespace {

// Signed for messages, since the arrays usually are.
int64_t item_at(const void* array, bool wide, int64_t p) {
  return wide ? static_cast<const int64_t*>(array)[p] : static_cast<const int32_t*>(array)[p];
}

// Returns whether every item fits.
template <class To, class From>
bool copy_items(To* __restrict to, const From* __restrict from, int64_t first, int64_t last) {
  From lost = 0;
  for (int64_t p = first; p < last; p++) {
    to[p] = static_cast<To>(from[p]);
    if constexpr (sizeof(To) < sizeof(From)) lost |= from[p] >> 32;
  }
  return lost == 0;
}

template <class Own, class Given>
void copy_offsets(Matrix& matrix, const ForeignRows& rows) {
  matrix.offsets = Buffer(matrix.rows + 1, sizeof(Own));
  Own* offsets = matrix.offsets.as<Own>();
  const int64_t misfits = parallel_sum(matrix.rows, [&](int64_t first, int64_t last) {
    return !copy_items(offsets, static_cast<const Given*>(rows.offsets), first, last);
  });
  offsets[matrix.rows] = static_cast<Own>(matrix.entries);
  const int64_t descents = parallel_sum(matrix.rows, [&](int64_t first, int64_t last) {
    Own any = 0;
    for (int64_t k = first; k < last; k++) any |= offsets[k] > offsets[k + 1];
    return static_cast<int64_t>(any);
  });
  if (offsets[0] != 0)
    fail(GrB_INVALID_OBJECT, "the offsets start at {}, not at 0", item_at(rows.offsets, rows.wide, 0));
  if (misfits + descents == 0) return;
  int64_t k = 1;
  while (k < matrix.rows && item_at(rows.offsets, rows.wide, k - 1) <= item_at(rows.offsets, rows.wide, k)) k++;
  fail(GrB_INVALID_OBJECT, "the offsets do not ascend at position {}", k);
}

[[noreturn]] void fail_index(const ForeignRows& rows, int64_t p, int64_t last, int64_t columns) {
  const auto index = [&] { return item_at(rows.indices, rows.wide, p); };
  while (p + 1 < last && index() >= 0 && index() < columns) p++;
  fail(GrB_INVALID_OBJECT, "entry {} has index {}, outside [0, {})", p, index(), columns);
}

// Rows are short, so the loops run across them: they ascend if the only descents are where one starts.
template <class Own, class Given>
bool copy_indices(Matrix& matrix, const ForeignRows& rows) {
  matrix.indices = Buffer(matrix.entries, sizeof(Own));
  const Own* offsets = matrix.offsets.as<Own>();
  Own* indices = matrix.indices.as<Own>();
  const auto columns = static_cast<Own>(matrix.columns);
  const auto copy_rows = [&](weft_task& task, int) {
    const auto first = static_cast<int64_t>(offsets[task.first]), last = static_cast<int64_t>(offsets[task.last]);
    if (first == last) return;
    Own outside = !copy_items(indices, static_cast<const Given*>(rows.indices), first, last), descents = 0;
    outside |= indices[first] >= columns;
    for (int64_t p = first + 1; p < last; p++) {
      outside |= indices[p] >= columns;
      descents += indices[p] <= indices[p - 1];
    }
    if (outside) fail_index(rows, first, last, matrix.columns);
    for (int64_t k = task.first + 1; k < task.last; k++) {
      const auto p = static_cast<int64_t>(offsets[k]);
      if (p > first && offsets[k] < offsets[k + 1]) descents -= indices[p] <= indices[p - 1];
    }
    task.count = descents > 0;
  };
  const auto before = [&](int64_t k) { return static_cast<int64_t>(offsets[k]); };
  return run_schedule(schedule_rows(matrix.rows, matrix.columns, before), copy_rows) == 0;
}

template <class Own, class Given>
bool copy_both(Matrix& matrix, const ForeignRows& rows) {
  copy_offsets<Own, Given>(matrix, rows);
  return copy_indices<Own, Given>(matrix, rows);
}

}  // namespace

CopiedPattern copy_pattern(Matrix outline, const ForeignRows& rows) {
  outline.entries = item_at(rows.offsets, rows.wide, outline.rows);
  if (outline.entries < 0 || outline.entries > rows.capacity) {
    fail(GrB_INVALID_OBJECT, "the offsets end at {}, but there are {} entries", outline.entries, rows.capacity);
  }
  outline.wide = needs_wide(outline.rows, outline.columns, outline.entries);
  const auto copy = outline.wide ? (rows.wide ? copy_both<uint64_t, uint64_t> : copy_both<uint64_t, int32_t>)
                                 : (rows.wide ? copy_both<uint32_t, uint64_t> : copy_both<uint32_t, uint32_t>);
  const bool ascends = copy(outline, rows);
  return {.matrix = std::move(outline), .ascends = ascends};
}

}  // namespace weft

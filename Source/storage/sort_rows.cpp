// Sorting jumbled rows. They keep their lengths, so only the indices and values are new.
#include <cstring>

#include "base/error.hpp"
#include "base/gather.hpp"
#include "storage/convert.hpp"
#include "storage/radix.hpp"
#include "storage/schedule.hpp"
#include "storage/sorter.hpp"

namespace weft {
namespace {

[[noreturn]] void fail_repeat(int64_t column) { fail(GrB_INVALID_OBJECT, "a jumbled vector repeats index {}", column); }

// All rows together, which shares a long one among threads.
Matrix sort_as_one(Matrix matrix) {
  weft_matrix a = matrix.view();
  a.form = WEFT_SPARSE;  // number the rows as they are stored
  const auto read = [&](int64_t first, int64_t count, Batch& batch) { read_entries(a, first, count, batch); };
  const Unsorted entries{.type = matrix.type,
                         .rows = a.stored_rows,
                         .columns = a.columns,
                         .count = matrix.entries,
                         .values = a.values,
                         .iso = a.iso,
                         .read = read};
  Matrix sorted = sort_entries(entries, [](weft_task&, const Repeats& repeats) { fail_repeat(repeats.column); });
  matrix.indices = to_width(sorted.indices, sorted.entries, sorted.wide, matrix.wide);
  matrix.values = std::move(sorted.values);
  return matrix;
}

// The ascending order of one row's 32-bit indices, in room that the next row reuses.
class RowOrder {
 public:
  const uint32_t* of(const uint32_t* indices, int64_t count) {
    if (count <= kShortRun) {
      std::copy_n(indices, count, short_);
      simd().order_short(short_, static_cast<int>(count), short_);
      return short_;
    }
    using R = Record<uint32_t, uint32_t>;
    records_.reserve(2 * count, sizeof(R));
    long_.reserve(count, sizeof(uint32_t));
    R* records = records_.as<R>();
    for (int64_t p = 0; p < count; p++) records[p] = {.key = indices[p], .payload = static_cast<uint32_t>(p)};
    const R* sorted = radix_sort(records, records + count, count, kShortKeyBits);
    for (int64_t p = 0; p < count; p++) long_.as<uint32_t>()[p] = sorted[p].payload;
    return long_.as<uint32_t>();
  }

 private:
  alignas(64) uint32_t short_[kShortRun];
  Buffer records_, long_;
};

// Each on its own, which reads and writes the matrix once.
Matrix sort_one_by_one(const Matrix& matrix) {
  Matrix sorted = matrix;
  sorted.indices = Buffer(matrix.entries, sizeof(uint32_t));
  if (!matrix.iso) sorted.values = Buffer(matrix.entries, matrix.type->size);
  const weft_matrix a = matrix.view(), c = sorted.view();
  const Schedule schedule = schedule_rows(a.stored_rows, a.columns, [&](int64_t k) { return row_start(&a, k); });
  run_schedule(schedule, [&](weft_task& task, int) {
    RowOrder room;
    with_size(a.size, [&, iso = a.iso](auto size) {
      for (int64_t k = task.first; k < task.last; k++) {
        const int64_t begin = row_start(&a, k), count = row_start(&a, k + 1) - begin;
        const uint32_t *from = matrix.indices.as<uint32_t>() + begin, only = 0;
        const uint32_t* order = count > 1 ? room.of(from, count) : &only;
        uint32_t* to = sorted.indices.as<uint32_t>() + begin;
        const char* values = a.values + (iso ? 0 : begin * size);
        char* moved = c.values + (iso ? 0 : begin * size);
        for (int64_t p = 0, previous = -1; p < count; previous = to[p++]) {
          to[p] = from[order[p]];
          if (to[p] == previous) fail_repeat(previous);
          if (!iso) std::memcpy(moved + p * size, values + order[p] * size, size);
        }
      }
    });
  });
  return sorted;
}

}  // namespace

Matrix sort_rows(Matrix matrix) {
  constexpr int64_t kLongestRow = 65536;  // that one thread sorts in its cache
  if (matrix.dense() || matrix.entries == 0) return matrix;
  const bool suits_network = !matrix.wide && matrix.columns <= int64_t{1} << kShortKeyBits;
  return suits_network && row_bound(matrix) < kLongestRow ? sort_one_by_one(matrix) : sort_as_one(std::move(matrix));
}

}  // namespace weft

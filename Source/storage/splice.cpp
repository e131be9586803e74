#include "storage/splice.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/gather.hpp"
#include "storage/convert.hpp"
#include "storage/schedule.hpp"

namespace weft {
namespace {

int64_t slot_of(int64_t position) { return position < 0 ? ~position : position; }

class Splicer {
 public:
  Splicer(Matrix matrix, const Changes& changes)
      : base_(std::move(matrix)),
        changes_(changes.entries),
        present_(changes.present.as<bool>()),
        positions_(locate(base_, changes_, Misses::list)),
        shifts_(changes_.entries + 1, sizeof(int64_t)) {}

  Matrix run() {
    const auto* positions = positions_.as<int64_t>();
    auto* shifts = shifts_.as<int64_t>();
    int64_t inserted = 0, removed = 0, written = 0;
    for (int64_t q = 0; q < changes_.entries; q++) {
      shifts[q] = inserted - removed;
      inserted += writes(q) && positions[q] < 0;
      removed += !writes(q) && positions[q] >= 0;
      written += writes(q);
    }
    shifts[changes_.entries] = inserted - removed;
    const bool iso = written == 0 ? base_.iso : stays_iso(base_, changes_);
    const bool moves = inserted + removed > 0;
    if (!moves && (iso || written == 0)) return base_;

    if (inserted > 0) make_room(inserted - removed);
    Matrix result = base_;
    result.entries += inserted - removed;
    result.iso = iso;
    if (!iso) result.values = Buffer(result.entries, result.type->size);
    if (moves) {
      result.indices = Buffer(result.entries, result.index_size());
      result.offsets = shifted_offsets();
    }
    // The slot past the end takes the entries that go last.
    parallel_ranges(base_.entries + 1, [&](int64_t first, int64_t last) { copy_slots(result, moves, first, last); });
    return result;
  }

 private:
  bool writes(int64_t q) const { return !present_ || present_[q]; }

  // Neither step moves a slot.
  void make_room(int64_t gained) {
    if (needs_wide(base_.rows, base_.columns, base_.entries + gained)) base_ = to_width(std::move(base_), true);
    if (base_.form != Form::hypersparse) return;
    Matrix new_rows = drop_empty_rows(changes_);
    align_rows(base_, new_rows);
  }

  // A row starts later by what the changes in earlier rows add, so runs of rows shift alike.
  Buffer shifted_offsets() const {
    Buffer offsets(base_.stored_rows + 1, base_.index_size());
    const weft_matrix a = base_.view(), e = changes_.view();
    const auto stored_rows_through = [&](int64_t i) {
      return a.form == WEFT_SPARSE ? i + 1 : search(a.hyper, a.wide, 0, a.stored_rows, i + 1);
    };
    parallel_ranges(a.stored_rows, [&](int64_t first, int64_t last) {
      const int64_t top = row_number(&a, first);
      int64_t r = e.form == WEFT_SPARSE ? top : search(e.hyper, e.wide, 0, e.stored_rows, top);
      for (int64_t k = first; k < last; r++) {
        const int64_t end = r < e.stored_rows ? std::min(last, stored_rows_through(row_number(&e, r))) : last;
        with_index_type(a.wide, [&]<class Index>(Index) {
          const auto shift = static_cast<Index>(shifts_.as<int64_t>()[row_start(&e, r)]);
          std::transform(base_.offsets.as<Index>() + k, base_.offsets.as<Index>() + end, offsets.as<Index>() + k,
                         [shift](Index start) { return start + shift; });
        });
        k = end;
      }
    });
    set_index(offsets.data(), a.wide, a.stored_rows, base_.entries + shifts_.as<int64_t>()[changes_.entries]);
    return offsets;
  }

  // Copies the slots [first, last), with the changes that go at or before each.
  void copy_slots(const Matrix& result, bool moves, int64_t first, int64_t last) const {
    const auto *positions = positions_.as<int64_t>(), *shifts = shifts_.as<int64_t>();
    const size_t width = result.index_size(), size = result.type->size;
    int64_t q = std::partition_point(positions, positions + changes_.entries,
                                     [&](int64_t position) { return slot_of(position) < first; }) -
                positions;
    int64_t from = first, to = first + shifts[q];
    const auto copy_up_to = [&](int64_t end) {
      const int64_t count = end - from;
      if (count <= 0) return;
      if (moves) {
        std::memcpy(result.indices.as<char>() + to * width, base_.indices.as<char>() + from * width, count * width);
      }
      if (!base_.iso) {
        std::memcpy(result.value(to), base_.value(from), count * size);
      } else if (!result.iso) {
        repeat_item(result.value(to), count, base_.value(0), size);
      }
      from += count;
      to += count;
    };
    for (; q < changes_.entries && slot_of(positions[q]) < last; q++) {
      copy_up_to(slot_of(positions[q]));
      from += positions[q] >= 0;
      if (!writes(q)) continue;
      if (moves) set_index(result.indices.data(), result.wide, to, index_at(changes_.indices.data(), changes_.wide, q));
      if (!result.iso) std::memcpy(result.value(to), changes_.value(q), size);
      to++;
    }
    copy_up_to(std::min(last, base_.entries));
  }

  Matrix base_;
  const Matrix& changes_;
  const bool* present_;
  Buffer positions_;
  Buffer shifts_;  // the entries that the changes before each one add
};

}  // namespace

Buffer locate(const Matrix& matrix, const Matrix& wanted, Misses misses) {
  Buffer positions(wanted.entries, sizeof(int64_t));
  std::atomic<bool> stopped = false;
  run_schedule(schedule_slots(wanted), [&](weft_task& task, int) {
    const weft_matrix a = matrix.view(), w = wanted.view();
    auto* found = positions.as<int64_t>();
    int64_t cursor = 0;
    for (int64_t k = task.first; k < task.last && !stopped.load(std::memory_order_relaxed); k++) {
      const row listed = task_part(&w, stored_row(&w, k), &task);
      if (listed.begin == listed.end) continue;
      row entries = next_row(&a, row_number(&w, k), &cursor);
      if (a.form == WEFT_HYPERSPARSE && entries.begin == entries.end)
        entries.begin = entries.end = row_start(&a, cursor);
      for (int64_t q = listed.begin; q < listed.end; q++) {
        const int64_t p = next_entry(&a, &entries, index_at(w.indices, w.wide, q));
        if (p < 0 && misses == Misses::stop) {
          stopped = true;
          return;
        }
        found[q] = p >= 0 ? p : ~entries.begin;
        entries.begin += p >= 0;
      }
    }
  });
  return stopped ? Buffer() : positions;
}

bool stays_iso(const Matrix& matrix, const Matrix& written) {
  return matrix.iso && written.iso && std::memcmp(matrix.value(0), written.value(0), matrix.type->size) == 0;
}

Matrix splice(Matrix matrix, const Changes& changes) {
  if (changes.entries.entries == 0) return matrix;
  if (matrix.entries == 0) {
    if (!changes.present) return changes.entries;
    matrix = empty_matrix(matrix.type, matrix.rows, matrix.columns);
    if (changes.entries.iso) make_iso(matrix, matrix.type, changes.entries.value(0));
  }
  return Splicer(std::move(matrix), changes).run();
}

Matrix splice_out(const Matrix& matrix, const Matrix& places) {
  if (places.entries == 0 || matrix.entries == 0) return matrix;
  return splice(matrix, {.entries = places, .present = Buffer::zeroed(places.entries, sizeof(bool))});
}

}  // namespace weft

#include "storage/overlay.hpp"

#include <bit>
#include <cstring>

#include "storage/assemble.hpp"
#include "storage/convert.hpp"
#include "storage/sorter.hpp"

namespace weft {

int64_t Overlay::append(int64_t row, int64_t column) {
  // Setting a few places over and over must not fill memory, so a long log is rid of repeats before it grows.
  constexpr int64_t kLongLog = int64_t{1} << 24;
  if (count_ == capacity_ && count_ >= kLongLog) update_index();
  if (count_ == capacity_) {
    const int64_t capacity = std::max<int64_t>(4, 2 * capacity_);
    rows_.resize(capacity, sizeof(uint64_t));
    columns_.resize(capacity, sizeof(uint64_t));
    values_.resize(capacity, size_);
    present_.resize(capacity, sizeof(bool));
    capacity_ = capacity;
  }
  rows_.as<uint64_t>()[count_] = row;
  columns_.as<uint64_t>()[count_] = column;
  present_.as<bool>()[count_] = true;
  return count_++;
}

void Overlay::insert(int64_t row, int64_t column, const void* value) {
  const int64_t edit = append(row, column);
  std::memcpy(values_.as<char>() + edit * size_, value, size_);
}

void Overlay::remove(int64_t row, int64_t column) {
  const int64_t edit = append(row, column);
  present_.as<bool>()[edit] = false;
  has_removals_ = true;
}

void Overlay::change(int64_t edit, const void* value) {
  bool& present = present_.as<bool>()[edit];
  gained_ += (value != nullptr) - present;
  present = value != nullptr;
  has_removals_ |= !present;
  if (value) std::memcpy(values_.as<char>() + edit * size_, value, size_);
}

int64_t& Overlay::bucket_for(uint64_t row, uint64_t column) const {
  constexpr uint64_t kGolden = 0x9e3779b97f4a7c15, kOther = 0xc2b2ae3d27d4eb4f;
  const uint64_t mixed = row * kOther + column;
  uint64_t at = (mixed ^ mixed >> 32) * kGolden >> (64 - std::countr_zero(static_cast<uint64_t>(bucket_count_)));
  for (;; at = (at + 1) & (bucket_count_ - 1)) {
    int64_t& bucket = buckets_.as<int64_t>()[at];
    if (!bucket || (rows_.as<uint64_t>()[bucket - 1] == row && columns_.as<uint64_t>()[bucket - 1] == column)) {
      return bucket;
    }
  }
}

void Overlay::update_index() {
  auto *rows = rows_.as<uint64_t>(), *columns = columns_.as<uint64_t>();
  if (bucket_count_ < 2 * count_ + 2) {
    const auto bucket_count = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(3 * count_ + 8)));
    buckets_ = Buffer::zeroed(bucket_count, sizeof(int64_t));
    bucket_count_ = bucket_count;
    for (int64_t edit = 0; edit < indexed_; edit++) bucket_for(rows[edit], columns[edit]) = edit + 1;
  }
  for (int64_t edit = indexed_; edit < count_; edit++) {
    int64_t& bucket = bucket_for(rows[edit], columns[edit]);
    if (bucket) {
      change(bucket - 1, value(edit));
      continue;
    }
    rows[indexed_] = rows[edit];
    columns[indexed_] = columns[edit];
    const bool present = present_.as<bool>()[indexed_] = present_.as<bool>()[edit];
    std::memmove(values_.as<char>() + indexed_ * size_, values_.as<char>() + edit * size_, size_);
    gained_ += present ? 1 : -1;
    bucket = ++indexed_;
  }
  count_ = indexed_;
}

int64_t Overlay::find(int64_t row, int64_t column) {
  update_index();
  return bucket_for(row, column) - 1;
}

int64_t Overlay::entries_gained() {
  update_index();
  return gained_;
}

size_t Overlay::bytes() const {
  return sizeof(Overlay) + rows_.bytes() + columns_.bytes() + values_.bytes() + present_.bytes() + buckets_.bytes();
}

Matrix Overlay::merged_with(const Matrix& matrix) const {
  const auto read = [&](int64_t first, int64_t, Batch& batch) {
    read_arrays(rows_.as<uint64_t>(), columns_.as<uint64_t>(), first, batch);
  };
  const auto sorted = [&](const Type* type, const void* values, bool iso) {
    return sort_entries({type, matrix.rows, matrix.columns, count_, values, iso, false, read},
                        [&](weft_task& task, const Repeats& repeats) { keep_last(task, repeats, type->size); });
  };
  if (matrix.entries == 0 && !has_removals_) {
    return sorted(matrix.type, matrix.iso ? matrix.values.data() : values_.data(), matrix.iso);
  }

  Matrix base = matrix, edits = sorted(builtin_type(TypeCode::int64), multiples(count_, 1, true).data(), false);
  align_rows(base, edits);
  const Plan plan = plan_slots(base, &edits);
  Matrix shape = result_shape(base.type, base, base.columns, plan, base.iso);
  if (base.iso) shape.values = base.values;
  base = to_width(std::move(base), shape.wide);
  const size_t width = base.index_size(), size = base.iso ? 0 : size_;

  return assemble(std::move(shape), plan, [&, a = base.view(), e = edits.view()](weft_task& task, int) {
    // The matrix's entries between two edits are copied as one span, however many rows that is.
    const row span = task_slots(&a, &task);
    int64_t copied = span.begin;
    const auto copy_up_to = [&](int64_t end) {
      if (end == copied) return;
      std::memcpy(static_cast<char*>(task.indices) + task.count * width, index_address(a.indices, a.wide, copied),
                  (end - copied) * width);
      if (size) std::memcpy(task.values + task.count * size, a.values + copied * size, (end - copied) * size);
      task.count += end - copied;
      copied = end;
    };
    for (int64_t k = task.first; k < task.last; k++) {
      row entries = task_part(&a, stored_row(&a, k), &task);
      const row changes = task_part(&e, stored_row(&e, k), &task);
      for (int64_t q = changes.begin; q < changes.end; q++) {
        const int64_t j = column_at(&e, changes, q);
        const bool replaces = next_entry(&a, &entries, j) >= 0;
        copy_up_to(entries.begin);
        copied += replaces;
        const void* changed = value(edits.values.as<int64_t>()[q]);
        if (!changed) continue;
        if (size) std::memcpy(task.values + task.count * size, changed, size);
        set_index(task.indices, a.wide, task.count++, j);
      }
      task.ends[k - task.first] = task.count + entries.end - copied;
    }
    copy_up_to(span.end);
  });
}

}  // namespace weft

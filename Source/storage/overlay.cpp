#include "storage/overlay.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

#include "base/gather.hpp"
#include "base/trace.hpp"
#include "storage/appender.hpp"
#include "storage/convert.hpp"
#include "storage/sorter.hpp"

namespace weft {
namespace {

constexpr uint64_t kGolden = 0x9e3779b97f4a7c15, kOther = 0xc2b2ae3d27d4eb4f;

// Where a table of `buckets`, a power of two, starts looking for a key.
uint64_t first_bucket(uint64_t key, int64_t buckets) {
  return (key ^ key >> 32) * kGolden >> (64 - std::countr_zero(static_cast<uint64_t>(buckets)));
}

// A table is rebuilt when it is half full.
bool is_crowded(int64_t buckets, int64_t keys) { return buckets < 2 * keys + 2; }
int64_t buckets_for(int64_t keys) { return static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(3 * keys + 64))); }

}  // namespace

// Setting a few places over and over must not fill memory, so a long log is rid of repeats before it grows. That takes
// the index, which costs too much to build for nothing. HyperLogLog (Flajolet and others, 2007) counts the places
// first.
bool Overlay::has_many_repeats() const {
  constexpr int64_t kLongLog = int64_t{1} << 16;
  constexpr int kRegisters = 64;
  constexpr double kBiasCorrection = 0.709;
  if (count_ < kLongLog || ascends_ || indexed_ == count_) return false;
  const auto *rows = rows_.as<uint64_t>(), *columns = columns_.as<uint64_t>();
  uint64_t ranks_seen[kRegisters] = {};
  for (int64_t edit = 0; edit < count_; edit++) {
    const uint64_t key = (rows[edit] * kOther + columns[edit]) * kGolden;
    const auto hash = static_cast<__uint128_t>(key) * (key ^ kOther);
    const auto mixed = static_cast<uint64_t>(hash >> 64 ^ hash);
    const uint64_t rest = mixed / kRegisters;
    ranks_seen[mixed % kRegisters] |= rest & -rest;
  }
  double sum = 0;
  for (const uint64_t ranks : ranks_seen) sum += std::ldexp(1, -static_cast<int>(std::bit_width(ranks)));
  return kBiasCorrection * kRegisters * kRegisters / sum < static_cast<double>(count_) / 2;
}

void Overlay::grow_log(int64_t capacity) {
  constexpr int64_t kLeast = 16;
  capacity = std::max({kLeast, capacity, 2 * capacity_});
  rows_.resize(capacity, sizeof(uint64_t));
  columns_.resize(capacity, sizeof(uint64_t));
  values_.resize(capacity, size_);
  present_.resize(capacity, sizeof(bool));
  capacity_ = capacity;
}

void Overlay::reserve(int64_t insertions, int64_t removals) {
  if (count_ + insertions + removals > capacity_ && has_many_repeats()) update_index();
  const int64_t edits = count_ + insertions + removals;
  if (edits > capacity_) grow_log(edits);
  if (has_removals_ || removals > 0) grow_index(edits);  // only then does an edit look for an earlier one
}

int64_t Overlay::append(int64_t row, int64_t column) {
  if (count_ == capacity_ && has_many_repeats()) update_index();
  if (count_ == capacity_) grow_log(count_ + 1);
  ascends_ &= row > last_row_ || (row == last_row_ && column > columns_.as<int64_t>()[count_ - 1]);
  last_row_ = std::max(last_row_, row);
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
  removals_++;
  has_removals_ = true;
}

void Overlay::change(int64_t edit, const void* value) {
  bool& present = present_.as<bool>()[edit];
  gained_ += (value != nullptr) - present;
  removals_ -= (value != nullptr) - present;
  present = value != nullptr;
  has_removals_ |= !present;
  if (value) std::memcpy(values_.as<char>() + edit * size_, value, size_);
}

int64_t& Overlay::bucket_for(uint64_t row, uint64_t column) const {
  for (uint64_t at = first_bucket(row * kOther + column, bucket_count_);; at = (at + 1) & (bucket_count_ - 1)) {
    int64_t& bucket = buckets_.as<int64_t>()[at];
    if (!bucket || (rows_.as<uint64_t>()[bucket - 1] == row && columns_.as<uint64_t>()[bucket - 1] == column)) {
      return bucket;
    }
  }
}

int64_t& Overlay::newest_in_row(uint64_t row) const {
  for (uint64_t at = first_bucket(row, row_bucket_count_);; at = (at + 1) & (row_bucket_count_ - 1)) {
    int64_t& bucket = row_buckets_.as<int64_t>()[at];
    if (!bucket || rows_.as<uint64_t>()[bucket - 1] == row) return bucket;
  }
}

void Overlay::grow_index(int64_t edits) {
  if (!is_crowded(bucket_count_, edits)) return;
  buckets_ = Buffer::zeroed(buckets_for(edits), sizeof(int64_t));
  bucket_count_ = buckets_for(edits);
  for (int64_t edit = 0; edit < indexed_; edit++) {
    bucket_for(rows_.as<uint64_t>()[edit], columns_.as<uint64_t>()[edit]) = edit + 1;
  }
}

void Overlay::update_row_index() {
  if (is_crowded(row_bucket_count_, indexed_)) {
    older_in_row_.resize(buckets_for(indexed_) / 2, sizeof(int64_t));
    row_buckets_ = Buffer::zeroed(buckets_for(indexed_), sizeof(int64_t));
    row_bucket_count_ = buckets_for(indexed_);
    row_indexed_ = 0;
  }
  for (; row_indexed_ < indexed_; row_indexed_++) {
    int64_t& newest = newest_in_row(rows_.as<uint64_t>()[row_indexed_]);
    older_in_row_.as<int64_t>()[row_indexed_] = std::exchange(newest, row_indexed_ + 1);
  }
}

// An edit of a place that has one already is folded into that one.
void Overlay::update_index() {
  grow_index(count_);
  auto *rows = rows_.as<uint64_t>(), *columns = columns_.as<uint64_t>();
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
  if (row > last_row_) return -1;
  update_index();
  return bucket_for(row, column) - 1;
}

int64_t Overlay::entries_gained() {
  update_index();
  return gained_;
}

size_t Overlay::bytes() const {
  size_t bytes = sizeof(Overlay);
  for (const Buffer* array : {&rows_, &columns_, &values_, &present_, &buckets_, &row_buckets_, &older_in_row_}) {
    bytes += array->bytes();
  }
  return bytes;
}

// Asks for each cell, or follows each row's chain, or reads the whole log: whichever is shortest.
std::vector<int64_t> Overlay::edits_in(const Region& region) {
  constexpr int64_t kFewCells = 64;
  if (region.cells() == 0 || region.rows.lowest() > last_row_) return {};
  update_index();
  const auto *rows = rows_.as<int64_t>(), *columns = columns_.as<int64_t>();
  std::vector<int64_t> edits;
  int64_t visited = 0;
  if (region.cells() <= kFewCells || (region.rows.size() == 1 && !region.columns.is_range())) {
    for (; visited < region.cells(); visited++) {
      const int64_t width = region.columns.size();
      const int64_t edit = bucket_for(region.rows[visited / width], region.columns[visited % width]) - 1;
      if (edit >= 0) edits.push_back(edit);
    }
  } else if (region.rows.size() < count_) {
    update_row_index();
    for (int64_t k = 0; k < region.rows.size(); k++, visited++) {
      for (int64_t link = newest_in_row(region.rows[k]); link; link = older_in_row_.as<int64_t>()[link - 1]) {
        if (region.columns.find(columns[link - 1]) >= 0) edits.push_back(link - 1);
        visited++;
      }
    }
  } else {
    for (; visited < count_; visited++) {
      if (region.columns.find(columns[visited]) >= 0 && region.rows.find(rows[visited]) >= 0) edits.push_back(visited);
    }
  }
  visited_ += visited;
  count_touched(visited);
  return edits;
}

// A matrix of the edits' numbers. Of those in one place, the last counts.
Matrix Overlay::in_order(std::vector<int64_t> edits, const Matrix& matrix) const {
  const auto place = [&](int64_t edit) { return std::pair(rows_.as<int64_t>()[edit], columns_.as<int64_t>()[edit]); };
  std::sort(edits.begin(), edits.end(),
            [&](int64_t a, int64_t b) { return std::pair(place(a), a) < std::pair(place(b), b); });
  Appender numbers({.type = builtin_type(TypeCode::int64)}, matrix.rows, matrix.columns, std::ssize(edits));
  for (size_t k = 0; k < edits.size(); k++) {
    const auto [i, j] = place(edits[k]);
    if (k + 1 == edits.size() || place(edits[k + 1]) != place(edits[k])) numbers.add(i, j, &edits[k]);
  }
  return numbers.finish();
}

// While the matrix is iso, so are its edits.
Changes Overlay::changes_from(Matrix numbers, const Matrix& matrix) const {
  const int64_t count = numbers.entries;
  Changes changes{.entries = with_values(numbers, matrix)};
  if (count == 0) return changes;
  if (!matrix.iso) changes.entries.values = Buffer(count, size_);
  if (has_removals_) changes.present = Buffer(count, sizeof(bool));
  parallel_ranges(count, [&](int64_t first, int64_t last) {
    const int64_t* edits = numbers.values.as<int64_t>() + first;
    if (!matrix.iso) gather(changes.entries.value(first), values_.data(), edits, last - first, size_);
    if (has_removals_) gather(changes.present.as<bool>() + first, present_.data(), edits, last - first, sizeof(bool));
  });
  return changes;
}

Changes Overlay::changes_in(const Region& region, const Matrix& matrix) {
  std::vector<int64_t> edits = edits_in(region);
  return edits.empty() ? Changes{} : changes_from(in_order(std::move(edits), matrix), matrix);
}

bool Overlay::is_worth_merging(const Matrix& matrix) const {
  constexpr int64_t kVisitsPerMerge = 4, kLeastVisits = 4096;
  return visited_ > kLeastVisits + kVisitsPerMerge * (matrix.entries + count_);
}

bool Overlay::is_wasteful(const Matrix& matrix) const {
  constexpr int64_t kLeastRemovals = 8192, kItemsPerRemoval = 4;
  return removals_ > tolerated_removals_ &&
         removals_ > kLeastRemovals + (matrix.stored_rows + matrix.entries + count_) / kItemsPerRemoval;
}

Matrix Overlay::merged_with(const Matrix& matrix) const {
  constexpr int64_t kShortLog = 128;  // not worth the sorter's set-up
  if (count_ <= kShortLog) {
    std::vector<int64_t> edits(count_);
    std::iota(edits.begin(), edits.end(), 0);
    return splice(matrix, changes_from(in_order(std::move(edits), matrix), matrix));
  }
  const auto read = [&](int64_t first, int64_t, Batch& batch) {
    read_arrays(rows_.as<uint64_t>(), columns_.as<uint64_t>(), first, batch);
  };
  const auto sorted = [&](const Type* type, const void* values, bool iso) {
    return sort_entries({.type = type,
                         .rows = matrix.rows,
                         .columns = matrix.columns,
                         .count = count_,
                         .values = values,
                         .iso = iso,
                         .read = read},
                        [&](weft_task& task, const Repeats& repeats) { keep_last(task, repeats, type->size); });
  };
  if (matrix.entries == 0 && !has_removals_) {
    return sorted(matrix.type, matrix.iso ? matrix.values.data() : values_.data(), matrix.iso);
  }
  return splice(matrix,
                changes_from(sorted(builtin_type(TypeCode::int64), multiples(count_, 1, true).data(), false), matrix));
}

}  // namespace weft

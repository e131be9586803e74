// Edits to a sparse matrix, kept beside it until an operation needs the two merged.
//
// Edits are appended to a log. Two hash indices over the log, by place and by row, are each brought up to date only
// when somebody asks a question that needs it, so a run of insertions pays nothing for them.
#pragma once

#include <vector>

#include "storage/region.hpp"
#include "storage/splice.hpp"

namespace weft {

class Overlay {
 public:
  explicit Overlay(size_t value_size) : size_(value_size) {}

  // After this, so many more edits can be made with no allocation.
  void reserve(int64_t insertions, int64_t removals);
  // Records a new entry. Neither the matrix nor a recorded removal may be at its place.
  void insert(int64_t row, int64_t column, const void* value);
  // Records the removal of one of the matrix's own entries, for which find gave -1.
  void remove(int64_t row, int64_t column);
  // The edit at a place, or -1.
  int64_t find(int64_t row, int64_t column);
  // An edit's value, or null if it is a removal.
  const void* value(int64_t edit) const {
    return present_.as<bool>()[edit] ? values_.as<char>() + edit * size_ : nullptr;
  }
  // Replaces an edit. A null value makes it a removal.
  void change(int64_t edit, const void* value);

  bool has_removals() const { return has_removals_; }
  int64_t entries_gained();
  int64_t length() const { return count_; }  // of the log, with any repeats
  size_t bytes() const;

  // The edits within a region, in time that follows the region's cells or its rows' edits where those are few.
  Changes changes_in(const Region& region, const Matrix& matrix);
  // Whether those questions have by now cost more than merging would.
  bool is_worth_merging(const Matrix& matrix) const;
  // Whether so many of the edits are removals that merging would give back much memory.
  bool is_wasteful(const Matrix& matrix) const;
  // After a merge has failed: it is not wasteful again until it has many more.
  void put_off_merging() { tolerated_removals_ = removals_ + removals_ / 2; }
  Matrix merged_with(const Matrix& matrix) const;

 private:
  int64_t append(int64_t row, int64_t column);
  bool has_many_repeats() const;
  void grow_log(int64_t capacity);
  void grow_index(int64_t edits);
  void update_index();
  void update_row_index();
  int64_t& bucket_for(uint64_t row, uint64_t column) const;
  int64_t& newest_in_row(uint64_t row) const;
  std::vector<int64_t> edits_in(const Region& region);
  Matrix in_order(std::vector<int64_t> edits, const Matrix& matrix) const;
  Changes changes_from(Matrix numbers, const Matrix& matrix) const;

  size_t size_;
  Buffer rows_, columns_, values_, present_;  // the log
  int64_t count_ = 0, capacity_ = 0;
  int64_t removals_ = 0;  // of the matrix's own entries, and of earlier edits
  int64_t tolerated_removals_ = 0;
  bool has_removals_ = false;  // now, or at any time
  bool ascends_ = true;        // each edit's place is after the one before, so none repeats
  int64_t last_row_ = -1;      // no edit is in a later one, so appending rows needs no index

  Buffer buckets_;  // open addressing: an edit's number plus one, or 0
  int64_t bucket_count_ = 0;
  int64_t indexed_ = 0;  // edits before this one are in the index, and at distinct places
  int64_t gained_ = 0;   // by those edits

  Buffer row_buckets_;   // likewise, for the newest edit of each row
  Buffer older_in_row_;  // for each edit, the one before it in its row, plus one
  int64_t row_bucket_count_ = 0;
  int64_t row_indexed_ = 0;
  int64_t visited_ = 0;  // edits that changes_in has looked at
};

}  // namespace weft

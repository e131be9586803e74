// Single-entry edits to a sparse matrix, kept beside it until an operation needs the two merged.
//
// Edits are appended to a log. A hash index over the log is brought up to date only when somebody asks a question, so
// a run of insertions pays nothing for it.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

class Overlay {
 public:
  explicit Overlay(size_t value_size) : size_(value_size) {}

  // Appends an entry at a place where the matrix has none, and no removal is recorded.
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
  size_t bytes() const;
  Matrix merged_with(const Matrix& matrix) const;

 private:
  int64_t append(int64_t row, int64_t column);
  void update_index();
  int64_t& bucket_for(uint64_t row, uint64_t column) const;

  size_t size_;
  Buffer rows_, columns_, values_, present_;  // the log
  int64_t count_ = 0, capacity_ = 0;
  Buffer buckets_;  // open addressing: an edit's number plus one, or 0
  int64_t bucket_count_ = 0;
  int64_t indexed_ = 0;  // edits before this one are in the index, and at distinct places
  int64_t gained_ = 0;   // by those edits
  bool has_removals_ = false;
};

}  // namespace weft

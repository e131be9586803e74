// Reading a few columns of a matrix that is stored by row, for much less than transposing it.
#pragma once

#include "storage/index_list.hpp"
#include "storage/operand.hpp"

namespace weft {

// Says quickly that most indices are not in a list: a byte for each value of an index's low bits.
class IndexFilter {
 public:
  // For `count` indices, which are below `limit` and are then added one by one.
  IndexFilter(int64_t count, int64_t limit);
  void add(int64_t index) { table_[index & mask_] = 1; }
  uint8_t may_have(int64_t index) const { return table_[index & mask_]; }
  bool is_exact() const { return is_exact_; }

 private:
  int64_t mask_;
  bool is_exact_;
  Buffer room_;
  uint8_t* table_;
};

// A sparse matrix without its entries in other columns, by one scan of its indices. The list ascends.
Matrix entries_in_columns(const Matrix& a, const IndexList& columns);

// The columns in which a sparse matrix has entries, and its stored rows.
IndexList used_columns(const Matrix& a);
IndexList stored_rows(const Matrix& a);
// The transpose of a sparse matrix, but with its offsets alone.
Matrix column_offsets(const Matrix& a);

}  // namespace weft

// Builds a hypersparse matrix from entries that come in order, on one thread: for results that are small beside the
// matrix that they come from.
#pragma once

#include <cstring>

#include "kernels/rows.h"
#include "storage/matrix.hpp"

namespace weft {

class Appender {
 public:
  // For up to `most` entries of `like`'s type. If that is iso, they all have its value.
  Appender(const Matrix& like, int64_t rows, int64_t columns, int64_t most)
      : matrix_{.type = like.type,
                .rows = rows,
                .columns = columns,
                .wide = needs_wide(rows, columns, most),
                .iso = like.iso} {
    const int64_t most_rows = smaller(rows, most);
    matrix_.offsets = Buffer(most_rows + 2, matrix_.index_size());
    matrix_.hyper = Buffer(most_rows, matrix_.index_size());
    matrix_.indices = Buffer(most, matrix_.index_size());
    matrix_.values = like.iso ? like.values : Buffer(most, like.type->size);
    view_ = matrix_.view();
  }

  void add(int64_t row, int64_t column, const void* value) {
    if (row != row_) {
      set_index(view_.hyper, view_.wide, view_.stored_rows, row_ = row);
      set_index(view_.offsets, view_.wide, view_.stored_rows++, view_.entries);
    }
    if (!view_.iso) std::memcpy(view_.values + view_.entries * view_.size, value, view_.size);
    set_index(view_.indices, view_.wide, view_.entries++, column);
  }

  Matrix finish() {
    if (view_.entries == 0) return empty_matrix(matrix_.type, matrix_.rows, matrix_.columns);
    set_index(view_.offsets, view_.wide, view_.stored_rows, view_.entries);
    matrix_.stored_rows = view_.stored_rows;
    matrix_.entries = view_.entries;
    if (matrix_.rows == 1) {  // which is never hypersparse
      matrix_.form = Form::sparse;
      matrix_.hyper = {};
    }
    return std::move(matrix_);
  }

 private:
  Matrix matrix_;
  weft_matrix view_;
  int64_t row_ = -1;
};

}  // namespace weft

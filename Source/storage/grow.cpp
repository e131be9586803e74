// Enlarging an Object. Its entries stay where they are, and arrays that must be longer grow by half at a time, so a
// matrix that gains a row and a column for each new vertex pays O(1) for each. Pending edits stay pending.
#include <algorithm>
#include <cstring>

#include "kernels/rows.h"
#include "storage/convert.hpp"
#include "storage/object.hpp"
#include "storage/overlay.hpp"

namespace weft {
namespace {

void extend(Buffer& array, int64_t used, int64_t needed, size_t item_size, int arena) {
  array.make_writable(used * item_size, arena);
  if (array.bytes() / item_size < static_cast<size_t>(needed))
    array.resize(std::max(needed, used + used / 2), item_size);
}

// Each step leaves the same entries, so a failure loses nothing. The last cannot fail.
void add_cells(Matrix& matrix, int64_t cells, int arena) {
  if (!matrix.iso) extend(matrix.values, matrix.cells(), cells, matrix.type->size, arena);
  Buffer fresh = matrix.form == Form::full ? to_form(matrix, Form::bitmap).bitmap : Buffer();
  Buffer& bitmap = fresh ? fresh : matrix.bitmap;
  extend(bitmap, matrix.cells(), cells, 1, arena);
  fill_items(bitmap.as<char>() + matrix.cells(), cells - matrix.cells(), "", 1);
  if (fresh) matrix.bitmap = std::move(fresh);
  matrix.form = Form::bitmap;
}

void add_rows(Matrix& matrix, int64_t rows, int arena) {
  const size_t width = matrix.index_size();
  extend(matrix.offsets, matrix.rows + 1, rows + 1, width, arena);
  char* last = matrix.offsets.as<char>() + matrix.rows * width;
  fill_items(last + width, rows - matrix.rows, last, width);
}

}  // namespace

bool Object::grow(int64_t rows, int64_t columns) {
  if (rows < stored_height() || columns < stored_width()) return false;
  if (rows == stored_height() && columns == stored_width()) return true;
  settle_all_but_edits();
  if (matrix_.entries == 0 && !edits_) return false;

  if (matrix_.dense()) {
    const Matrix grown{.rows = rows, .columns = columns, .entries = matrix_.entries, .form = Form::bitmap};
    const bool cells_stay = columns == matrix_.columns || matrix_.rows == 1;
    if (!cells_stay || dense_form(grown, controls) != Form::bitmap) return false;
    add_cells(matrix_, grown.cells(), arenas.data);
    derived_.forget();
  } else {
    if (dense_form({.rows = rows, .columns = columns, .entries = matrix_.entries}, controls)) return false;
    derived_.forget_shape();
    const bool adds_rows = matrix_.form == Form::sparse && rows > matrix_.rows;
    if (adds_rows && becomes_hypersparse(rows, derived_.nonempty_rows(matrix_), controls)) {
      matrix_ = owned(drop_empty_rows(matrix_));
    }
    if (!matrix_.wide && needs_wide(rows, columns, 0)) matrix_ = owned(to_width(matrix_, true));
    if (adds_rows && matrix_.form == Form::sparse) add_rows(matrix_, rows, arenas.data);
  }
  if (matrix_.form != Form::hypersparse) matrix_.stored_rows = rows;
  (by_column_ ? columns_ : rows_) = matrix_.rows = rows;
  (by_column_ ? rows_ : columns_) = matrix_.columns = columns;
  return true;
}

}  // namespace weft

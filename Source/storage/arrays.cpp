#include "storage/arrays.hpp"

#include "base/error.hpp"
#include "storage/convert.hpp"
#include "storage/object.hpp"

namespace weft {

bool has_array(Form form, Array array) {
  switch (array) {
    case kOffsets:
    case kIndices: return form <= Form::sparse;
    case kHyper: return form == Form::hypersparse;
    case kBitmap: return form == Form::bitmap;
    default: return true;
  }
}

int64_t used_items(const Matrix& matrix, Array array) {
  if (!has_array(matrix.form, array)) return 0;
  switch (array) {
    case kOffsets: return matrix.stored_rows + 1;
    case kHyper: return matrix.stored_rows;
    case kValues: return matrix.iso ? 1 : matrix.slots();
    default: return matrix.slots();
  }
}

int64_t used_bytes(const Matrix& matrix, Array array) {
  const size_t size = array == kValues ? matrix.type->size : array == kBitmap ? 1 : matrix.index_size();
  return saturating_product(used_items(matrix, array), static_cast<int64_t>(size));
}

Matrix outline(const Type* type, uint64_t rows, uint64_t columns, Form form, bool by_column) {
  check_dimensions(rows, columns);
  Matrix matrix;
  matrix.type = type;
  matrix.rows = matrix.stored_rows = static_cast<int64_t>(by_column ? columns : rows);
  matrix.columns = static_cast<int64_t>(by_column ? rows : columns);
  matrix.form = form;
  if (form == Form::full) matrix.entries = matrix.cells();
  return matrix;
}

void set_stored_rows(Matrix& matrix, uint64_t count) {
  if (count > static_cast<uint64_t>(matrix.rows)) {
    fail(GrB_INVALID_VALUE, "the hyperlist has {} rows or columns, of only {}", count, matrix.rows);
  }
  matrix.stored_rows = static_cast<int64_t>(count);
}

void set_entries(Matrix& matrix, uint64_t count) {
  if (count > static_cast<uint64_t>(matrix.cells())) {
    fail(GrB_INVALID_VALUE, "{} entries do not fit in {} cells", count, matrix.cells());
  }
  matrix.entries = static_cast<int64_t>(count);
}

void require_room(const Matrix& matrix, Array array) {
  const int64_t needed = used_bytes(matrix, array);
  const size_t given = buffer_of(matrix, array).bytes();
  if (needed == INT64_MAX || given < static_cast<size_t>(needed)) {
    fail(GrB_INVALID_VALUE, "the {} array has {} bytes, but needs {}", kArrayNames[array], given, needed);
  }
}

int64_t offset_at(const Matrix& matrix, int64_t k) {
  return matrix.wide ? matrix.offsets.as<int64_t>()[k] : matrix.offsets.as<uint32_t>()[k];
}

void unify_width(Matrix& matrix, const PerArray<bool>& wide) {
  matrix.wide = !matrix.dense() && needs_wide(matrix.rows, matrix.columns, matrix.entries);
  for (const Array array : kIndexArrays) matrix.wide |= wide[array] && used_items(matrix, array) > 0;
  if (!matrix.wide) return;
  for (const Array array : kIndexArrays) {
    const int64_t count = used_items(matrix, array);
    if (count > 0) buffer_of(matrix, array) = to_width(buffer_of(matrix, array), count, wide[array], true);
  }
}

Matrix without_lone_hyperlist(Matrix matrix) {
  if (matrix.form != Form::hypersparse || matrix.rows > 1) return matrix;
  return to_form(std::move(matrix), Form::sparse);
}

}  // namespace weft

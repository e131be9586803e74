// Reading and changing single entries of an Object. None of this rebuilds the matrix: a bitmap changes in place, as
// does the value of an existing entry, and the rest goes to the overlay.
#include <cstring>

#include "storage/convert.hpp"
#include "storage/object.hpp"
#include "storage/overlay.hpp"

namespace weft {

bool Object::get(int64_t row, int64_t column, void* value, const Type* value_type) const {
  if (by_column_) std::swap(row, column);
  auto lock = lock_if_pending();
  if (jumbled_ || deferred_) {
    lock.unlock();
    settle();
  }
  const void* found = nullptr;
  if (const int64_t edit = edits_ ? edits_->find(row, column) : -1; edit >= 0) {
    found = edits_->value(edit);
  } else if (const int64_t slot = find_entry(matrix_, row, column); slot >= 0) {
    found = matrix_.value(slot);
  }
  if (found && value) cast_value(value, value_type, found, type_);
  return found != nullptr;
}

Overlay& Object::overlay() {
  if (!edits_) edits_ = std::make_unique<Overlay>(type_->size);
  pending_.store(true, std::memory_order_release);
  return *edits_;
}

bool Object::grow(int64_t rows, int64_t columns) {
  if (!edits_ || rows < matrix_.rows || columns < matrix_.columns) return false;
  // Its proper form is chosen again when the edits are merged.
  Matrix grown = rows > matrix_.rows && matrix_.form == Form::sparse ? drop_empty_rows(matrix_) : matrix_;
  if (needs_wide(rows, columns, 0)) grown = to_width(std::move(grown), true);
  matrix_ = std::move(grown);
  (by_column_ ? columns_ : rows_) = matrix_.rows = rows;
  (by_column_ ? rows_ : columns_) = matrix_.columns = columns;
  return true;
}

void Object::set(int64_t row, int64_t column, const void* value) {
  if (by_column_) std::swap(row, column);
  if (jumbled_ || deferred_) settle();
  const size_t size = type_->size;
  if (rows_ == 1 && columns_ == 1 && matrix_.form != Form::full) return commit(constant_matrix(type_, 1, 1, value));
  if (!edits_ && (matrix_.entries == 0 || (matrix_.iso && rows_ == 1 && columns_ == 1))) {
    make_iso(matrix_, type_, value);
  } else if (matrix_.iso && std::memcmp(matrix_.values.data(), value, size) != 0) {
    matrix_ = expand_iso(matrix_);
  }

  if (edits_ && edits_->has_removals()) {
    if (const int64_t edit = edits_->find(row, column); edit >= 0) return edits_->change(edit, value);
  }
  int64_t slot = find_entry(matrix_, row, column);
  if (slot < 0 && !matrix_.dense()) return overlay().insert(row, column, value);
  if (!matrix_.iso) matrix_.values.make_writable(matrix_.slots() * size);
  if (slot < 0) {
    slot = row * matrix_.columns + column;
    matrix_.bitmap.make_writable(matrix_.cells());
    matrix_.bitmap.as<int8_t>()[slot] = 1;
    matrix_.entries++;
  }
  if (!matrix_.iso) std::memcpy(matrix_.value(slot), value, size);
}

void Object::remove(int64_t row, int64_t column) {
  if (by_column_) std::swap(row, column);
  if (jumbled_ || deferred_) settle();
  if (const int64_t edit = edits_ ? edits_->find(row, column) : -1; edit >= 0) return edits_->change(edit, nullptr);
  if (find_entry(matrix_, row, column) < 0) return;
  if (matrix_.form == Form::full) {
    const bool stays_dense = (controls.forms & WEFT_BITMAP) || !(controls.forms & (WEFT_SPARSE | WEFT_HYPERSPARSE));
    matrix_ = to_form(matrix_, stays_dense ? Form::bitmap : Form::sparse);
  }
  if (!matrix_.dense()) return overlay().remove(row, column);
  matrix_.bitmap.make_writable(matrix_.cells());
  matrix_.bitmap.as<int8_t>()[row * matrix_.columns + column] = 0;
  matrix_.entries--;
}

}  // namespace weft

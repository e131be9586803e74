// Reading and changing a few entries of an Object. None of this rebuilds the matrix: a bitmap changes in place, as
// does the value of an existing entry, and the rest goes to the overlay.
#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/trace.hpp"
#include "kernels/rows.h"
#include "storage/convert.hpp"
#include "storage/object.hpp"
#include "storage/overlay.hpp"

namespace weft {
namespace {

// Calls visit(row, column, slot) for each entry of a sparse matrix.
template <class Visit>
void each_entry(const Matrix& matrix, const Visit& visit) {
  if (matrix.entries == 0) return;
  const weft_matrix a = matrix.view();
  for (int64_t k = 0; k < a.stored_rows; k++) {
    const row entries = stored_row(&a, k);
    for (int64_t p = entries.begin; p < entries.end; p++) visit(row_number(&a, k), column_at(&a, entries, p), p);
  }
}

}  // namespace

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

// The values are ready for this one: writable, or iso and equal to it. `slot` is its place in a sparse matrix_, if any.
void Object::write_entry(int64_t row, int64_t column, int64_t slot, const void* value) {
  const int64_t edit = edits_ && edits_->has_removals() ? edits_->find(row, column) : -1;
  if (edit >= 0) {
    edits_->change(edit, value);
  } else if (slot < 0) {
    overlay().insert(row, column, value);
  } else if (!matrix_.iso) {
    std::memcpy(matrix_.value(slot), value, type_->size);
  }
}

void Object::remove_entry(int64_t row, int64_t column) {
  const int64_t edit = edits_ ? edits_->find(row, column) : -1;
  if (edit >= 0) {
    edits_->change(edit, nullptr);
  } else if (find_entry(matrix_, row, column) >= 0) {
    overlay().remove(row, column);
  }
}

// A removal takes memory until it is merged. Waiting for a fixed share of them keeps the cost of each constant.
void Object::merge_if_wasteful() noexcept try {
  if (edits_ && edits_->is_wasteful(matrix_)) settle();
} catch (const std::exception&) {  // the edit itself has been made
  edits_->put_off_merging();
}

void Object::set(int64_t row, int64_t column, const void* value) {
  if (by_column_) std::swap(row, column);
  settle_all_but_edits();
  const size_t size = type_->size;
  if (rows_ == 1 && columns_ == 1 && matrix_.form != Form::full) return commit(constant_matrix(type_, 1, 1, value));
  derived_.forget_values();
  if (!edits_ && (matrix_.entries == 0 || (matrix_.iso && rows_ == 1 && columns_ == 1))) {
    make_iso(matrix_, type_, value);
  } else if (matrix_.iso && std::memcmp(matrix_.values.data(), value, size) != 0) {
    matrix_ = expand_iso(matrix_);
  }

  int64_t slot = find_entry(matrix_, row, column);
  if (!matrix_.iso && (slot >= 0 || matrix_.dense())) matrix_.values.make_writable(matrix_.slots() * size);
  if (slot < 0 && matrix_.dense()) {
    slot = row * matrix_.columns + column;
    matrix_.bitmap.make_writable(matrix_.cells());
    matrix_.bitmap.as<int8_t>()[slot] = 1;
    matrix_.entries++;
    derived_.forget();
  }
  write_entry(row, column, slot, value);
}

void Object::remove(int64_t row, int64_t column) {
  if (by_column_) std::swap(row, column);
  settle_all_but_edits();
  derived_.forget_values();
  if (matrix_.form == Form::full) {
    const bool stays_dense = (controls.forms & WEFT_BITMAP) || !(controls.forms & (WEFT_SPARSE | WEFT_HYPERSPARSE));
    matrix_ = to_form(matrix_, stays_dense ? Form::bitmap : Form::sparse);
    derived_.forget();
  }
  if (!matrix_.dense()) {
    remove_entry(row, column);
    return merge_if_wasteful();
  }
  if (find_entry(matrix_, row, column) < 0) return;
  matrix_.bitmap.make_writable(matrix_.cells());
  matrix_.bitmap.as<int8_t>()[row * matrix_.columns + column] = 0;
  matrix_.entries--;
  derived_.forget();
}

void Object::set_all(std::span<const Place> places, const char* values) {
  settle_all_but_edits();
  const size_t size = type_->size;
  const int64_t count = std::ssize(places);
  count_touched(count);
  derived_.forget_values();

  // After this, `set` has nothing to allocate.
  if (matrix_.iso && (std::memcmp(matrix_.value(0), values, size) != 0 || !all_equal(values, count, size))) {
    matrix_ = expand_iso(matrix_);
  }
  const auto is_stored = [&](Place place) {
    return (by_column_ ? find_entry(matrix_, place.column, place.row) : find_entry(matrix_, place.row, place.column)) >=
           0;
  };
  const int64_t found = matrix_.dense() ? count : std::count_if(places.begin(), places.end(), is_stored);
  if (found > 0 && !matrix_.iso) matrix_.values.make_writable(matrix_.slots() * size);
  if (matrix_.form == Form::bitmap) matrix_.bitmap.make_writable(matrix_.cells());
  if (found < count || edits_) overlay().reserve(count - found, 0);

  for (int64_t k = 0; k < count; k++) set(places[k].row, places[k].column, values + k * size);
  // A large bitmap stays until the next wait, since one more edit could need it back.
  constexpr int64_t kCheapCells = 1024;
  if (matrix_.form == Form::bitmap && matrix_.cells() <= kCheapCells && dense_form(matrix_, controls) == Form::full) {
    if_memory_allows([&] { matrix_ = to_form(matrix_, Form::full); });
  }
}

void Object::edit(const Matrix& removals, const Matrix& writes) {
  settle_all_but_edits();
  count_touched(removals.entries + writes.entries);
  derived_.forget_values();

  // All that can fail comes first, and changes no entry.
  const Buffer positions = locate(matrix_, writes, Misses::list);
  const auto* slots = positions.as<int64_t>();
  const int64_t found = std::count_if(slots, slots + writes.entries, [](int64_t slot) { return slot >= 0; });
  if (writes.entries > 0 && matrix_.iso) {
    const bool same = std::memcmp(matrix_.value(0), writes.value(0), type_->size) == 0 &&
                      (writes.iso || all_equal(writes.value(0), writes.entries, type_->size));
    if (!same) matrix_ = expand_iso(matrix_);
  }
  if (found > 0 && !matrix_.iso) matrix_.values.make_writable(matrix_.entries * type_->size);
  if (removals.entries > 0 || found < writes.entries || edits_)
    overlay().reserve(writes.entries - found, removals.entries);

  each_entry(removals, [&](int64_t i, int64_t j, int64_t) { remove_entry(i, j); });
  each_entry(writes, [&](int64_t i, int64_t j, int64_t p) { write_entry(i, j, slots[p], writes.value(p)); });
  merge_if_wasteful();
}

}  // namespace weft

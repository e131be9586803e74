#include "storage/object.hpp"

#include <cstring>

#include "base/allocator.hpp"
#include "base/error.hpp"
#include "base/trace.hpp"
#include "storage/convert.hpp"
#include "storage/overlay.hpp"

namespace weft {
namespace {

// Calls visit(array, bytes in use) for each array that a matrix has.
template <class M, class Visit>
void each_array(M& matrix, const Visit& visit) {
  const size_t width = matrix.index_size();
  if (matrix.offsets) visit(matrix.offsets, (matrix.stored_rows + 1) * width);
  if (matrix.hyper) visit(matrix.hyper, matrix.stored_rows * width);
  if (matrix.indices) visit(matrix.indices, matrix.entries * width);
  if (matrix.bitmap) visit(matrix.bitmap, matrix.cells());
  if (matrix.values) visit(matrix.values, (matrix.iso ? 1 : matrix.slots()) * matrix.type->size);
}

void own_arrays(Matrix& matrix, int arena) {
  each_array(matrix, [&](Buffer& array, size_t used) {
    if (array.lent() || array.arena() != arena) array.make_writable(used, arena);
  });
}

}  // namespace

Arenas default_arenas() { return {current_context().header_arena, current_context().data_arena}; }

Object::Object(const Type* type, int64_t rows, int64_t columns, Arenas where)
    : arenas(where),
      controls(default_controls(rows, columns)),
      type_(type),
      rows_(rows),
      columns_(columns),
      by_column_(columns == 1 || (rows != 1 && settings.by_column)),
      matrix_(by_column_ ? empty_matrix(type, columns, rows) : empty_matrix(type, rows, columns)) {
  if (matrix_.entries < matrix_.cells() && matrix_.rows > 1 && controls.hyper_switch < 0) {
    matrix_ = to_form(std::move(matrix_), Form::sparse);
  }
  matrix_.wide |= matrix_.stored_rows <= 1 && hints_wide(controls.widths);
}

// Volatile, or the compiler would drop a store to an object that is ending.
Object::~Object() { *const_cast<volatile Magic*>(&magic) = Magic::freed; }

ObjectPtr new_object(const Type* type, uint64_t rows, uint64_t columns, Arenas arenas) {
  check_dimensions(rows, columns);
  return ObjectPtr(
      create<Object>(arenas.header, type, static_cast<int64_t>(rows), static_cast<int64_t>(columns), arenas));
}

void check_dimensions(uint64_t rows, uint64_t columns) {
  if (rows > kMaxDimension || columns > kMaxDimension) {
    fail(GrB_INVALID_VALUE, "{}-by-{} is too large: a dimension may be at most 2^60", rows, columns);
  }
}

void FreeObject::operator()(Object* object) const noexcept { destroy(object->arenas.header, object); }

std::unique_lock<ObjectMutex> Object::lock_if_pending() const {
  return pending() ? std::unique_lock(mutex_) : std::unique_lock<ObjectMutex>();
}

int64_t Object::entries() const {
  if (const auto result = deferred()) return result->entries() >= 0 ? result->entries() : settled().entries;
  const auto lock = lock_if_pending();
  return matrix_.entries + (edits_ ? edits_->entries_gained() : 0);
}

int64_t Object::entries_at_most() const {
  if (const auto lock = lock_if_pending(); !deferred_) return matrix_.entries + (edits_ ? edits_->length() : 0);
  return entries();
}

std::shared_ptr<Deferred> Object::locked_deferred() const {
  const std::lock_guard lock(mutex_);
  return deferred_;
}

bool Object::finds_lent_array() const {
  const auto lock = lock_if_pending();
  return matrix_.borrows();
}

size_t Object::memory_usage() const {
  complete();
  const auto lock = lock_if_pending();
  size_t bytes = sizeof(Object) + derived_.bytes() + (edits_ ? edits_->bytes() : 0);
  each_array(matrix_, [&](const Buffer& array, size_t) {
    if (!array.lent() || settings.include_readonly_statistics) bytes += array.bytes();
  });
  return bytes;
}

Matrix Object::owned(Matrix matrix) const {
  own_arrays(matrix, arenas.data);
  return matrix;
}

Matrix Object::finished(Matrix matrix) const { return owned(conform(std::move(matrix), controls)); }

void Object::settle() const {
  const std::lock_guard lock(mutex_);
  if (!pending()) return;
  derived_.forget();
  if (deferred_) {
    matrix_ = finished(deferred_->compute());
    deferred_.reset();
    is_deferred_.store(false, std::memory_order_release);
  }
  if (jumbled_) {
    matrix_ = finished(sort_rows(matrix_));
    jumbled_ = false;
  }
  if (edits_) {
    trace_step("edits", "merge", "the whole matrix is needed");
    matrix_ = finished(edits_->merged_with(matrix_));
    edits_.reset();
  }
  pending_.store(false, std::memory_order_release);
}

Object::Unmerged Object::unmerged(const Region& region) const {
  if (const auto lock = lock_if_pending(); lock && edits_ && !edits_->is_worth_merging(matrix_)) {
    return {.matrix = matrix_, .edits = edits_->changes_in(region, matrix_)};
  }
  return {.matrix = settled()};
}

void Object::install(Matrix matrix, bool by_column, bool jumbled) noexcept {
  take(std::move(matrix), by_column);
  may_be_lent_ = true;
  jumbled_ = jumbled && !matrix_.dense();
  pending_.store(jumbled_, std::memory_order_release);
}

void Object::take(Matrix&& matrix, bool by_column) noexcept {
  type_ = matrix.type;
  rows_ = by_column ? matrix.columns : matrix.rows;
  columns_ = by_column ? matrix.rows : matrix.columns;
  by_column_ = by_column;
  jumbled_ = may_be_lent_ = false;
  matrix_ = std::move(matrix);
  edits_.reset();
  deferred_.reset();
  is_deferred_.store(false, std::memory_order_relaxed);
  derived_.forget();
  pending_.store(false, std::memory_order_release);
}

void Object::commit(Matrix&& matrix, bool by_column) {
  if (!is_conformed(matrix, controls)) matrix = conform(std::move(matrix), controls);
  own_arrays(matrix, arenas.data);
  take(std::move(matrix), by_column);
}

void Object::defer(std::shared_ptr<Deferred> result) noexcept {
  take(empty_matrix(type_, stored_height(), stored_width()), by_column_);
  deferred_ = std::move(result);
  is_deferred_.store(true, std::memory_order_relaxed);
  pending_.store(true, std::memory_order_release);
}

Matrix& Object::unsorted(bool& jumbled) {
  if (edits_ || deferred_) settle();  // an edited matrix is never jumbled
  derived_.forget();
  jumbled = jumbled_;
  return matrix_;
}

void Object::reconform() {
  // A failed conversion must leave the matrix whole, so it works on a (shallow) copy.
  Matrix matrix = conform(settled(), controls);
  if (!has_lent_arrays()) own_arrays(matrix, arenas.data);
  if (!same_pattern(matrix, matrix_) || matrix.wide != matrix_.wide) derived_.forget();
  matrix_ = std::move(matrix);
}

void Object::set_orientation(bool by_column) {
  if (by_column != by_column_) commit(oriented(operand(), by_column), by_column);
}

void Object::clear() { commit(empty_matrix(type_, stored_height(), stored_width())); }

}  // namespace weft

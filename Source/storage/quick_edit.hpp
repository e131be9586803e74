// Reading and overwriting one entry, inline. Programs do this in their inner loops.
#pragma once

#include <cstring>

#include "kernels/rows.h"
#include "storage/object.hpp"

namespace weft {

constexpr int64_t kNoSlot = -1, kSlotNotTried = -2;

// A dense matrix has a slot for every cell.
inline int64_t Object::quick_slot(uint64_t row, uint64_t column) const noexcept {
  if (row >= static_cast<uint64_t>(rows_) || column >= static_cast<uint64_t>(columns_) || pending())
    return kSlotNotTried;
  const Matrix& a = matrix_;
  const auto i = static_cast<int64_t>(by_column_ ? column : row), j = static_cast<int64_t>(by_column_ ? row : column);
  if (a.values.is_remote() || a.bitmap.is_remote()) return kSlotNotTried;
  if (a.dense()) return a.form == Form::full && a.iso ? 0 : i * a.columns + j;
  if (a.form != Form::sparse || a.entries == 0 || a.offsets.is_remote() || a.indices.is_remote()) return kSlotNotTried;
  const int64_t end = index_at(a.offsets.data(), a.wide, i + 1);
  const int64_t p = search(a.indices.data(), a.wide, index_at(a.offsets.data(), a.wide, i), end, j);
  return p < end && index_at(a.indices.data(), a.wide, p) == j ? p : kNoSlot;
}

template <size_t kSize>
Object::Quick Object::quick_get(uint64_t row, uint64_t column, void* value) const noexcept {
  const int64_t slot = quick_slot(row, column);
  if (slot == kSlotNotTried) return Quick::not_tried;
  if (slot == kNoSlot || (matrix_.form == Form::bitmap && !matrix_.bitmap.as<int8_t>()[slot])) return Quick::absent;
  std::memcpy(value, matrix_.values.as<char>() + (matrix_.iso ? 0 : slot * kSize), kSize);
  return Quick::found;
}

template <size_t kSize>
bool Object::quick_set(uint64_t row, uint64_t column, const void* value) noexcept {
  const int64_t slot = quick_slot(row, column);
  if (slot < 0 || matrix_.iso || matrix_.entries == 0 || may_be_lent_ || !matrix_.values.writable()) return false;
  if (matrix_.form == Form::bitmap && !matrix_.bitmap.as<int8_t>()[slot]) {
    if (!matrix_.bitmap.writable() || matrix_.cells() == 1) return false;
    derived_.forget();
    matrix_.bitmap.as<int8_t>()[slot] = 1;
    matrix_.entries++;
  }
  derived_.forget_values();
  std::memcpy(matrix_.values.as<char>() + slot * kSize, value, kSize);
  return true;
}

}  // namespace weft

// Transposing a matrix, by the method that suits its form and size.
#include <algorithm>
#include <array>
#include <cstring>

#include "base/gather.hpp"
#include "base/simd.hpp"
#include "base/trace.hpp"
#include "kernels/rows.h"
#include "storage/appender.hpp"
#include "storage/convert.hpp"
#include "storage/diagonal.hpp"
#include "storage/direct_transpose.hpp"
#include "storage/sorter.hpp"

namespace weft {
namespace {

void transpose_array(void* to, const void* from, int64_t rows, int64_t columns, size_t item_size) {
  // A thin matrix has long tiles, so that each still holds many cells.
  constexpr int64_t kSide = 32, kCells = kSide * kSide;
  const int64_t height = rows < kSide ? rows : columns < kSide ? kCells / columns : kSide, width = kCells / height;
  const int64_t across = divide_up(columns, width);
  const auto move_tiles = [&](int64_t first, int64_t last) {
    with_size(item_size, [&](auto size) {
      for (int64_t tile = first; tile < last; tile++) {
        const int64_t top = tile / across * height, left = tile % across * width;
        const int64_t bottom = std::min(top + height, rows), right = std::min(left + width, columns);
        const auto move = [=](int64_t i, int64_t j) {
          std::memcpy(static_cast<char*>(to) + (j * rows + i) * size,
                      static_cast<const char*>(from) + (i * columns + j) * size, size);
        };
        // The inner loop runs along the longer side.
        for (int64_t j = left; height >= width && j < right; j++) {
          for (int64_t i = top; i < bottom; i++) move(i, j);
        }
        for (int64_t i = top; height < width && i < bottom; i++) {
          for (int64_t j = left; j < right; j++) move(i, j);
        }
      }
    });
  };
  parallel_ranges(divide_up(rows, height) * across, move_tiles, kCells);
}

Matrix transpose_dense(const Matrix& matrix) {
  Matrix result = matrix;
  result.stored_rows = result.rows = matrix.columns;
  result.columns = matrix.rows;
  if (matrix.rows <= 1 || matrix.columns <= 1) return result;
  if (!matrix.iso) {
    result.values = Buffer(matrix.cells(), matrix.type->size);
    transpose_array(result.values.data(), matrix.values.data(), matrix.rows, matrix.columns, matrix.type->size);
  }
  if (matrix.form == Form::bitmap) {
    result.bitmap = Buffer(matrix.cells(), 1);
    transpose_array(result.bitmap.data(), matrix.bitmap.data(), matrix.rows, matrix.columns, 1);
  }
  return result;
}

// A row's indices are the hyperlist of the column that it becomes, and the reverse.
Matrix transpose_vector(const Matrix& matrix) {
  Matrix result = matrix.rows == 1 ? matrix : drop_empty_rows(matrix);
  std::swap(result.rows, result.columns);
  if (matrix.rows == 1) {
    result.form = Form::hypersparse;
    result.stored_rows = result.entries;
    result.hyper = std::exchange(result.indices, Buffer::zeroed(result.entries, result.index_size()));
    result.offsets = multiples(result.entries + 1, 1, result.wide);
  } else {
    result.form = Form::sparse;
    result.stored_rows = 1;
    result.indices = std::exchange(result.hyper, {});
    result.offsets = multiples(2, result.entries, result.wide);
  }
  return result;
}

// Too few entries to be worth the sorter's set-up.
Matrix transpose_few(const Matrix& matrix) {
  struct Entry {
    int64_t column, slot, row;
    auto operator<=>(const Entry&) const = default;
  };
  std::array<Entry, kShortRun> entries;
  const weft_matrix a = matrix.view();
  count_touched(matrix.entries);
  for (int64_t p = 0, k = 0; p < matrix.entries; p++) {
    k = gallop(a.offsets, a.wide, k, a.stored_rows, p + 1) - 1;
    entries[p] = {.column = index_at(a.indices, a.wide, p), .slot = p, .row = row_number(&a, k)};
  }
  std::sort(entries.begin(), entries.begin() + matrix.entries);
  Appender result(matrix, matrix.columns, matrix.rows, matrix.entries);
  for (int64_t p = 0; p < matrix.entries; p++) {
    result.add(entries[p].column, entries[p].row, matrix.value(entries[p].slot));
  }
  return result.finish();
}

}  // namespace

Matrix transpose(const Matrix& matrix) {
  if (matrix.dense()) return transpose_dense(matrix);
  if (matrix.entries == 0) return empty_matrix(matrix.type, matrix.columns, matrix.rows);
  if (matrix.rows == 1 || matrix.columns == 1) return transpose_vector(matrix);
  if (is_diagonal(matrix)) return matrix;
  if (matrix.entries <= kShortRun) return transpose_few(matrix);
  if (auto result = transpose_directly(matrix)) return std::move(*result);
  const weft_matrix a = matrix.view();
  const auto read = [&](int64_t first, int64_t count, Batch& batch) {
    if (batch.rows_only) {
      with_index_type(
          a.wide, [&]<class Index>(Index) { std::copy_n(matrix.indices.as<Index>() + first, count, batch.row_room); });
      return read_arrays(batch.row_room, nullptr, 0, batch);
    }
    read_entries(a, first, count, batch);
    std::swap(batch.rows, batch.columns);
  };
  return sort_entries({.type = matrix.type,
                       .rows = a.columns,
                       .columns = a.rows,
                       .count = matrix.entries,
                       .values = a.values,
                       .iso = a.iso,
                       .columns_ascend = true,
                       .read = read},
                      &no_repeats);
}

}  // namespace weft

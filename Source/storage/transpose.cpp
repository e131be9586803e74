// Reordering a matrix's own entries: transposing it, and sorting jumbled rows.
#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/gather.hpp"
#include "kernels/rows.h"
#include "storage/convert.hpp"
#include "storage/direct_transpose.hpp"
#include "storage/sorter.hpp"

namespace weft {
namespace {

void transpose_array(void* to, const void* from, int64_t rows, int64_t columns, size_t item_size) {
  constexpr int64_t kTile = 32;
  const int64_t across = divide_up(columns, kTile);
  const auto move_tiles = [&](int64_t first, int64_t last) {
    with_size(item_size, [&](auto size) {
      for (int64_t tile = first; tile < last; tile++) {
        const int64_t top = tile / across * kTile, left = tile % across * kTile;
        const int64_t bottom = std::min(top + kTile, rows), right = std::min(left + kTile, columns);
        for (int64_t j = left; j < right; j++) {
          for (int64_t i = top; i < bottom; i++) {
            std::memcpy(static_cast<char*>(to) + (j * rows + i) * size,
                        static_cast<const char*>(from) + (i * columns + j) * size, size);
          }
        }
      }
    });
  };
  parallel_ranges(divide_up(rows, kTile) * across, move_tiles, kTile * kTile);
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

}  // namespace

Matrix transpose(const Matrix& matrix) {
  if (matrix.dense()) return transpose_dense(matrix);
  if (matrix.entries == 0) return empty_matrix(matrix.type, matrix.columns, matrix.rows);
  if (matrix.rows == 1 || matrix.columns == 1) return transpose_vector(matrix);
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
  return sort_entries({matrix.type, a.columns, a.rows, matrix.entries, a.values, a.iso, true, read}, &no_repeats);
}

Matrix sort_rows(Matrix matrix) {
  if (matrix.dense() || matrix.entries == 0) return matrix;
  weft_matrix a = matrix.view();
  a.form = WEFT_SPARSE;  // number the rows as they are stored
  const auto read = [&](int64_t first, int64_t count, Batch& batch) { read_entries(a, first, count, batch); };
  // Rows keep their lengths, so only the indices and values are new.
  Matrix sorted = sort_entries({matrix.type, a.stored_rows, a.columns, matrix.entries, a.values, a.iso, false, read},
                               [](weft_task&, const Repeats& repeats) {
                                 fail(GrB_INVALID_OBJECT, "a jumbled vector repeats index {}", repeats.column);
                               });
  matrix.indices = to_width(sorted.indices, sorted.entries, sorted.wide, matrix.wide);
  matrix.values = std::move(sorted.values);
  return matrix;
}

}  // namespace weft

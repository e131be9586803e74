// Reordering a matrix's own entries: transposing it, and sorting jumbled rows.
#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/gather.hpp"
#include "kernels/rows.h"
#include "storage/convert.hpp"
#include "storage/sorter.hpp"

namespace weft {
namespace {

// The stored row and the column of the entries [first, first + count) of a sparse matrix.
void read_positions(const weft_matrix& a, int64_t first, int64_t count, uint64_t* rows, uint64_t* columns) {
  with_index_type(a.wide, [&]<class Index>(Index) {
    const auto* offsets = static_cast<const Index*>(a.offsets);
    std::copy_n(static_cast<const Index*>(a.indices) + first, count, columns);
    // Mark where each row starts, then spread the marks: short rows cost no mispredicted branch.
    std::fill_n(rows, count, 0);
    int64_t k = search(a.offsets, a.wide, 0, a.stored_rows, first + 1) - 1;
    rows[0] = k;
    for (k++; static_cast<int64_t>(offsets[k]) < first + count; k++) rows[offsets[k] - first] = k;
    uint64_t current = 0;
    for (int64_t p = 0; p < count; p++) rows[p] = current = std::max(current, rows[p]);
  });
}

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
  const weft_matrix a = matrix.view();
  const auto read = [&](int64_t first, int64_t count, Batch& batch) {
    read_positions(a, first, count, batch.column_room, batch.row_room);
    for (int64_t p = 0; a.form == WEFT_HYPERSPARSE && p < count; p++) {
      batch.column_room[p] = row_number(&a, static_cast<int64_t>(batch.column_room[p]));
    }
    read_arrays(batch.row_room, batch.column_room, 0, batch);
  };
  return sort_entries({matrix.type, a.columns, a.rows, matrix.entries, a.values, a.iso, true, read},
                      [](weft_task&, const Repeats&) {});
}

Matrix sort_rows(Matrix matrix) {
  if (matrix.dense() || matrix.entries == 0) return matrix;
  const weft_matrix a = matrix.view();
  const auto read = [&](int64_t first, int64_t count, Batch& batch) {
    read_positions(a, first, count, batch.row_room, batch.column_room);
    read_arrays(batch.row_room, batch.column_room, 0, batch);
  };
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

#include "storage/matrix.hpp"

#include <atomic>
#include <cstring>
#include <tuple>

#include "kernels/rows.h"

namespace weft {

Matrix empty_matrix(const Type* type, int64_t rows, int64_t columns) {
  return {.type = type,
          .rows = rows,
          .columns = columns,
          .stored_rows = rows <= 1 ? rows : 0,
          .form = rows <= 1 ? Form::sparse : Form::hypersparse,
          .wide = needs_wide(rows, columns, 0),
          .offsets = Buffer::zero_offsets()};
}

Matrix dense_matrix(const Type* type, int64_t rows, int64_t columns, Form form, bool iso) {
  Matrix matrix{.type = type, .rows = rows, .columns = columns, .stored_rows = rows, .form = form, .iso = iso};
  matrix.values = Buffer(iso ? 1 : matrix.cells(), type->size);
  if (form == Form::bitmap) {
    matrix.bitmap = Buffer::zeroed(matrix.cells(), 1);
  } else {
    matrix.entries = matrix.cells();
  }
  return matrix;
}

Matrix constant_matrix(const Type* type, int64_t rows, int64_t columns, const void* value) {
  Matrix matrix = dense_matrix(type, rows, columns, Form::full, true);
  std::memcpy(matrix.values.data(), value, type->size);
  return matrix;
}

void make_iso(Matrix& matrix, const Type* type, const void* value) {
  Buffer values(1, type->size);
  std::memcpy(values.data(), value, type->size);
  matrix.values = std::move(values);
  matrix.type = type;
  matrix.iso = true;
}

bool same_pattern(const Matrix& a, const Matrix& b) {
  const auto parts = [](const Matrix& m) {
    return std::tuple(m.form, m.rows, m.columns, m.stored_rows, m.offsets.identity(), m.hyper.identity(),
                      m.indices.identity(), m.bitmap.identity());
  };
  return parts(a) == parts(b);
}

Matrix flattened(const Matrix& matrix) {
  return {.type = matrix.type,
          .rows = 1,
          .columns = matrix.slots(),
          .stored_rows = 1,
          .entries = matrix.entries,
          .form = matrix.form == Form::bitmap ? Form::bitmap : Form::full,
          .iso = matrix.iso,
          .bitmap = matrix.bitmap,
          .values = matrix.values};
}

Matrix with_values(Matrix pattern, Matrix values) {
  pattern.type = values.type;
  pattern.iso = values.iso;
  pattern.values = std::move(values.values);
  return pattern;
}

Buffer multiples(int64_t count, int64_t step, bool wide) {
  Buffer array(count, wide ? sizeof(int64_t) : sizeof(uint32_t));
  parallel_ranges(count, [&](int64_t first, int64_t last) {
    for (int64_t k = first; k < last; k++) set_index(array.data(), wide, k, k * step);
  });
  return array;
}

int64_t find_entry(const Matrix& matrix, int64_t row, int64_t column) {
  if (matrix.entries == 0) return -1;
  // The slot number of a huge iso matrix could overflow, and any slot will do.
  if (matrix.form == Form::full && matrix.iso) return 0;
  const weft_matrix a = matrix.view();
  const struct row found = find_row(&a, row);
  if (matrix.dense()) return is_present(&a, found.base + column) ? found.base + column : -1;
  const int64_t p = search(a.indices, a.wide, found.begin, found.end, column);
  return p < found.end && column_at(&a, found, p) == column ? p : -1;
}

int64_t count_nonempty_rows(const Matrix& matrix) {
  if (matrix.entries == 0) return 0;
  if (matrix.form == Form::full) return matrix.rows;
  const auto count_bitmap = [&](int64_t first, int64_t last) {
    int64_t count = 0;
    for (int64_t i = first; i < last; i++) {
      count += std::memchr(matrix.bitmap.as<char>() + i * matrix.columns, 1, matrix.columns) != nullptr;
    }
    return count;
  };
  if (matrix.dense()) return parallel_sum(matrix.rows, count_bitmap);
  return parallel_sum(matrix.stored_rows, [&](int64_t first, int64_t last) {
    return with_index_type(matrix.wide, [&]<class Index>(Index) {
      const Index* offsets = matrix.offsets.as<Index>();
      int64_t count = 0;
      for (int64_t k = first; k < last; k++) count += offsets[k] != offsets[k + 1];
      return count;
    });
  });
}

// By OR, which unlike a maximum vectorises on the baseline CPU.
RowLengths row_lengths(const Matrix& matrix) {
  if (matrix.form == Form::full) return {matrix.columns == 0, matrix.columns};
  std::atomic<int64_t> empty = 0, bound = 0;
  parallel_ranges(matrix.stored_rows, [&](int64_t first, int64_t last) {
    with_index_type(matrix.wide, [&]<class Index>(Index) {
      const Index* offsets = matrix.offsets.as<Index>();
      Index any_empty = 0, lengths = 0;
      for (int64_t k = first; k < last; k++) {
        any_empty |= offsets[k + 1] == offsets[k];
        lengths |= offsets[k + 1] - offsets[k];
      }
      empty |= any_empty;
      bound |= lengths;
    });
  });
  return {empty != 0, bound};
}

}  // namespace weft

#include "storage/matrix.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <tuple>

#include "kernels/rows.h"

namespace weft {
namespace {

// How many items are compared before all are. That settles most cases.
constexpr int64_t kQuickLook = 64;

bool equal_indices(const Buffer& a, const Buffer& b, int64_t count, size_t width) {
  if (count == 0 || a.identity() == b.identity()) return true;
  const auto differ = [&](int64_t first, int64_t last) -> int64_t {
    return std::memcmp(a.as<char>() + first * width, b.as<char>() + first * width, (last - first) * width) != 0;
  };
  return !differ(0, std::min(count, kQuickLook)) && !parallel_sum(count, differ);
}

}  // namespace

Matrix empty_matrix(const Type* type, int64_t rows, int64_t columns) {
  return {.type = type,
          .rows = rows,
          .columns = columns,
          .stored_rows = rows <= 1 ? rows : 0,
          .form = rows <= 1 ? Form::sparse : Form::hypersparse,
          .wide = needs_wide(rows, columns, 0),
          .offsets = Buffer::constant_zeros()};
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

bool equal_patterns(const Matrix& a, const Matrix& b) {
  if (a.entries != b.entries || a.form != b.form) return false;
  if (a.dense()) return same_pattern(a, b);
  const size_t width = a.index_size();
  return a.wide == b.wide && a.stored_rows == b.stored_rows && equal_indices(a.indices, b.indices, a.entries, width) &&
         equal_indices(a.offsets, b.offsets, a.stored_rows, width) &&
         (a.form == Form::sparse || equal_indices(a.hyper, b.hyper, a.stored_rows, width));
}

Matrix pattern_of(Matrix matrix) {
  matrix.type = builtin_type(TypeCode::boolean);
  matrix.iso = true;
  matrix.values = Buffer::constant_zeros();
  return matrix;
}

Matrix full_pattern(int64_t rows, int64_t columns) {
  return pattern_of({.rows = rows,
                     .columns = columns,
                     .stored_rows = rows,
                     .entries = saturating_product(rows, columns),
                     .form = Form::full});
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
int64_t row_bound(const Matrix& matrix) {
  if (matrix.dense()) return matrix.columns;
  std::atomic<int64_t> bound = 0;
  parallel_ranges(matrix.stored_rows, [&](int64_t first, int64_t last) {
    with_index_type(matrix.wide, [&]<class Index>(Index) {
      const Index* offsets = matrix.offsets.as<Index>();
      Index lengths = 0;
      for (int64_t k = first; k < last; k++) lengths |= offsets[k + 1] - offsets[k];
      bound |= lengths;
    });
  });
  return bound;
}

}  // namespace weft

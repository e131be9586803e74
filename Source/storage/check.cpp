// The invariants of storage/matrix.hpp, checked in an order that never reads outside an array.
#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "kernels/rows.h"
#include "storage/matrix.hpp"

namespace weft {
namespace {

void check_size(const Buffer& array, int64_t count, size_t size, const char* name) {
  if (count < 0 || static_cast<size_t>(count) > array.bytes() / size) {
    fail(GrB_INVALID_OBJECT, "the {} array has {} bytes, too few for {} items of {}", name, array.bytes(), count, size);
  }
}

void check_bitmap(const Matrix& matrix) {
  check_size(matrix.bitmap, matrix.cells(), 1, "bitmap");
  const int64_t entries = parallel_sum(matrix.cells(), [&](int64_t first, int64_t last) {
    int64_t count = 0;
    uint8_t seen = 0;
    for (int64_t p = first; p < last; p++) {
      count += matrix.bitmap.as<uint8_t>()[p];
      seen |= matrix.bitmap.as<uint8_t>()[p];
    }
    if (seen > 1) fail(GrB_INVALID_OBJECT, "the bitmap holds a byte that is neither 0 nor 1");
    return count;
  });
  if (entries != matrix.entries) fail(GrB_INVALID_OBJECT, "the bitmap has {} entries, not {}", entries, matrix.entries);
}

void check_row(const weft_matrix& a, int64_t k, bool jumbled) {
  const row entries = stored_row(&a, k);
  bool ascending = true;
  for (int64_t p = entries.begin, previous = -1; p < entries.end; p++) {
    const int64_t j = column_at(&a, entries, p);
    if (j < 0 || j >= a.columns) fail(GrB_INVALID_OBJECT, "entry {} has index {}, outside [0, {})", p, j, a.columns);
    ascending = ascending && j > previous;
    previous = j;
  }
  if (ascending) return;
  if (!jumbled) fail(GrB_INDEX_OUT_OF_BOUNDS, "the indices of vector {} do not ascend", row_number(&a, k));
  std::vector<int64_t> columns;
  for (int64_t p = entries.begin; p < entries.end; p++) columns.push_back(column_at(&a, entries, p));
  std::sort(columns.begin(), columns.end());
  const auto repeat = std::adjacent_find(columns.begin(), columns.end());
  if (repeat != columns.end()) fail(GrB_INDEX_OUT_OF_BOUNDS, "vector {} repeats index {}", row_number(&a, k), *repeat);
}

void check_sparse(const Matrix& matrix, bool jumbled) {
  if (!matrix.wide && needs_wide(matrix.rows, matrix.columns, matrix.entries)) {
    fail(GrB_INVALID_OBJECT, "32-bit indices are too narrow for this matrix");
  }
  check_size(matrix.offsets, matrix.stored_rows + 1, matrix.index_size(), "offsets");
  check_size(matrix.indices, matrix.entries, matrix.index_size(), "indices");
  if (matrix.form == Form::hypersparse) check_size(matrix.hyper, matrix.stored_rows, matrix.index_size(), "hyperlist");
  const weft_matrix a = matrix.view();
  if (row_start(&a, 0) != 0 || row_start(&a, a.stored_rows) != matrix.entries) {
    fail(GrB_INVALID_OBJECT, "the offsets run from {} to {}, not from 0 to {}", row_start(&a, 0),
         row_start(&a, a.stored_rows), matrix.entries);
  }
  const auto check_rows = [&](int64_t first, int64_t last) {
    for (int64_t k = first; k < last; k++) {
      const row entries = stored_row(&a, k);
      if (entries.begin < 0 || entries.begin > entries.end || entries.end > matrix.entries) {
        fail(GrB_INVALID_OBJECT, "the offsets do not ascend at position {}", k);
      }
      const int64_t i = row_number(&a, k);
      if (i < 0 || i >= a.rows || (k > 0 && i <= row_number(&a, k - 1))) {
        fail(GrB_INVALID_OBJECT, "the hyperlist is out of order or out of range at position {}", k);
      }
      check_row(a, k, jumbled);
    }
  };
  parallel_ranges(a.stored_rows, check_rows, 1 + matrix.entries / (a.stored_rows + 1));
}

}  // namespace

void check_invariants(const Matrix& matrix, bool jumbled) {
  if (std::min(matrix.rows, matrix.columns) < 0 || std::max(matrix.rows, matrix.columns) > kMaxDimension) {
    fail(GrB_INVALID_OBJECT, "the dimensions {} and {} are not within [0, 2^60]", matrix.rows, matrix.columns);
  }
  const int64_t fewest = matrix.form == Form::hypersparse ? 0 : matrix.rows;
  if (matrix.stored_rows < fewest || matrix.stored_rows > matrix.rows) {
    fail(GrB_INVALID_OBJECT, "{} of {} vectors are stored", matrix.stored_rows, matrix.rows);
  }
  if (matrix.entries < (matrix.form == Form::full ? matrix.cells() : 0) || matrix.entries > matrix.cells()) {
    fail(GrB_INVALID_OBJECT, "{} entries do not suit {} cells", matrix.entries, matrix.cells());
  }
  const int64_t values = matrix.iso ? std::min<int64_t>(matrix.entries, 1) : matrix.slots();
  check_size(matrix.values, values, matrix.type->size, "values");
  if (matrix.form == Form::bitmap) check_bitmap(matrix);
  if (!matrix.dense()) check_sparse(matrix, jumbled);
}

}  // namespace weft

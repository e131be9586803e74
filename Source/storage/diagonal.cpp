#include "storage/diagonal.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "kernels/rows.h"

namespace weft {
namespace {

// Whether any of [0, count) is found. A quick look at the start settles most cases.
bool finds_any(int64_t count, FunctionRef<int64_t(int64_t first, int64_t last)> finds, int64_t weight = 1) {
  constexpr int64_t kQuickLook = 64;
  return finds(0, std::min(count, kQuickLook)) || parallel_sum(count, finds, weight);
}

}  // namespace

bool is_diagonal(const Matrix& matrix) {
  const int64_t n = matrix.rows, entries = matrix.entries;
  if (matrix.dense() || matrix.columns != n || matrix.stored_rows != n) return false;
  if (entries == 0 || entries > n || entries < n - entries) return false;
  return !finds_any(entries, [&](int64_t first, int64_t last) -> int64_t {
    return with_index_type(matrix.wide, [&]<class Index>(Index) {
      const Index *offsets = matrix.offsets.as<Index>(), *indices = matrix.indices.as<Index>();
      Index strays = 0;
      for (auto p = static_cast<Index>(first); entries == n && p < last; p++)
        strays |= (offsets[p] ^ p) | (indices[p] ^ p);
      // Each entry must be the only one in the row that its column names.
      for (auto p = static_cast<Index>(first); entries < n && p < last; p++) {
        strays |= (offsets[indices[p]] ^ p) | (offsets[indices[p] + 1] ^ (p + 1));
      }
      return strays != 0;
    });
  });
}

Matrix diagonal_as_row(const Matrix& matrix) {
  if (matrix.entries == matrix.rows) return flattened(matrix);
  Matrix row = matrix;
  row.form = Form::sparse;
  row.stored_rows = row.rows = 1;
  row.hyper = {};
  row.offsets = multiples(2, row.entries, row.wide);
  return row;
}

bool meets_diagonal(const Matrix& matrix, int64_t k) {
  constexpr int64_t kWorkPerRow = 4;
  const auto search_rows = [&](int64_t first, int64_t last) -> int64_t {
    const weft_matrix a = matrix.view();
    for (int64_t r = first; r < last; r++) {
      const row entries = stored_row(&a, r);
      const int64_t j = row_number(&a, r) + k, p = search(a.indices, a.wide, entries.begin, entries.end, j);
      if (p < entries.end && index_at(a.indices, a.wide, p) == j) return 1;
    }
    return 0;
  };
  return finds_any(matrix.stored_rows, search_rows, kWorkPerRow);
}

}  // namespace weft

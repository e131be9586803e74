// Large operands that are quick to build, and whose products are easy to work out by hand.
#pragma once

#include "support/entries.hpp"

namespace test {

struct Tuples {
  std::vector<GrB_Index> rows, columns;
  std::vector<double> values;

  void add(GrB_Index row, GrB_Index column, double value) {
    rows.push_back(row);
    columns.push_back(column);
    values.push_back(value);
  }

  bool operator==(const Tuples&) const = default;

  MatrixEntries entries() const {
    MatrixEntries all;
    for (size_t k = 0; k < values.size(); k++) all.emplace_hint(all.end(), std::pair(rows[k], columns[k]), values[k]);
    return all;
  }

  Matrix matrix(GrB_Index height, GrB_Index width, int sparsity = GxB_AUTO_SPARSITY) const {
    Matrix a = matrix_of(GrB_FP64, height, width);
    OK(GrB_Matrix_set_INT32(a, sparsity, GxB_SPARSITY_CONTROL));
    OK(GrB_Matrix_build_FP64(a, rows.data(), columns.data(), values.data(), values.size(), GrB_PLUS_FP64));
    OK(GrB_Matrix_wait(a, GrB_MATERIALIZE));
    return a;
  }

  Vector vector(GrB_Index size, int sparsity = GxB_AUTO_SPARSITY) const {
    Vector v = vector_of(GrB_FP64, size);
    OK(GrB_Vector_set_INT32(v, sparsity, GxB_SPARSITY_CONTROL));
    OK(GrB_Vector_build_FP64(v, rows.data(), values.data(), values.size(), GrB_PLUS_FP64));
    OK(GrB_Vector_wait(v, GrB_MATERIALIZE));
    return v;
  }
};

// Each of n rows has `values` side by side, from `first` columns right of the diagonal. They wrap round.
inline Tuples band(GrB_Index n, GrB_Index first, const std::vector<double>& values) {
  Tuples tuples;
  for (GrB_Index i = 0; i < n; i++) {
    for (size_t k = 0; k < values.size(); k++) tuples.add(i, (i + first + k) % n, values[k]);
  }
  return tuples;
}

// A column that has 1 at even indices and 2 at odd ones, but only at multiples of `step`.
inline Tuples alternating(GrB_Index n, GrB_Index step = 1) {
  Tuples tuples;
  for (GrB_Index i = 0; i < n; i += step) tuples.add(i, 0, i % 2 ? 2 : 1);
  return tuples;
}

}  // namespace test

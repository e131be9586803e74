// Random graphs with small whole weights, so that sums are exact in any order.
#pragma once

#include <cmath>
#include <random>

#include "support/bands.hpp"

namespace test {

// Rows are drawn evenly. With a `skew` above 1, a few scattered columns get most of the entries.
inline Tuples random_graph(GrB_Index rows, GrB_Index columns, size_t entries, double skew = 1, uint64_t seed = 1) {
  std::mt19937_64 random(seed);
  std::uniform_real_distribution<double> unit;
  Tuples tuples;
  for (size_t k = 0; k < entries; k++) {
    const auto rank = static_cast<GrB_Index>(std::pow(unit(random), skew) * static_cast<double>(columns));
    const GrB_Index row = random() % rows;
    tuples.add(row, rank * 1000003 % columns, static_cast<double>(1 + random() % 4));
  }
  return tuples;
}

inline Tuples with_mirror_images(Tuples tuples) {
  for (size_t k = 0, count = tuples.values.size(); k < count; k++) {
    tuples.add(tuples.columns[k], tuples.rows[k], tuples.values[k]);
  }
  return tuples;
}

// The entries as they are stored, which is quicker than a map for a large matrix.
inline Tuples tuples_of(GrB_Matrix a) {
  GrB_Index count = count_of(a);
  Tuples tuples{std::vector<GrB_Index>(count), std::vector<GrB_Index>(count), std::vector<double>(count)};
  OK(GrB_Matrix_extractTuples_FP64(tuples.rows.data(), tuples.columns.data(), tuples.values.data(), &count, a));
  return tuples;
}

// A * U by the definition, over plus and times.
inline VectorEntries product_of(const Tuples& a, const VectorEntries& u) {
  VectorEntries sums;
  for (size_t k = 0; k < a.values.size(); k++) {
    if (const auto factor = u.find(a.columns[k]); factor != u.end()) sums[a.rows[k]] += a.values[k] * factor->second;
  }
  return sums;
}

inline Tuples transposed(Tuples tuples) {
  std::swap(tuples.rows, tuples.columns);
  return tuples;
}

}  // namespace test

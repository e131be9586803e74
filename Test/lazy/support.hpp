// Operands that are large enough to be deferred, and what can be seen of fusion from outside.
#pragma once

#include <cmath>
#include <string>

#include "model/random.hpp"
#include "support/entries.hpp"
#include "support/kernels.hpp"
#include "support/trace.hpp"

namespace test {

constexpr GrB_Index kLength = 1500;

// Makes a vector of kLength a large operand, of many tasks.
class LargeCalls {
 public:
  explicit LargeCalls(int threads = 2) : tasks_(threads) { OK(GxB_Global_Option_set_FP64(GxB_CHUNK, 256)); }

 private:
  SmallTasks tasks_;
};

// Values whose sums round, so that any change of order shows.
inline Vector random_vector(model::Random& random, GrB_Type type = GrB_FP64) {
  std::vector<double> values(kLength);
  for (double& value : values) value = type == GrB_BOOL ? random.percent(50) : 8 * random.fraction() - 3;
  return full_vector_of(type, values);
}

inline Matrix random_matrix(model::Random& random, GrB_Index n, int fewest, int most, GrB_Type type = GrB_FP64) {
  std::vector<GrB_Index> rows, columns;
  std::vector<double> values;
  for (GrB_Index i = 0; i < n; i++) {
    for (int64_t k = random.between(fewest, most); k > 0; k--) {
      rows.push_back(i);
      columns.push_back(random.below(n));
      values.push_back(8 * random.fraction() - 3);
    }
  }
  Matrix a = matrix_of(type, n, n);
  OK(GrB_Matrix_build_FP64(a, rows.data(), columns.data(), values.data(), values.size(), GrB_FIRST_FP64));
  return a;
}

// Everything that a user can see of an object. NaNs count as equal.
inline std::string snapshot(GrB_Matrix a) {
  std::string bytes = std::to_string(property(a, GxB_SPARSITY_STATUS)) + std::to_string(property(a, GxB_ISO));
  GrB_Index count = count_of(a);
  std::vector<GrB_Index> places(2 * count + 1);
  std::vector<double> values(count + 1);
  OK(GrB_Matrix_extractTuples_FP64(places.data(), places.data() + count, values.data(), &count, a));
  for (double& value : values) value = std::isnan(value) ? NAN : value;
  bytes.append(reinterpret_cast<const char*>(places.data()), 2 * count * sizeof(GrB_Index));
  return bytes.append(reinterpret_cast<const char*>(values.data()), count * sizeof(double));
}

inline double sum_of(GrB_Matrix a, GrB_Monoid monoid = GrB_PLUS_MONOID_FP64) {
  double sum = 0;
  OK(GrB_Matrix_reduce_FP64(&sum, nullptr, monoid, a, nullptr));
  return sum;
}

inline bool is_deferred(GrB_Matrix a) { return property(a, GxB_WILL_WAIT) != 0; }

inline uint64_t all_launches() { return generic_launches() + specialised_launches(); }

}  // namespace test

// The fixture of the tests that play a host. Each has the library to itself, from init to finalize.
#pragma once

#include <gtest/gtest.h>
#include <weft.h>

#include "host/meter.hpp"
#include "support/entries.hpp"
#include "support/settings.hpp"

namespace test {

constexpr long kMebibyte = 1 << 20;

class Host : public testing::Test {
 protected:
  Host() { OK(init_metered()); }
  ~Host() override {
    on_malloc = on_free = nullptr;
    refuses_malloc = nullptr;
    GrB_finalize();
    EXPECT_EQ(allocator_bytes(), 0);
  }
};

// 2, 1, 1, ..., with a value for each entry.
inline Vector ones(GrB_Index length) {
  Vector v = vector_of(GrB_FP64, length);
  OK(GrB_Vector_assign_FP64(v, nullptr, nullptr, 1, GrB_ALL, length, nullptr));
  OK(GrB_Vector_setElement_FP64(v, 2, 0));
  return v;
}

// A(k, k) = k, as edits that are still pending.
inline Matrix edited_diagonal(GrB_Index size) {
  Matrix a = matrix_of(GrB_FP64, size, size);
  for (GrB_Index k = size; k-- > 0;) OK(GrB_Matrix_setElement_FP64(a, static_cast<double>(k), k, k));
  OK(GrB_Matrix_wait(a, GrB_COMPLETE));
  return a;
}

// -u, deferred if it is long.
inline Vector negated(GrB_Vector u, GrB_Type type = GrB_FP64) {
  GrB_Index length = 0;
  OK(GrB_Vector_size(&length, u));
  Vector w = vector_of(type, length);
  OK(GrB_Vector_apply(w, nullptr, nullptr, GrB_AINV_FP64, u, nullptr));
  return w;
}

inline double sum_of(GrB_Matrix a) {
  double sum = 0;
  OK(GrB_Matrix_reduce_FP64(&sum, nullptr, GrB_PLUS_MONOID_FP64, a, nullptr));
  return sum;
}

// A vector times a wide matrix, which leaves scratch arrays with the library.
inline void multiply_widely(GrB_Index width) {
  const Matrix a = matrix_of(GrB_FP64, 2000, width);
  const Vector w = vector_of(GrB_FP64, width);
  for (GrB_Index k = 0; k < 2000; k++) OK(GrB_Matrix_setElement_FP64(a, static_cast<double>(k), k, k * 37 % width));
  OK(GrB_vxm(w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, ones(2000), a, nullptr));
}

}  // namespace test

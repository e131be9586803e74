// Inputs whose size or skew puts them beyond the random tests. A method that cost more than the entries involved would
// never finish these, or would run out of memory.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/entries.hpp"

namespace test {
namespace {

Matrix ones(uint64_t rows, uint64_t columns) {
  Matrix a = matrix_of(GrB_FP64, rows, columns);
  OK(GrB_Matrix_assign_FP64(a, nullptr, nullptr, 1, GrB_ALL, rows, GrB_ALL, columns, nullptr));
  return a;
}

TEST(Sort, KeepsEveryEntryOfALongVectorWithNaN) {
  constexpr uint64_t kSize = 100000;
  std::vector<double> values(kSize), places(kSize);
  for (uint64_t k = 0; k < kSize; k++) values[k] = k % 97 == 0 ? NAN : static_cast<double>(k * 7919 % 10007);
  const Vector permutation = vector_of(GrB_INT64, kSize);
  OK(GxB_Vector_sort(nullptr, permutation, GrB_LT_FP64, full_vector_of(GrB_FP64, values), nullptr));
  std::vector<double> found = values_of(permutation);
  std::sort(found.begin(), found.end());
  std::iota(places.begin(), places.end(), 0);
  EXPECT_TRUE(found == places);
}

TEST(Multiply, WalksASparseVectorAndNotTheDenseMatrix) {
  constexpr uint64_t kColumns = uint64_t{1} << 50;
  const Vector w = vector_of(GrB_FP64, 3), u = vector_of(GrB_FP64, kColumns, {{5, 2}, {kColumns - 1, 4}});
  OK(GrB_mxv(w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, ones(3, kColumns), u, nullptr));
  EXPECT_EQ(values_of(w), (std::vector<double>{6, 6, 6}));
}

TEST(Multiply, DoesNotListAHugeDenseFactor) {
  constexpr uint64_t kSize = uint64_t{1} << 30;
  const Matrix b = matrix_of(GrB_FP64, kSize, kSize, {{{4, 7}, 2}, {{90, 7}, 3}, {{90, 8}, 5}});
  const Matrix c = matrix_of(GrB_FP64, kSize, kSize), mask = matrix_of(GrB_BOOL, kSize, kSize, {{{1000, 7}, 1}});
  OK(GrB_mxm(c, mask, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, ones(kSize, kSize), b, nullptr));
  EXPECT_EQ(entries_of(c), (MatrixEntries{{{1000, 7}, 5}}));

  constexpr uint64_t kLong = uint64_t{1} << 50;
  const Matrix d = matrix_of(GrB_FP64, 2, 3), e = matrix_of(GrB_FP64, 3, kLong, {{{1, 9}, 2}, {{1, kLong - 1}, 3}});
  OK(GrB_mxm(d, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, ones(2, kLong), e, GrB_DESC_T1));
  EXPECT_EQ(entries_of(d), (MatrixEntries{{{0, 1}, 5}, {{1, 1}, 5}}));
}

int fills_seen = 0;
void divide(void* z, const void* x, const void* y) {
  fills_seen += *static_cast<const double*>(y) == -1;
  *static_cast<double*>(z) = *static_cast<const double*>(x) / *static_cast<const double*>(y);
}

TEST(Union, ShowsAUsersOperatorAFillOnlyWhereAnEntryIsMissing) {
  BinaryOp op;
  Scalar fill;
  OK(GrB_BinaryOp_new(op.out(), divide, GrB_FP64, GrB_FP64, GrB_FP64));
  OK(GrB_Scalar_new(fill.out(), GrB_FP64));
  OK(GrB_Scalar_setElement_FP64(fill, -1));
  const Vector u = vector_of(GrB_FP64, 4, {{0, 8}, {1, 6}, {2, 5}}), v = vector_of(GrB_FP64, 4, {{0, 2}, {1, 3}});
  const Vector w = vector_of(GrB_FP64, 4);
  fills_seen = 0;
  OK(GxB_Vector_eWiseUnion(w, nullptr, nullptr, op, u, fill, v, fill, nullptr));
  EXPECT_EQ(entries_of(w), (VectorEntries{{0, 4}, {1, 2}, {2, -5}}));
  EXPECT_EQ(fills_seen, 1);
}

TEST(Extract, TakesOneColumnManyTimesBesideAFullOne) {
  constexpr uint64_t kSize = 20000, kCopies = 2000000;
  MatrixEntries entries = {{{3, 0}, 7}};
  for (uint64_t i = 0; i < kSize; i++) entries[{i, 1}] = 2;
  std::vector<GrB_Index> columns(kCopies, 0);
  columns.push_back(1);
  const Matrix c = matrix_of(GrB_FP64, kSize, columns.size());
  OK(GrB_Matrix_extract(c, nullptr, nullptr, matrix_of(GrB_FP64, kSize, kSize, entries), GrB_ALL, kSize, columns.data(),
                        columns.size(), nullptr));
  double sum = 0;
  OK(GrB_Matrix_reduce_FP64(&sum, nullptr, GrB_PLUS_MONOID_FP64, c, nullptr));
  EXPECT_EQ(count_of(c), kCopies + kSize);
  EXPECT_EQ(sum, 7 * kCopies + 2 * kSize);
}

TEST(Resize, GrowsWithoutMergingPendingEdits) {
  const Matrix a = matrix_of(GrB_FP64, 2, 50, {{{0, 0}, 1}, {{1, 1}, 1}});
  MatrixEntries expected = entries_of(a);
  for (uint64_t size = 50; size < uint64_t{1} << 40; size *= 3) {
    OK(GrB_Matrix_setElement_FP64(a, 2, 1, size / 4));
    OK(GrB_Matrix_resize(a, size, size));
    EXPECT_EQ(property(a, GxB_WILL_WAIT), 1);
    OK(GrB_Matrix_setElement_FP64(a, 3, size - 1, size - 1));
    expected[{1, size / 4}] = 2;
    expected[{size - 1, size - 1}] = 3;
  }
  EXPECT_EQ(entries_of(a), expected);
}

}  // namespace
}  // namespace test

// Inputs whose size or skew puts them beyond the random tests. A method that cost more than the entries involved would
// never finish these, or would run out of memory.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "support/entries.hpp"
#include "support/settings.hpp"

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

TEST(Multiply, WalksASparseVectorEvenIfTheFirstTermEndsASum) {
  constexpr uint64_t kColumns = uint64_t{1} << 40, kEntries = 20000;
  VectorEntries last;
  for (uint64_t k = 1; k <= kEntries; k++) last[kColumns - k] = 2;
  const Vector w = vector_of(GrB_FP64, 3);
  OK(GrB_mxv(w, nullptr, nullptr, GxB_ANY_PAIR_FP64, ones(3, kColumns), vector_of(GrB_FP64, kColumns, last), nullptr));
  EXPECT_EQ(values_of(w), (std::vector<double>{1, 1, 1}));
}

// Such a matrix has more cells than a slot number can count. A call may refuse it, but must lose no entry.
TEST(Saturated, CallsOnOverTwoToThe63CellsAreRightOrRefused) {
  constexpr uint64_t kSide = uint64_t{1} << 40, kWidest = uint64_t{1} << 60;
  const auto expect_count = [](GrB_Info info, const Matrix& c, uint64_t count) {
    EXPECT_TRUE(info == GrB_OUT_OF_MEMORY || (info == GrB_SUCCESS && count_of(c) == count))
        << info << " " << count_of(c);
  };
  MatrixEntries places;
  for (uint64_t k = 1; k <= 64; k++) places[{k * (kSide / 32) - 1 - k * k * k * 99991, k}] = 1;
  const Matrix mask = matrix_of(GrB_BOOL, 2 * kSide, kSide, places), product = matrix_of(GrB_FP64, 2 * kSide, kSide);
  const Matrix factor = matrix_of(GrB_FP64, 2, 1, {{{0, 0}, 2}, {{1, 0}, 3}});
  for (GrB_BinaryOp op : {GrB_TIMES_FP64, GrB_ONEB_FP64}) {
    expect_count(GrB_Matrix_kronecker_BinaryOp(product, mask, nullptr, op, ones(kSide, kSide), factor, nullptr),
                 product, 64);
  }

  const Matrix part = matrix_of(GrB_FP64, 9, kWidest);
  expect_count(GrB_Matrix_select_INT64(part, nullptr, nullptr, GrB_COLGT, ones(9, kWidest), kWidest - 3, nullptr), part,
               18);

  const Matrix both = matrix_of(GrB_FP64, kSide, 2 * kSide), left = ones(kSide, kSide);
  for (const MatrixEntries& entries : {MatrixEntries{}, MatrixEntries{{{0, 0}, 1}}}) {
    const Matrix right = matrix_of(GrB_FP64, kSide, kSide, entries);
    const GrB_Matrix tiles[] = {left, right};
    EXPECT_EQ(GxB_Matrix_concat(both, tiles, 1, 2, nullptr), GrB_OUT_OF_MEMORY);
  }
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

// The indices end where a page that cannot be read begins.
TEST(Slices, OfTwoRowsStayWithinTheLonger) {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  auto* pages = static_cast<char*>(mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(pages + page, page, PROT_NONE), 0);
  constexpr uint32_t kIndices[] = {10, 20, 30, 40};
  void* indices = std::memcpy(pages + page - sizeof kIndices, kIndices, sizeof kIndices);
  const Vector u = vector_of(GrB_FP64, 1000, {{10, 1}, {20, 2}, {30, 3}, {40, 4}}), w = vector_of(GrB_FP64, 1000);
  GxB_Container container = nullptr;
  OK(GxB_Container_new(&container));
  OK(GxB_unload_Vector_into_Container(u, container, nullptr));
  OK(GxB_Vector_load(container->i, &indices, GrB_UINT32, 4, sizeof kIndices, GxB_IS_READONLY, nullptr));
  OK(GxB_load_Vector_from_Container(u, container, nullptr));
  OK(GxB_Container_free(&container));

  const SmallTasks small_tasks(2);
  OK(GrB_Vector_eWiseAdd_BinaryOp(w, nullptr, nullptr, GrB_PLUS_FP64, u,
                                  vector_of(GrB_FP64, 1000, {{5, 1}, {20, 5}, {50, 6}}), nullptr));
  EXPECT_EQ(entries_of(w), (VectorEntries{{5, 1}, {10, 1}, {20, 7}, {30, 3}, {40, 4}, {50, 6}}));
  munmap(pages, 2 * page);
}

// Large enough to be written past the cache, through arrays that do not start on a cache line.
TEST(Build, AndTransposeKeepEveryEntryOfALargeMatrix) {
  constexpr uint64_t kSize = 40009, kCount = 2'200'000, kStep = 1'000'000'007;
  std::vector<GrB_Index> rows(kCount), columns(kCount);
  std::vector<double> values(kCount);
  for (uint64_t k = 0; k < kCount; k++) {
    const uint64_t cell = k * kStep % (kSize * kSize * 4);
    rows[k] = cell / (2 * kSize);
    columns[k] = cell % (2 * kSize);
    values[k] = static_cast<double>(cell);
  }
  const Matrix a = matrix_of(GrB_FP64, 2 * kSize, 2 * kSize), t = matrix_of(GrB_FP64, 2 * kSize, 2 * kSize);
  OK(GrB_Matrix_build_FP64(a, rows.data(), columns.data(), values.data(), kCount, nullptr));
  OK(GrB_transpose(t, nullptr, nullptr, a, nullptr));
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  GrB_Index count = kCount;
  OK(GrB_Matrix_extractTuples_FP64(columns.data(), rows.data(), values.data(), &count, t));
  ASSERT_EQ(count, kCount);
  for (uint64_t k = 0; k < kCount; k++) ASSERT_EQ(values[k], static_cast<double>(rows[k] * 2 * kSize + columns[k]));
  EXPECT_EQ(std::accumulate(values.begin(), values.end(), 0.0), sum);
}

TEST(Transpose, OfABandIsRightOnAnyNumberOfThreads) {
  constexpr uint64_t kSize = 9000;
  MatrixEntries band, expected;
  for (uint64_t i = 0; i < kSize; i++) {
    for (const uint64_t j : {i / 2 * 2, i + 7, i + 300}) {
      if (i % 50 != 0 && j < kSize) expected[{j, i}] = band[{i, j}] = static_cast<double>(i * kSize + j);
    }
  }
  const Matrix a = matrix_of(GrB_FP64, kSize, kSize, band), t = matrix_of(GrB_FP64, kSize, kSize);
  for (const int threads : {1, 2, 7, 64}) {
    const SmallTasks small_tasks(threads);
    OK(GrB_transpose(t, nullptr, nullptr, a, nullptr));
    EXPECT_TRUE(entries_of(t) == expected) << threads << " threads";
  }
}

}  // namespace
}  // namespace test

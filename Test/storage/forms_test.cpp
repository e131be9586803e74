// Clients print an object's form, orientation and iso flag, so the rules that choose them are part of the interface.
#include <gtest/gtest.h>

#include "support/entries.hpp"

namespace test {
namespace {

constexpr uint64_t kHuge = GxB_INDEX_MAX;

int form(GrB_Matrix a) { return property(a, GxB_SPARSITY_STATUS); }
int orientation(GrB_Matrix a) { return property(a, GrB_STORAGE_ORIENTATION_HINT); }

// Distinct values in the first `count` cells, counting down the columns, so that as many rows as possible have one.
MatrixEntries first_cells(uint64_t rows, uint64_t count) {
  MatrixEntries entries;
  for (uint64_t k = 0; k < count; k++) entries[{k % rows, k / rows}] = static_cast<double>(k);
  return entries;
}

void keep_first_cells(GrB_Matrix a, uint64_t rows, uint64_t count) {
  for (uint64_t k = count_of(a); k > count; k--) OK(GrB_Matrix_removeElement(a, (k - 1) % rows, (k - 1) / rows));
  OK(GrB_Matrix_set_INT32(a, GxB_AUTO_SPARSITY, GxB_SPARSITY_CONTROL));  // makes it choose again
}

TEST(NewMatrix, IsByRowUnlessItHasOneColumn) {
  EXPECT_EQ(orientation(matrix_of(GrB_FP64, 5, 5)), GrB_ROWMAJOR);
  EXPECT_EQ(orientation(matrix_of(GrB_FP64, 1, 5)), GrB_ROWMAJOR);
  EXPECT_EQ(orientation(matrix_of(GrB_FP64, 5, 1)), GrB_COLMAJOR);
  EXPECT_EQ(orientation(matrix_of(GrB_FP64, 1, 1)), GrB_COLMAJOR);
}

TEST(NewMatrix, IsHypersparseUnlessItHasOneLine) {
  EXPECT_EQ(form(matrix_of(GrB_FP64, 5, 5)), GxB_HYPERSPARSE);
  EXPECT_EQ(form(matrix_of(GrB_FP64, 1, 5)), GxB_SPARSE);
  EXPECT_EQ(property(vector_of(GrB_FP64, kHuge), GxB_SPARSITY_STATUS), GxB_SPARSE);
}

TEST(Form, IsFullWhenEveryEntryIsPresent) { EXPECT_EQ(form(matrix_of(GrB_FP64, 3, 4, first_cells(3, 12))), GxB_FULL); }

TEST(Form, TurnsBitmapAboveADensityThatDependsOnTheSmallerDimension) {
  constexpr uint64_t kColumns = 100;
  for (const auto& [rows, percent] :
       {std::pair{1, 4}, {2, 5}, {4, 6}, {8, 8}, {16, 10}, {32, 20}, {64, 30}, {65, 40}}) {
    const uint64_t threshold = rows * percent;
    EXPECT_EQ(form(matrix_of(GrB_FP64, rows, kColumns, first_cells(rows, threshold - 1))), GxB_SPARSE) << rows;
    EXPECT_EQ(form(matrix_of(GrB_FP64, rows, kColumns, first_cells(rows, threshold + 1))), GxB_BITMAP) << rows;
  }
}

TEST(Form, StaysBitmapDownToHalfThatDensity) {
  const Matrix a = matrix_of(GrB_FP64, 100, 100, first_cells(100, 4500));
  keep_first_cells(a, 100, 2001);
  EXPECT_EQ(form(a), GxB_BITMAP);
  keep_first_cells(a, 100, 1999);
  EXPECT_EQ(form(a), GxB_SPARSE);
}

TEST(Form, IsHypersparseUpToAnEighthOfTheRowsAndAgainAtASixteenth) {
  EXPECT_EQ(form(matrix_of(GrB_FP64, 160, 160, first_cells(160, 20))), GxB_HYPERSPARSE);
  const Matrix a = matrix_of(GrB_FP64, 160, 160, first_cells(160, 21));
  EXPECT_EQ(form(a), GxB_SPARSE);
  keep_first_cells(a, 160, 11);
  EXPECT_EQ(form(a), GxB_SPARSE);
  keep_first_cells(a, 160, 10);
  EXPECT_EQ(form(a), GxB_HYPERSPARSE);
}

TEST(SparsityControl, AppliesAtOnceAndKeepsTheEntries) {
  const Matrix a = matrix_of(GrB_FP64, 4, 4, first_cells(4, 7));
  for (const auto& [control, expected] : {std::pair{GxB_HYPERSPARSE, GxB_HYPERSPARSE},
                                          {GxB_FULL, GxB_BITMAP},
                                          {GxB_SPARSE, GxB_SPARSE},
                                          {0, GxB_BITMAP}}) {
    OK(GrB_Matrix_set_INT32(a, control, GxB_SPARSITY_CONTROL));
    EXPECT_EQ(form(a), expected) << control;
    EXPECT_EQ(entries_of(a), first_cells(4, 7));
  }
}

TEST(SparsityControl, NeverMakesAVectorHypersparse) {
  const Vector v = full_vector_of(GrB_FP64, {1, 2});
  OK(GrB_Vector_set_INT32(v, GxB_HYPERSPARSE, GxB_SPARSITY_CONTROL));
  EXPECT_EQ(property(v, GxB_SPARSITY_STATUS), GxB_SPARSE);
}

TEST(Iso, IsDetectedByBuild) {
  const uint64_t indices[] = {0, 4, 2};
  for (const double last : {5, 6}) {
    const double values[] = {5, 5, last};
    const Vector v = vector_of(GrB_FP64, 9);
    OK(GrB_Vector_build_FP64(v, indices, values, 3, nullptr));
    EXPECT_EQ(property(v, GxB_ISO), last == 5);
  }
}

TEST(Iso, LastsUntilADifferentValueIsSet) {
  const Matrix a = matrix_of(GrB_FP64, 9, 9, {{{0, 0}, 5}, {{3, 3}, 5}});
  EXPECT_TRUE(property(a, GxB_ISO));
  OK(GrB_Matrix_setElement_FP64(a, 6, 1, 1));
  OK(GrB_Matrix_wait(a, GrB_MATERIALIZE));
  EXPECT_FALSE(property(a, GxB_ISO));
  EXPECT_EQ(entries_of(a), (MatrixEntries{{{0, 0}, 5}, {{1, 1}, 6}, {{3, 3}, 5}}));
}

TEST(Iso, ComesFromOneAndFromAnyPair) {
  const Matrix a = matrix_of(GrB_FP64, 4, 4, first_cells(4, 7)), ones = matrix_of(GrB_FP64, 4, 4),
               product = matrix_of(GrB_FP64, 4, 4);
  OK(GrB_Matrix_apply(ones, nullptr, nullptr, GxB_ONE_FP64, a, nullptr));
  OK(GrB_mxm(product, nullptr, nullptr, GxB_ANY_PAIR_FP64, a, a, nullptr));
  EXPECT_FALSE(property(a, GxB_ISO));
  EXPECT_TRUE(property(ones, GxB_ISO));
  EXPECT_TRUE(property(product, GxB_ISO));
}

TEST(HugeIsoFull, AMatrixIsSmallAndItsCountSaturates) {
  const Matrix a = matrix_of(GrB_FP64, kHuge, kHuge), corner = matrix_of(GrB_FP64, 1, 2);
  OK(GrB_Matrix_assign_FP64(a, nullptr, nullptr, 3, GrB_ALL, kHuge, GrB_ALL, kHuge, nullptr));
  size_t bytes = 0;
  OK(GxB_Matrix_memoryUsage(&bytes, a));
  EXPECT_LT(bytes, 1000);
  EXPECT_EQ(form(a), GxB_FULL);
  EXPECT_EQ(count_of(a), INT64_MAX);
  const uint64_t ends[] = {kHuge - 1, 0};
  OK(GrB_Matrix_extract(corner, nullptr, nullptr, a, ends, 1, ends, 2, nullptr));
  EXPECT_EQ(entries_of(corner), (MatrixEntries{{{0, 0}, 3}, {{0, 1}, 3}}));
}

TEST(HugeIsoFull, AVectorIsMappedCombinedAndReducedAtOnce) {
  const Vector v = vector_of(GrB_INT64, kHuge);
  OK(GrB_Vector_assign_INT64(v, nullptr, nullptr, -1, GrB_ALL, kHuge, nullptr));
  OK(GrB_Vector_apply(v, nullptr, nullptr, GrB_ABS_INT64, v, nullptr));
  OK(GrB_Vector_eWiseAdd_BinaryOp(v, nullptr, nullptr, GrB_PLUS_INT64, v, v, nullptr));
  int64_t sum = 0;
  OK(GrB_Vector_reduce_INT64(&sum, nullptr, GrB_PLUS_MONOID_INT64, v, nullptr));
  EXPECT_EQ(sum, 2 * kHuge);
}

TEST(HugeIsoFull, AResultThatCannotFitIsOutOfMemory) {
  constexpr uint64_t kSize = uint64_t{1} << 55;
  const Vector v = vector_of(GrB_FP64, kSize), w = vector_of(GrB_FP64, kSize);
  OK(GrB_Vector_assign_FP64(v, nullptr, nullptr, 1, GrB_ALL, kSize, nullptr));
  EXPECT_EQ(GrB_Vector_eWiseAdd_BinaryOp(w, nullptr, nullptr, GrB_PLUS_FP64, v, vector_of(GrB_FP64, kSize, {{0, 2}}),
                                         nullptr),
            GrB_OUT_OF_MEMORY);
}

TEST(Dimensions, EndAtTwoToTheSixty) {
  Matrix a;
  EXPECT_EQ(GrB_Matrix_new(a.out(), GrB_FP64, kHuge + 1, 1), GrB_INVALID_VALUE);
}

}  // namespace
}  // namespace test

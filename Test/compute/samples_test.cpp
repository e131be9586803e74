// Cases on which GraphBLAS implementations have gone wrong, and behaviour that clients rely on beyond the standard.
#include <gtest/gtest.h>

#include <cmath>

#include "support/entries.hpp"

namespace test {
namespace {

using Values = std::vector<double>;

double reduced(GrB_Monoid monoid, const Values& values) {
  double result = -1;
  OK(GrB_Vector_reduce_FP64(&result, nullptr, monoid, full_vector_of(GrB_FP64, values), nullptr));
  return result;
}

Values divided(GrB_Type type, GrB_BinaryOp divide, const Values& x, const Values& y) {
  const Vector w = vector_of(type, x.size());
  OK(GrB_Vector_eWiseMult_BinaryOp(w, nullptr, nullptr, divide, full_vector_of(type, x), full_vector_of(type, y),
                                   nullptr));
  return values_of(w);
}

TEST(Build, RefusesAPositionalOperatorForDuplicates) {
  const GrB_Index index = 1;
  const int64_t value = 1;
  EXPECT_EQ(GrB_Vector_build_INT64(vector_of(GrB_INT64, 4), &index, &value, 1, GxB_FIRSTI_INT64), GrB_DOMAIN_MISMATCH);
}

TEST(Sort, LeavesThePermutationWhenBothOutputsAreOne) {
  const Vector w = vector_of(GrB_INT64, 3);
  OK(GxB_Vector_sort(w, w, GrB_LT_INT64, full_vector_of(GrB_INT64, {30, 10, 20}), nullptr));
  EXPECT_EQ(values_of(w), (Values{1, 2, 0}));
}

TEST(Casts, HappenBeforeAccumulatingInPlace) {
  const Vector w = full_vector_of(GrB_INT64, {10, -7});
  OK(GrB_Vector_apply(w, nullptr, GrB_PLUS_INT64, GrB_IDENTITY_FP64, full_vector_of(GrB_FP64, {2.75, 3.5}), nullptr));
  EXPECT_EQ(values_of(w), (Values{12, -4}));
}

TEST(Casts, SaturateAndTurnNanIntoZero) {
  const Vector w = vector_of(GrB_INT8, 5), u = full_vector_of(GrB_FP64, {NAN, INFINITY, -INFINITY, 300.7, -1.9});
  OK(GrB_Vector_assign(w, nullptr, nullptr, u, GrB_ALL, 5, nullptr));
  EXPECT_EQ(values_of(w), (Values{0, 127, -128, 127, -1}));
}

TEST(IntegerDivision, NeverTraps) {
  EXPECT_EQ(divided(GrB_INT32, GrB_DIV_INT32, {7, -7, 0, INT32_MIN}, {0, 0, 0, -1}),
            (Values{INT32_MAX, INT32_MIN, 0, INT32_MIN}));
  EXPECT_EQ(divided(GrB_INT8, GrB_DIV_INT8, {5, 0, -5}, {0, 0, 0}), (Values{127, 0, -128}));
}

TEST(Reduce, MinIgnoresNan) { EXPECT_EQ(reduced(GrB_MIN_MONOID_FP64, {NAN, 4, 2}), 2); }

TEST(Reduce, ZeroDoesNotEndAFloatingPointProduct) { EXPECT_TRUE(std::isnan(reduced(GrB_TIMES_MONOID_FP64, {0, NAN}))); }

TEST(Reduce, RefusesAnOperatorThatHasNoMonoid) {
  const Matrix a = matrix_of(GrB_FP64, 2, 2, {{{0, 0}, 1}});
  EXPECT_EQ(GrB_Matrix_reduce_BinaryOp(vector_of(GrB_FP64, 2), nullptr, nullptr, GrB_MINUS_FP64, a, nullptr),
            GrB_NOT_IMPLEMENTED);
}

TEST(Apply, OneInPlaceMakesEveryEntryOne) {
  const Matrix a = matrix_of(GrB_INT32, 2, 2, {{{0, 0}, -5}, {{1, 1}, 9}});
  OK(GrB_Matrix_apply(a, nullptr, nullptr, GxB_ONE_INT32, a, nullptr));
  EXPECT_EQ(entries_of(a), (MatrixEntries{{{0, 0}, 1}, {{1, 1}, 1}}));
}

TEST(Multiply, ReadsAnIsoOperand) {
  const Matrix a = matrix_of(GrB_FP64, 2, 2, {{{0, 0}, 2}, {{0, 1}, 3}, {{1, 1}, 4}});
  const Matrix b = matrix_of(GrB_FP64, 2, 2, {{{0, 0}, 5}, {{1, 0}, 5}, {{1, 1}, 5}}), c = matrix_of(GrB_FP64, 2, 2);
  ASSERT_TRUE(property(b, GxB_ISO));
  OK(GrB_mxm(c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, b, nullptr));
  EXPECT_EQ(entries_of(c), (MatrixEntries{{{0, 0}, 25}, {{0, 1}, 15}, {{1, 0}, 20}, {{1, 1}, 20}}));
}

TEST(Assign, AScalarUnderTheOutputsOwnStructureMakesItIso) {
  for (const int form : {GxB_SPARSE, GxB_BITMAP}) {
    const Vector v = full_vector_of(GrB_FP64, {2, 1, 3});
    OK(GrB_Vector_removeElement(v, 1));
    OK(GrB_Vector_set_INT32(v, form, GxB_SPARSITY_CONTROL));
    OK(GrB_Vector_assign_FP64(v, v, nullptr, 7, GrB_ALL, 3, GrB_DESC_S));
    int32_t iso = 0;
    OK(GrB_Vector_get_INT32(v, &iso, GxB_ISO));
    EXPECT_TRUE(iso);
    EXPECT_EQ(values_of(v), (Values{7, 7}));
  }
}

TEST(Sort, ThePermutationMayBeAnyIntegerOf32Or64Bits) {
  for (GrB_Type type : {GrB_INT32, GrB_UINT32, GrB_INT64, GrB_UINT64}) {
    const Vector places = vector_of(type, 3);
    OK(GxB_Vector_sort(nullptr, places, GrB_LT_FP64, full_vector_of(GrB_FP64, {2, 3, 1}), nullptr));
    EXPECT_EQ(values_of(places), (Values{2, 0, 1}));
  }
}

TEST(Sort, RefusesAnOperatorThatIsNotAComparison) {
  const Vector v = full_vector_of(GrB_FP64, {2, 1});
  EXPECT_EQ(GxB_Vector_sort(v, nullptr, GrB_PLUS_FP64, v, nullptr), GrB_DOMAIN_MISMATCH);
}

TEST(ExtractTuples, AcceptsNullForAnyArrayAndGivesAFullVectorInOrder) {
  const Vector v = full_vector_of(GrB_INT32, {7, 5, 6});
  Values values(3);
  std::vector<uint64_t> indices(3);
  uint64_t count = 3;
  OK(GrB_Vector_extractTuples_FP64(nullptr, values.data(), &count, v));
  OK(GrB_Vector_extractTuples_FP64(indices.data(), nullptr, &count, v));
  EXPECT_EQ(values, (Values{7, 5, 6}));
  EXPECT_EQ(indices, (std::vector<uint64_t>{0, 1, 2}));
}

TEST(Build, RefusesDuplicatesUnlessToldWhatToDo) {
  const uint64_t indices[] = {1, 0, 1};
  const double values[] = {3, 4, 5};
  const Vector v = vector_of(GrB_FP64, 2);
  EXPECT_EQ(GrB_Vector_build_FP64(v, indices, values, 3, nullptr), GrB_INVALID_VALUE);
  OK(GrB_Vector_build_FP64(v, indices, values, 3, GxB_IGNORE_DUP));
  EXPECT_EQ(values_of(v), (Values{4, 5}));
}

TEST(Build, RefusesAnIndexOutOfRange) {
  const uint64_t index = 2;
  const double value = 1;
  EXPECT_EQ(GrB_Vector_build_FP64(vector_of(GrB_FP64, 2), &index, &value, 1, GrB_PLUS_FP64), GrB_INDEX_OUT_OF_BOUNDS);
}

TEST(Build, CountsAPendingEntryAsNotEmpty) {
  const uint64_t index = 1;
  const double value = 1;
  const Vector v = vector_of(GrB_FP64, 1000);
  OK(GrB_Vector_setElement_FP64(v, 2, 500));
  EXPECT_EQ(GrB_Vector_build_FP64(v, &index, &value, 1, GrB_PLUS_FP64), GrB_OUTPUT_NOT_EMPTY);
}

}  // namespace
}  // namespace test

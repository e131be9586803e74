// What casts and built-in operators give at the edges of their domains.
#include <gtest/gtest.h>

#include "algebra/values.hpp"

namespace test::algebra {
namespace {

template <class T>
GrB_Type widest() {
  if (std::is_same_v<T, Complex>) return GxB_FC64;
  if (std::is_same_v<T, double>) return GrB_FP64;
  return std::is_signed_v<T> ? GrB_INT64 : GrB_UINT64;
}

template <class T>
void expect(GrB_UnaryOp op, const List<T>& x, const List<T>& z) {
  const Vector result = applied(op, vector_of(widest<T>(), x), widest<T>());
  EXPECT_EQ(exactly(values_of<T>(result)), exactly(z)) << string_of(GrB_UnaryOp_get_String, op);
}

template <class T>
void expect(GrB_BinaryOp op, const List<T>& x, const List<T>& y, const List<T>& z) {
  const Vector result = combined(op, vector_of(widest<T>(), x), vector_of(widest<T>(), y), widest<T>());
  EXPECT_EQ(exactly(values_of<T>(result)), exactly(z)) << string_of(GrB_BinaryOp_get_String, op);
}

TEST(Casts, FloatingPointSaturatesAndNaNBecomesZero) {
  const List<double> x = {kNaN, kInf, -kInf, 300.7, -1.9};
  expect<double>(GrB_IDENTITY_INT8, x, {0, 127, -128, 127, -1});
  expect<double>(GrB_IDENTITY_UINT8, x, {0, 255, 0, 255, 0});
  expect<double>(GrB_IDENTITY_INT32, x, {0, INT32_MAX, INT32_MIN, 300, -1});
  expect<double>(GrB_IDENTITY_UINT32, x, {0, UINT32_MAX, 0, 300, 0});
}

TEST(Casts, SixtyFourBitLimitsAreExact) {
  const Vector x = vector_of<double>(GrB_FP64, {0x1p63, 0x1p63 - 1024, -0x1p63, 0x1p64});
  EXPECT_EQ(values_of<int64_t>(applied(GrB_IDENTITY_FP64, x, GrB_INT64)),
            (List<int64_t>{INT64_MAX, INT64_MAX - 1023, INT64_MIN, INT64_MAX}));
  EXPECT_EQ(values_of<uint64_t>(applied(GrB_IDENTITY_FP64, x, GrB_UINT64)),
            (List<uint64_t>{1ULL << 63, (1ULL << 63) - 1024, 0, UINT64_MAX}));
}

TEST(Casts, IntegersWrap) {
  expect<int64_t>(GrB_IDENTITY_INT8, {128, 257, -129}, {-128, 1, 127});
  expect<int64_t>(GrB_IDENTITY_UINT16, {-1, 65536}, {65535, 0});
}

TEST(Casts, AnythingButZeroIsTrue) {
  expect<int64_t>(GrB_IDENTITY_BOOL, {0, 256, -1}, {0, 1, 1});
  expect<Complex>(GrB_IDENTITY_BOOL, {{0, -0.0}, {0, 0.5}, {kNaN, 0}}, {0, 1, 1});
}

TEST(Casts, ComplexToRealKeepsTheRealPart) {
  expect<Complex>(GrB_IDENTITY_FP32, {{1.5, 7}, {0, kNaN}}, {1.5, 0});
  expect<Complex>(GrB_IDENTITY_INT8, {{300, 7}, {kNaN, 1}}, {127, 0});
}

TEST(Operators, IntegerDivisionNeverTraps) {
  expect<int64_t>(GrB_DIV_INT32, {7, -7, 0, INT32_MIN, -7}, {0, 0, 0, -1, 2}, {INT32_MAX, INT32_MIN, 0, INT32_MIN, -3});
  expect<int64_t>(GxB_RDIV_INT64, {-1, 0, 2}, {INT64_MIN, 5, 9}, {INT64_MIN, INT64_MAX, 4});
  expect<uint64_t>(GrB_DIV_UINT8, {7, 0, 255}, {0, 0, 255}, {255, 0, 1});
  expect<int64_t>(GrB_MINV_INT16, {0, 1, -1, 2}, {INT16_MAX, 1, -1, 0});
}

TEST(Operators, IntegerArithmeticWraps) {
  expect<int64_t>(GrB_PLUS_INT64, {INT64_MAX, 1}, {1, 2}, {INT64_MIN, 3});
  expect<int64_t>(GxB_RMINUS_INT8, {1, 1}, {-128, 5}, {127, 4});
  expect<uint64_t>(GrB_TIMES_UINT16, {65535, 256}, {65535, 256}, {1, 0});
  expect<int64_t>(GrB_ABS_INT32, {INT32_MIN, -4}, {INT32_MIN, 4});
  expect<uint64_t>(GrB_AINV_UINT8, {1, 0}, {255, 0});
}

TEST(Operators, IntegerPowersSaturate) {
  expect<int64_t>(GxB_POW_INT8, {2, -2, 2, 0, 0, 3}, {7, 9, -1, 0, -1, 4}, {127, -128, 0, 1, 127, 81});
}

TEST(Operators, BitsCountFromOneAndOthersAreIgnored) {
  expect<int64_t>(GxB_BGET_INT8, {-128, 1, -1, -1}, {8, 1, 0, 9}, {1, 1, 0, 0});
  expect<int64_t>(GxB_BSET_INT64, {0, 0, 0}, {64, 65, -1}, {INT64_MIN, 0, 0});
  expect<uint64_t>(GxB_BCLR_UINT16, {3, 3, 3}, {1, 17, 33}, {2, 3, 3});
}

TEST(Operators, ShiftsGoBothWaysAndMayLeaveTheWord) {
  expect<int64_t>(GxB_BSHIFT_INT32, {1, 1, -8, -8, 8, -1}, {31, 32, -1, -128, -64, 127}, {INT32_MIN, 0, -4, -1, 0, 0});
  expect<int64_t>(GxB_BSHIFT_UINT8, {255, 255}, {-1, 1}, {127, 254});
}

TEST(Operators, ArithmeticOnBoolsIsLogic) {
  const List<int64_t> x = {0, 0, 1, 1};
  const List<int64_t> y = {0, 1, 0, 1};
  expect<int64_t>(GrB_PLUS_BOOL, x, y, {0, 1, 1, 1});
  expect<int64_t>(GrB_MINUS_BOOL, x, y, {0, 1, 1, 0});
  expect<int64_t>(GrB_TIMES_BOOL, x, y, {0, 0, 0, 1});
  expect<int64_t>(GrB_DIV_BOOL, x, y, x);
  expect<int64_t>(GxB_POW_BOOL, x, y, {1, 0, 1, 1});
  expect<int64_t>(GrB_MINV_BOOL, x, {1, 1, 1, 1});
}

TEST(Operators, MinAndMaxIgnoreNaN) {
  const List<double> x = {kNaN, 1, kNaN, 3};
  const List<double> y = {2, kNaN, kNaN, -kInf};
  expect<double>(GrB_MIN_FP64, x, y, {2, 1, kNaN, -kInf});
  expect<double>(GrB_MAX_FP32, x, y, {2, 1, kNaN, 3});
}

TEST(Operators, NaNSurvivesPowersAndSignum) {
  expect<double>(GxB_POW_FP64, {kNaN, 1, 0, -8}, {0, kNaN, 0, 0.5}, {kNaN, kNaN, 1, kNaN});
  expect<double>(GxB_SIGNUM_FP32, {kNaN, -0.0, -3, kInf}, {kNaN, 0, -1, 1});
}

TEST(Operators, ExponentsSplitAndScale) {
  expect<double>(GxB_FREXPX_FP64, {12, 0}, {0.75, 0});
  expect<double>(GxB_FREXPE_FP64, {12, 0}, {4, 0});
  expect<double>(GxB_LDEXP_FP64, {0.75, 1, 1}, {4.9, 1e30, -kInf}, {12, kInf, 0});
}

TEST(Operators, ComplexDivisionNeitherOverflowsNorInventsNaN) {
  expect<Complex>(GxB_DIV_FC64, {{-5, 10}, {1e300, 1e300}, {kInf, 4}, {6, 2}, {1, 1}},
                  {{3, 4}, {1e300, 1e300}, {2, 0}, {0, 2}, {kInf, kInf}}, {{1, 2}, {1, 0}, {kInf, 2}, {1, -3}, {0, 0}});
}

TEST(Operators, ComplexFunctionsKeepRealResultsExact) {
  expect<Complex>(GxB_TIMES_FC32, {{1, 2}, {0, 1}}, {{3, 4}, {0, 1}}, {{-5, 10}, {-1, 0}});
  expect<Complex>(GxB_POW_FC64, {{-2, 0}, {3, 4}}, {{2, 0}, {0, 0}}, {4, 1});
  expect<Complex>(GxB_ABS_FC64, {{3, -4}, {0, 0}}, {5, 0});
  expect<Complex>(GxB_ROUND_FC64, {{2.5, -2.5}, {0.4, 1}}, {{3, -3}, {0, 1}});
}

// Entries at (0, 2), (1, 1) and (2, 0) of a matrix that is stored either way.
class Positions : public testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    OK(GrB_Matrix_new(a_.out(), GrB_FP32, 3, 3));
    OK(GrB_Matrix_new(c_.out(), GrB_INT64, 3, 3));
    OK(GrB_Matrix_set_INT32(a_, GetParam(), GrB_STORAGE_ORIENTATION_HINT));
    for (GrB_Index i = 0; i < 3; i++) OK(GrB_Matrix_setElement_FP32(a_, 1, i, 2 - i));
  }
  List<int64_t> result() {
    List<int64_t> values(3);
    for (GrB_Index i = 0; i < 3; i++) OK(GrB_Matrix_extractElement_INT64(&values[i], c_, i, 2 - i));
    return values;
  }
  List<int64_t> of(GrB_UnaryOp op) {
    OK(GrB_Matrix_apply(c_, nullptr, nullptr, op, a_, nullptr));
    return result();
  }
  List<int64_t> of(GrB_BinaryOp op) {
    OK(GrB_Matrix_eWiseMult_BinaryOp(c_, nullptr, nullptr, op, a_, a_, nullptr));
    return result();
  }
  List<int64_t> of(GrB_IndexUnaryOp op, int64_t thunk) {
    OK(GrB_Matrix_apply_IndexOp_INT64(c_, nullptr, nullptr, op, a_, thunk, nullptr));
    return result();
  }

 private:
  Matrix a_, c_;
};

TEST_P(Positions, BecomeValues) {
  EXPECT_EQ(of(GxB_POSITIONI_INT32), (List<int64_t>{0, 1, 2}));
  EXPECT_EQ(of(GxB_POSITIONJ1_INT64), (List<int64_t>{3, 2, 1}));
  EXPECT_EQ(of(GxB_FIRSTI1_INT32), (List<int64_t>{1, 2, 3}));
  EXPECT_EQ(of(GxB_SECONDJ_INT64), (List<int64_t>{2, 1, 0}));
  EXPECT_EQ(of(GrB_COLINDEX_INT32, 10), (List<int64_t>{12, 11, 10}));
  EXPECT_EQ(of(GrB_DIAGINDEX_INT64, 1), (List<int64_t>{1, -1, -3}));
}

TEST_P(Positions, AreComparedWithTheThunkWithoutOverflow) {
  EXPECT_EQ(of(GrB_TRIL, 0), (List<int64_t>{0, 1, 1}));
  EXPECT_EQ(of(GrB_TRIL, INT64_MAX), (List<int64_t>{1, 1, 1}));
  EXPECT_EQ(of(GrB_TRIU, 1), (List<int64_t>{1, 0, 0}));
  EXPECT_EQ(of(GrB_OFFDIAG, -2), (List<int64_t>{1, 1, 0}));
  EXPECT_EQ(of(GrB_ROWGT, -1), (List<int64_t>{1, 1, 1}));
  EXPECT_EQ(of(GrB_COLLE, 1), (List<int64_t>{0, 1, 1}));
}

INSTANTIATE_TEST_SUITE_P(Operators, Positions, testing::Values(GrB_ROWMAJOR, GrB_COLMAJOR));

}  // namespace
}  // namespace test::algebra

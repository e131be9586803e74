// A skewed matrix that many products use is laid out again for them, once that has paid for itself.
#include "support/graphs.hpp"
#include "support/kernels.hpp"
#include "support/trace.hpp"

namespace test {
namespace {

constexpr GrB_Index kRows = 30000, kColumns = 600000, kEntries = 700000;
constexpr int kProductsToEarn = 4;

class SlicedProducts : public testing::Test {
 protected:
  const ScopedSetting limit_{Weft_REUSE_LIMIT, 1 << 20};
  Tuples tuples = with_long_row(random_graph(kRows - 100, kColumns, kEntries, 4));
  const Matrix a = tuples.matrix(kRows, kColumns);
  const Vector u = alternating(kColumns).vector(kColumns), w = vector_of(GrB_FP64, kRows);

  static Tuples with_long_row(Tuples made) {
    for (GrB_Index j = 0; j < kColumns; j += 100) made.add(7, j, 1);
    return made;
  }

  // Multiplies, and says whether slices served.
  bool multiply(GrB_Matrix matrix, GrB_Vector vector, GrB_BinaryOp accum = nullptr,
                GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_FP64) const {
    const Trace trace;
    OK(GrB_mxv(w, nullptr, accum, ring, matrix, vector, nullptr));
    OK(GrB_Vector_wait(w, GrB_MATERIALIZE));
    return Trace::has_step("pull=sliced");
  }

  void earn() const {
    for (int k = 1; k < kProductsToEarn; k++) EXPECT_FALSE(multiply(a, u));
    EXPECT_TRUE(multiply(a, u));
  }
};

TEST_F(SlicedProducts, GiveTheProductOnBothKindsOfKernel) {
  const VectorEntries expected = product_of(tuples, entries_of(u));
  earn();
  {
    const GenericKernels generic;
    EXPECT_TRUE(multiply(a, u));
    EXPECT_TRUE(entries_of(w) == expected);
  }
  const CompiledKernels compiled;
  OK(GrB_Vector_assign_FP64(w, nullptr, nullptr, 5, GrB_ALL, kRows, nullptr));
  EXPECT_TRUE(multiply(a, u, GrB_PLUS_FP64));
  for (const auto& [i, sum] : entries_of(w)) ASSERT_EQ(sum, 5 + (expected.contains(i) ? expected.at(i) : 0)) << i;
}

TEST_F(SlicedProducts, ServeOtherSemiringsAndTakeValuesWhenThoseAreFirstRead) {
  multiply(a, u, nullptr, GrB_MIN_PLUS_SEMIRING_FP64);
  const VectorEntries least = entries_of(w);
  multiply(a, u, nullptr, GxB_PLUS_SECOND_FP64);
  const VectorEntries sums = entries_of(w);
  for (int k = 0; k < kProductsToEarn; k++) multiply(a, u, nullptr, GxB_PLUS_SECOND_FP64);
  EXPECT_TRUE(multiply(a, u, nullptr, GxB_PLUS_SECOND_FP64));
  EXPECT_TRUE(entries_of(w) == sums);
  for (int k = 1; k <= kProductsToEarn; k++) {
    EXPECT_EQ(multiply(a, u, nullptr, GrB_MIN_PLUS_SEMIRING_FP64), k == kProductsToEarn);
    EXPECT_TRUE(entries_of(w) == least);
  }
}

TEST_F(SlicedProducts, RoundAlikeOnAnyNumberOfThreads) {
  OK(GrB_Vector_apply_BinaryOp2nd_FP64(u, nullptr, nullptr, GrB_DIV_FP64, u, 7, nullptr));
  const auto on_threads = [&](int threads) {
    const ScopedSetting count(GxB_NTHREADS, threads);
    OK(GrB_Matrix_setElement_FP64(a, 1, 7, 0));
    earn();
    return entries_of(w);
  };
  EXPECT_TRUE(on_threads(1) == on_threads(7));
}

TEST_F(SlicedProducts, AreDroppedWhenAValueChanges) {
  earn();
  const double before = entries_of(w).at(7);
  double old = 0;
  OK(GrB_Matrix_extractElement_FP64(&old, a, 7, 100));
  OK(GrB_Matrix_setElement_FP64(a, old + 10, 7, 100));
  EXPECT_FALSE(multiply(a, u));
  EXPECT_EQ(entries_of(w).at(7), before + 10);
}

TEST_F(SlicedProducts, AreNotUsedForAVectorThatLacksAColumn) {
  earn();
  OK(GrB_Vector_removeElement(u, 599900));
  EXPECT_FALSE(multiply(a, u));
  EXPECT_TRUE(entries_of(w) == product_of(tuples, entries_of(u)));
}

TEST_F(SlicedProducts, CountAsMemoryAndStayInsideTheBudget) {
  size_t plain = 0, with_slices = 0;
  OK(GxB_Matrix_memoryUsage(&plain, a));
  earn();
  OK(GxB_Matrix_memoryUsage(&with_slices, a));
  EXPECT_GT(with_slices, plain + kEntries * sizeof(double));
  const ScopedSetting small(Weft_REUSE_LIMIT, 1000);
  for (int k = 0; k < 2 * kProductsToEarn; k++) EXPECT_FALSE(multiply(a, u));
}

TEST_F(SlicedProducts, AreRefusedWhereColumnsAreUsedEvenly) {
  const Matrix even = random_graph(kRows, kColumns, kEntries).matrix(kRows, kColumns);
  for (int k = 0; k < 2 * kProductsToEarn; k++) EXPECT_FALSE(multiply(even, u));
}

}  // namespace
}  // namespace test

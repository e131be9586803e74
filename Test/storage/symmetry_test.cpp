// A symmetric matrix serves as its own transpose, and no other does.
#include "support/graphs.hpp"
#include "support/kernels.hpp"
#include "support/trace.hpp"

namespace test {
namespace {

constexpr GrB_Index kSide = 500;

class Symmetry : public testing::TestWithParam<int> {
 protected:
  GenericKernels generic_;
  const SmallTasks tasks_{GetParam(), 64};
  const ScopedSetting limit_{Weft_REUSE_LIMIT, 1 << 20};
  const Tuples tuples = with_mirror_images(random_graph(kSide, kSide, 4000, 3));
  const Vector u = alternating(kSide).vector(kSide), w = vector_of(GrB_FP64, kSide);

  // Multiplies until a transpose must have been earned, checks each answer, and says whether A itself served.
  bool serves_itself(GrB_Matrix a) const {
    const VectorEntries expected = product_of(transposed(tuples_of(a)), entries_of(u));
    const Trace trace;
    for (int k = 0; k < 12; k++) {
      OK(GrB_vxm(w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, u, a, nullptr));
      EXPECT_TRUE(entries_of(w) == expected);
    }
    return Trace::has_step("transpose=itself");
  }
};

TEST_P(Symmetry, IsFoundAndTakesNoMemory) {
  const Matrix a = tuples.matrix(kSide, kSide);
  size_t before = 0, after = 0;
  OK(GxB_Matrix_memoryUsage(&before, a));
  EXPECT_TRUE(serves_itself(a));
  OK(GxB_Matrix_memoryUsage(&after, a));
  EXPECT_EQ(after, before);
}

TEST_P(Symmetry, IsLostByAnyOneChange) {
  for (size_t k = 0; k < tuples.values.size(); k += 499) {
    const GrB_Index i = tuples.rows[k], j = tuples.columns[k];
    if (i == j) continue;
    for (const int change : {0, 1, 2}) {
      const Matrix a = tuples.matrix(kSide, kSide);
      ASSERT_TRUE(serves_itself(a));
      if (change == 0) OK(GrB_Matrix_setElement_FP64(a, 1000, i, j));
      if (change > 0) OK(GrB_Matrix_removeElement(a, i, j));
      if (change == 2) OK(GrB_Matrix_setElement_FP64(a, 1000, i, (j + 1) % kSide));
      EXPECT_FALSE(serves_itself(a)) << i << ", " << j << ", change " << change;
    }
  }
}

TEST_P(Symmetry, IsNotLookedForWithReuseOff) {
  const ScopedSetting off(Weft_REUSE_LIMIT, 0);
  EXPECT_FALSE(serves_itself(tuples.matrix(kSide, kSide)));
}

INSTANTIATE_TEST_SUITE_P(Threads, Symmetry, testing::Values(1, 7));

}  // namespace
}  // namespace test

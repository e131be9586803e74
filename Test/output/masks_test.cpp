// Masks in the cases that have a name. The random cases cross every kind of mask with every operation.
#include "support/entries.hpp"
#include "support/kernels.hpp"

namespace test {
namespace {

TEST(Masks, MayStoreOtherRowsThanTheOperands) {
  constexpr uint64_t kSize = uint64_t{1} << 40;
  const Matrix a = matrix_of(GrB_FP64, kSize, kSize, {{{5, 1}, 1}, {{900, 2}, 2}});
  const Matrix b = matrix_of(GrB_FP64, kSize, kSize, {{{900, 2}, 10}, {{70000, 3}, 20}});
  const Matrix mask = matrix_of(GrB_BOOL, kSize, kSize, {{{3, 3}, 1}, {{900, 2}, 1}, {{70000, 3}, 1}});
  const Matrix c = matrix_of(GrB_FP64, kSize, kSize);
  OK(GrB_Matrix_eWiseAdd_BinaryOp(c, mask, nullptr, GrB_PLUS_FP64, a, b, nullptr));
  EXPECT_EQ(entries_of(c), (MatrixEntries{{{900, 2}, 12}, {{70000, 3}, 20}}));
}

TEST(Masks, MayBeTheOutput) {
  const Vector w = vector_of(GrB_INT32, 4, {{0, 1}, {1, 0}, {2, 5}});
  OK(GrB_Vector_apply(w, w, nullptr, GrB_AINV_INT32, full_vector_of(GrB_INT32, {10, 20, 30, 40}), GrB_DESC_R));
  EXPECT_EQ(entries_of(w), (VectorEntries{{0, -10}, {2, -30}}));
}

TEST(Masks, TakeNegativeZeroAsFalseAndNanAsTrue) {
  const Vector w = vector_of(GrB_INT32, 3);
  OK(GrB_Vector_assign_INT32(w, full_vector_of(GrB_FP64, {-0.0, NAN, 0.25}), nullptr, 7, GrB_ALL, 3, nullptr));
  EXPECT_EQ(entries_of(w), (VectorEntries{{1, 7}, {2, 7}}));
}

class UserTypeMask : public testing::Test {
 protected:
  struct Interval {
    int32_t low, high, spare;
  };

  UserTypeMask() {
    OK(GrB_Type_new(type_.out(), sizeof(Interval)));
    OK(GrB_UnaryOp_new(
        is_proper_.out(),
        [](void* z, const void* x) {
          *static_cast<bool*>(z) = static_cast<const Interval*>(x)->low < static_cast<const Interval*>(x)->high;
        },
        GrB_BOOL, type_));
    mask_ = vector_of(type_, 4);
    Interval intervals[] = {{1, 2, 0}, {5, 3, 1}, {-1, 0, 0}};
    for (int k = 0; k < 3; k++) OK(GrB_Vector_setElement_UDT(mask_, &intervals[k], k));
  }

  VectorEntries masked(GrB_Descriptor descriptor) {
    const Vector w = vector_of(GrB_INT32, 4);
    OK(GrB_Vector_apply(w, mask_, nullptr, GrB_IDENTITY_INT32, full_vector_of(GrB_INT32, {10, 20, 30, 40}),
                        descriptor));
    return entries_of(w);
  }

  Type type_;
  UnaryOp is_proper_;
  Vector mask_;
};

TEST_F(UserTypeMask, IsOnlyStructuralByDefault) {
  EXPECT_EQ(masked(GrB_DESC_S), (VectorEntries{{0, 10}, {1, 20}, {2, 30}}));
  EXPECT_EQ(GrB_Vector_assign_INT32(vector_of(GrB_INT32, 4), mask_, nullptr, 1, GrB_ALL, 4, nullptr),
            GrB_DOMAIN_MISMATCH);
}

TEST_F(UserTypeMask, IsValuedOnceItsTypeHasATruth) {
  OK(Weft_Type_set_truth(type_, is_proper_));
  EXPECT_EQ(masked(nullptr), (VectorEntries{{0, 10}, {2, 30}}));
  EXPECT_EQ(masked(GrB_DESC_C), (VectorEntries{{1, 20}, {3, 40}}));
  EXPECT_EQ(masked(GrB_DESC_S), (VectorEntries{{0, 10}, {1, 20}, {2, 30}}));
}

TEST_F(UserTypeMask, GuidesMultiplyAndAssign) {
  OK(Weft_Type_set_truth(type_, is_proper_));
  const Matrix a = matrix_of(GrB_INT32, 4, 1, {{{0, 0}, 1}, {{1, 0}, 2}, {{3, 0}, 4}});
  const Vector w = vector_of(GrB_INT32, 4);
  OK(GrB_mxv(w, mask_, nullptr, GrB_PLUS_TIMES_SEMIRING_INT32, a, full_vector_of(GrB_INT32, {3}), nullptr));
  EXPECT_EQ(entries_of(w), (VectorEntries{{0, 3}}));
  OK(GrB_Vector_assign_INT32(w, mask_, GrB_PLUS_INT32, 5, GrB_ALL, 4, nullptr));
  EXPECT_EQ(entries_of(w), (VectorEntries{{0, 8}, {2, 5}}));
}

TEST_F(UserTypeMask, RefusesATruthOfOtherTypes) {
  EXPECT_EQ(Weft_Type_set_truth(type_, GrB_LNOT), GrB_DOMAIN_MISMATCH);
}

}  // namespace
}  // namespace test

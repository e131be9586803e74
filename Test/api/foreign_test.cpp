// Weft_Matrix_from_CSR. The Python package's tests try it on every kind of damage.
#include <gtest/gtest.h>
#include <weft.h>

#include "support/entries.hpp"

namespace test {
namespace {

template <class I>
class FromCsr : public testing::Test {
 protected:
  GrB_Info make(GrB_BinaryOp dup = GrB_PLUS_FP64) {
    const Weft_CSR arrays = {offsets.data(), indices.data(), values.data(), sizeof(I), indices.size()};
    return Weft_Matrix_from_CSR(a.out(), GrB_FP64, 3, 4, &arrays, dup);
  }

  std::vector<I> offsets = {0, 2, 2, 4}, indices = {1, 3, 0, 2, -9};
  std::vector<double> values = {1, 2, 3, 4, 5};
  Matrix a;
};
using Widths = testing::Types<int32_t, int64_t>;
TYPED_TEST_SUITE(FromCsr, Widths, );

TYPED_TEST(FromCsr, BorrowsOnlyTheValuesOfSortedRows) {
  OK(this->make());
  this->indices.assign(5, -1);
  this->values[0] = 7;
  EXPECT_TRUE(property(this->a, GxB_IS_READONLY));
  EXPECT_EQ(entries_of(this->a), (MatrixEntries{{{0, 1}, 7}, {{0, 3}, 2}, {{2, 0}, 3}, {{2, 2}, 4}}));
}

TYPED_TEST(FromCsr, SortsRowsAndCombinesRepeats) {
  this->indices = {3, 1, 2, 2};
  OK(this->make());
  EXPECT_FALSE(property(this->a, GxB_IS_READONLY));
  EXPECT_EQ(entries_of(this->a), (MatrixEntries{{{0, 1}, 2}, {{0, 3}, 1}, {{2, 2}, 7}}));
  EXPECT_EQ(this->make(nullptr), GrB_INVALID_VALUE);
}

TYPED_TEST(FromCsr, NamesWhatIsWrong) {
  this->offsets.back() = 5;
  EXPECT_EQ(this->make(), GrB_INVALID_OBJECT);
  EXPECT_STREQ(Weft_last_error(), "Weft_Matrix_from_CSR: entry 4 has index -9, outside [0, 4)");
  this->offsets.back() = 6;
  EXPECT_EQ(this->make(), GrB_INVALID_OBJECT);
  EXPECT_EQ(this->a.get(), nullptr);
  EXPECT_EQ(this->make(GrB_PLUS_INT8), GrB_DOMAIN_MISMATCH);
}

}  // namespace
}  // namespace test

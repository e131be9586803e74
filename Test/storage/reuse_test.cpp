// A matrix that is often needed the other way round keeps its transpose, within a budget, until it changes.
#include <atomic>
#include <functional>
#include <numeric>
#include <thread>

#include "support/allocator.hpp"
#include "support/bands.hpp"
#include "support/kernels.hpp"
#include "support/trace.hpp"

namespace test {
namespace {

constexpr GrB_Index kSide = 600;
constexpr size_t kValueBytes = 4 * kSide * sizeof(double);  // a transpose is larger than this, and less than twice

Matrix sample() { return band(kSide, 1, {1, 2, 3, 4}).matrix(kSide, kSide); }

size_t bytes_of(GrB_Matrix a) {
  size_t bytes = 0;
  OK(GxB_Matrix_memoryUsage(&bytes, a));
  return bytes;
}

// -A', which needs all of the transpose.
Matrix negated_transpose(GrB_Matrix a) {
  GrB_Index rows = 0, columns = 0;
  OK(GrB_Matrix_nrows(&rows, a));
  OK(GrB_Matrix_ncols(&columns, a));
  Matrix c = matrix_of(GrB_FP64, columns, rows);
  OK(GrB_Matrix_set_INT32(c, property(a, GrB_STORAGE_ORIENTATION_HINT), GrB_STORAGE_ORIENTATION_HINT));
  OK(GrB_Matrix_apply(c, nullptr, nullptr, GrB_AINV_FP64, a, GrB_DESC_T0));
  return c;
}

MatrixEntries negated_transpose(const MatrixEntries& entries) {
  MatrixEntries result;
  for (const auto& [cell, value] : entries) result[{cell.second, cell.first}] = -value;
  return result;
}

// Uses A's transpose, checks the answer, and says whether a kept one served.
bool reuses(GrB_Matrix a) {
  const Trace trace;
  const Matrix c = negated_transpose(a);
  EXPECT_TRUE(entries_of(c) == negated_transpose(entries_of(a))) << Trace::text();
  return Trace::has_step("transpose=reused");
}

void earn(GrB_Matrix a) {
  for (int use = 0; use < 2; use++) negated_transpose(a);
}

class Reuse : public testing::Test {
 protected:
  GenericKernels generic_;
  const ScopedSetting at_once_{Weft_FUSE, 0}, limit_{Weft_REUSE_LIMIT, 1 << 20};
  const Matrix a = sample();
  const size_t plain = bytes_of(a);

  // Of any sample, without using it.
  bool keeps(GrB_Matrix x) const { return bytes_of(x) > plain + kValueBytes; }

  // A limit in KiB that so many samples' transposes fit, and no more.
  int32_t room_for(int count) const {
    const Matrix x = sample();
    earn(x);
    return static_cast<int32_t>((bytes_of(x) - plain) * (2 * count + 1) / 2 / 1024);
  }
};

TEST_F(Reuse, ATransposeIsKeptAfterTwoUsesAndCountsAsMemory) {
  EXPECT_FALSE(reuses(a));
  EXPECT_EQ(bytes_of(a), plain);
  EXPECT_FALSE(reuses(a));
  EXPECT_TRUE(keeps(a));
  EXPECT_TRUE(reuses(a));
}

TEST_F(Reuse, ManySmallProductsEarnATransposeAndOneDoesNot) {
  const Matrix large = band(8 * kSide, 1, {1, 2}).matrix(8 * kSide, 8 * kSide);
  const Vector u = vector_of(GrB_FP64, 8 * kSide, {{9, 7}}), w = vector_of(GrB_FP64, 8 * kSide);
  const size_t before = bytes_of(large);
  for (int call = 0; call < 30; call++) {
    OK(GrB_mxv(w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, large, u, nullptr));
    ASSERT_EQ(entries_of(w), (VectorEntries{{7, 14}, {8, 7}}));
    ASSERT_TRUE(call > 0 || bytes_of(large) == before);
  }
  EXPECT_GT(bytes_of(large), before + before / 2);
}

void change_through_unpack(GrB_Matrix a) {
  GrB_Index *offsets = nullptr, *indices = nullptr, sizes[3];
  void* values = nullptr;
  OK(GxB_Matrix_unpack_CSR(a, &offsets, &indices, &values, sizes, sizes + 1, sizes + 2, nullptr, nullptr, nullptr));
  *static_cast<double*>(values) *= 2;
  OK(GxB_Matrix_pack_CSR(a, &offsets, &indices, &values, sizes[0], sizes[1], sizes[2], false, false, nullptr));
}

// Takes A apart, and puts it together again after `change` has had its values.
void reload(GrB_Matrix a, const std::function<void(GrB_Vector)>& change) {
  GxB_Container container = nullptr;
  OK(GxB_Container_new(&container));
  OK(GxB_unload_Matrix_into_Container(a, container, nullptr));
  change(container->x);
  OK(GxB_load_Matrix_from_Container(a, container, nullptr));
  OK(GxB_Container_free(&container));
}

TEST_F(Reuse, EveryKindOfChangeDropsTheTranspose) {
  const Matrix part = band(kSide, 2, {5}).matrix(kSide, kSide), few = matrix_of(GrB_FP64, kSide, kSide, {{{9, 0}, 5}});
  const Vector line = vector_of(GrB_FP64, kSide, {{7, 5}});
  const GrB_Index list[] = {3, 4};
  const std::pair<const char*, std::function<void(GrB_Matrix)>> changes[] = {
      {"set an entry", [](auto x) { OK(GrB_Matrix_setElement_FP64(x, 9, 0, 1)); }},
      {"set a new entry", [](auto x) { OK(GrB_Matrix_setElement_FP64(x, 9, 0, 9)); }},
      {"remove", [](auto x) { OK(GrB_Matrix_removeElement(x, 0, 1)); }},
      {"assign to one entry",
       [&](auto x) { OK(GrB_Matrix_assign_FP64(x, nullptr, nullptr, 9, list, 1, list + 1, 1, nullptr)); }},
      {"assign under a mask",
       [&](auto x) { OK(GrB_Matrix_assign_FP64(x, part, nullptr, 9, GrB_ALL, kSide, GrB_ALL, kSide, nullptr)); }},
      {"assign a row", [&](auto x) { OK(GrB_Row_assign(x, nullptr, nullptr, line, 3, GrB_ALL, kSide, nullptr)); }},
      {"accumulate in place",
       [&](auto x) { OK(GrB_Matrix_apply(x, nullptr, GrB_PLUS_FP64, GrB_AINV_FP64, part, nullptr)); }},
      {"accumulate a new entry",
       [&](auto x) { OK(GrB_Matrix_apply(x, nullptr, GrB_PLUS_FP64, GrB_AINV_FP64, few, nullptr)); }},
      {"accumulate its own transpose", [](auto x) { OK(GrB_transpose(x, nullptr, GrB_PLUS_FP64, x, nullptr)); }},
      {"apply in place", [](auto x) { OK(GrB_Matrix_apply(x, nullptr, nullptr, GrB_AINV_FP64, x, nullptr)); }},
      {"be a product",
       [&](auto x) { OK(GrB_mxm(x, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, part, part, nullptr)); }},
      {"grow", [](auto x) { OK(GrB_Matrix_resize(x, kSide + 1, kSide + 2)); }},
      {"widen", [](auto x) { OK(GrB_Matrix_resize(x, kSide, kSide + 2)); }},
      {"shrink", [](auto x) { OK(GrB_Matrix_resize(x, kSide - 9, kSide)); }},
      {"reshape", [](auto x) { OK(GxB_Matrix_reshape(x, false, kSide / 2, kSide * 2, nullptr)); }},
      {"clear", [](auto x) { OK(GrB_Matrix_clear(x)); }},
      {"unpack and pack", change_through_unpack},
      {"unload and load",
       [](auto x) { reload(x, [](GrB_Vector values) { OK(GrB_Vector_setElement_FP64(values, 9, 0)); }); }},
      {"orientation", [](auto x) { OK(GrB_Matrix_set_INT32(x, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT)); }},
      {"sparsity", [](auto x) { OK(GrB_Matrix_set_INT32(x, GxB_BITMAP, GxB_SPARSITY_CONTROL)); }},
  };
  for (const auto& [name, change] : changes) {
    SCOPED_TRACE(name);
    const Matrix x = sample();
    earn(x);
    ASSERT_TRUE(keeps(x));
    change(x);
    EXPECT_FALSE(reuses(x));
  }
}

TEST_F(Reuse, WritingIntoADenseMatrixDropsItsTranspose) {
  constexpr GrB_Index kDenseSide = 40;
  std::vector<double> row(kDenseSide, 1);
  row[1] = 2;
  const Matrix x = band(kDenseSide, 0, row).matrix(kDenseSide, kDenseSide);
  const Matrix few = matrix_of(GrB_FP64, kDenseSide, kDenseSide, {{{9, 0}, 5}});
  const std::function<GrB_Info()> changes[] = {
      [&] { return GrB_Matrix_setElement_FP64(x, 9, 0, 1); },
      [&] { return GrB_Matrix_apply(x, nullptr, nullptr, GrB_AINV_FP64, x, nullptr); },
      [&] { return GrB_Matrix_apply(x, nullptr, GrB_PLUS_FP64, GrB_AINV_FP64, few, nullptr); },
      [&] { return GrB_Matrix_removeElement(x, 0, 1); },
      [&] { return GrB_Matrix_removeElement(x, 0, 2); },
  };
  for (const auto& change : changes) {
    earn(x);
    ASSERT_TRUE(reuses(x));
    OK(change());
    EXPECT_FALSE(reuses(x)) << "change " << &change - changes;
  }
}

TEST_F(Reuse, AFailedAllocationDropsTransposesAndTheCallSucceeds) {
  earn(a);
  ASSERT_TRUE(keeps(a));
  const Matrix other = sample(), c = matrix_of(GrB_FP64, kSide, kSide);
  {
    const FailingAllocations failing(0, FailingAllocations::kOne, FailingAllocations::kAllocator);
    EXPECT_EQ(GrB_Matrix_apply(c, nullptr, nullptr, GrB_AINV_FP64, other, GrB_DESC_T0), GrB_SUCCESS);
    EXPECT_TRUE(failing.struck());
  }
  EXPECT_FALSE(keeps(a));
  EXPECT_TRUE(entries_of(c) == negated_transpose(entries_of(other)));
}

TEST_F(Reuse, ALimitOfZeroTurnsItOff) {
  const ScopedSetting off(Weft_REUSE_LIMIT, 0);
  earn(a);
  EXPECT_FALSE(reuses(a));
  EXPECT_EQ(bytes_of(a), plain);
}

TEST_F(Reuse, LoweringTheLimitEvictsTheLeastRecentlyUsed) {
  const int32_t two = room_for(2), one = room_for(1);
  const Matrix b = sample(), c = sample();
  for (const Matrix* x : {&a, &b, &c}) earn(*x);
  ASSERT_TRUE(reuses(a));
  const ScopedSetting lower(Weft_REUSE_LIMIT, two);
  EXPECT_EQ((std::vector{keeps(a), keeps(b), keeps(c)}), (std::vector{true, false, true}));
  const ScopedSetting lowest(Weft_REUSE_LIMIT, one);
  EXPECT_EQ((std::vector{keeps(a), keeps(b), keeps(c)}), (std::vector{true, false, false}));
}

TEST_F(Reuse, ANewTransposeEvictsTheLeastRecentlyUsed) {
  const ScopedSetting limit(Weft_REUSE_LIMIT, room_for(2));
  const Matrix b = sample(), c = sample();
  for (const Matrix* x : {&a, &b, &a, &c}) earn(*x);
  EXPECT_EQ((std::vector{keeps(a), keeps(b), keeps(c)}), (std::vector{true, false, true}));
}

TEST_F(Reuse, AMatrixWithALentArrayKeepsNoTranspose) {
  std::vector<double> lent(4 * kSide, 1);
  const Matrix x = sample();
  reload(x, [&](GrB_Vector values) {
    void* array = lent.data();
    OK(GxB_Vector_load(values, &array, GrB_FP64, lent.size(), kValueBytes, GxB_IS_READONLY, nullptr));
  });
  earn(x);
  lent[0] = 9;
  EXPECT_FALSE(reuses(x));
}

TEST_F(Reuse, NothingIsRememberedAboutLentIndices) {
  std::vector<uint32_t> columns(kSide);
  std::iota(columns.begin(), columns.end(), 0);
  const Matrix x = band(kSide, 0, {1}).matrix(kSide, kSide), c = matrix_of(GrB_FP64, kSide, kSide);
  GxB_Container container = nullptr;
  OK(GxB_Container_new(&container));
  OK(GxB_unload_Matrix_into_Container(x, container, nullptr));
  void* array = columns.data();
  OK(GxB_Vector_load(container->i, &array, GrB_UINT32, kSide, kSide * sizeof(uint32_t), GxB_IS_READONLY, nullptr));
  OK(GxB_load_Matrix_from_Container(x, container, nullptr));
  OK(GxB_Container_free(&container));
  OK(GrB_mxm(c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, x, a, nullptr));
  EXPECT_EQ(entries_of(c).at({0, 2}), 2);
  std::swap(columns[0], columns[1]);
  OK(GrB_mxm(c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, x, a, nullptr));
  EXPECT_EQ(entries_of(c).at({0, 2}), 1);
}

TEST_F(Reuse, ManyThreadsMayReadWhileTransposesAreEarnedAndEvicted) {
  constexpr int kReaders = 6, kUses = 24;
  const ScopedSetting limit(Weft_REUSE_LIMIT, room_for(1));
  const Matrix rival = sample();
  const MatrixEntries expected = negated_transpose(entries_of(a));
  std::atomic<int> right = 0, ready = 0;
  {
    std::vector<std::jthread> readers;
    readers.reserve(kReaders);
    for (int k = 0; k < kReaders; k++) {
      readers.emplace_back([&] {
        for (ready++; ready < kReaders;) std::this_thread::yield();
        std::vector<Matrix> results(kUses);
        for (int use = 0; use < kUses; use++) results[use] = negated_transpose(use / 3 % 2 ? rival : a);
        for (const Matrix& result : results) right += entries_of(result) == expected;
      });
    }
  }
  EXPECT_EQ(right, kReaders * kUses);
  EXPECT_FALSE(keeps(a) && keeps(rival));
}

}  // namespace
}  // namespace test

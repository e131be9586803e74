// Single-entry edits, mixed with reads, against a std::map.
#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "model/random.hpp"
#include "support/entries.hpp"

namespace test {
namespace {

constexpr uint64_t kSide = 120;

// Sets or removes one entry, at a multiple of `spacing`, in both.
void edit(GrB_Matrix a, MatrixEntries& expected, model::Random& random, uint64_t spacing, int percent_set) {
  const uint64_t i = random.below(kSide) * spacing, j = random.below(kSide) * spacing;
  if (random.percent(percent_set)) {
    OK(GrB_Matrix_setElement_FP64(a, expected[{i, j}] = static_cast<double>(random.below(100)), i, j));
  } else {
    OK(GrB_Matrix_removeElement(a, i, j));
    expected.erase({i, j});
  }
}

bool agrees_at(GrB_Matrix a, const MatrixEntries& expected, uint64_t i, uint64_t j) {
  double value = -1;
  const GrB_Info info = GrB_Matrix_extractElement_FP64(&value, a, i, j);
  const auto found = expected.find({i, j});
  return found == expected.end() ? info == GrB_NO_VALUE : info == GrB_SUCCESS && value == found->second;
}

TEST(Edits, AgreeWithAMapWhileTheMatrixFillsAndEmpties) {
  model::Random random(1);
  for (const auto& [control, spacing] : {std::pair<int, uint64_t>{GxB_AUTO_SPARSITY, 1},
                                         {GxB_SPARSE, 1},
                                         {GxB_BITMAP, 1},
                                         {GxB_AUTO_SPARSITY, uint64_t{1} << 53}}) {
    const Matrix a = matrix_of(GrB_INT32, kSide * spacing, kSide * spacing);
    OK(GrB_Matrix_set_INT32(a, control, GxB_SPARSITY_CONTROL));
    MatrixEntries expected;
    for (const int percent_set : {90, 50, 2}) {
      for (int k = 0; k < 20'000; k++) {
        edit(a, expected, random, spacing, percent_set);
        ASSERT_EQ(count_of(a), expected.size());
        ASSERT_TRUE(agrees_at(a, expected, random.below(kSide) * spacing, random.below(kSide) * spacing));
        if (random.below(5'000) == 0) OK(GrB_Matrix_wait(a, GrB_MATERIALIZE));
      }
      ASSERT_EQ(entries_of(a), expected);
    }
  }
}

TEST(Edits, DoNotReachACopy) {
  const Matrix a = matrix_of(GrB_FP64, 50, 50, {{{1, 1}, 1}, {{2, 2}, 2}});
  OK(GrB_Matrix_setElement_FP64(a, 3, 3, 3));
  Matrix copy;
  OK(GrB_Matrix_dup(copy.out(), a));
  OK(GrB_Matrix_setElement_FP64(a, 9, 1, 1));
  OK(GrB_Matrix_removeElement(copy, 2, 2));
  EXPECT_EQ(entries_of(a), (MatrixEntries{{{1, 1}, 9}, {{2, 2}, 2}, {{3, 3}, 3}}));
  EXPECT_EQ(entries_of(copy), (MatrixEntries{{{1, 1}, 1}, {{3, 3}, 3}}));
}

// Lookups, copies and whole-matrix reads, each of which meets the pending edits in its own way.
bool reads_correctly(GrB_Matrix a, const MatrixEntries& expected, uint64_t seed) {
  model::Random random(seed);
  bool right = true;
  for (int k = 0; k < 200; k++) {
    right &= agrees_at(a, expected, random.below(kSide), random.below(kSide)) && count_of(a) == expected.size();
    if (!random.percent(1)) continue;
    Matrix copy = matrix_of(GrB_FP64, kSide, kSide);
    OK(random.percent(50) ? GrB_Matrix_dup(copy.out(), a)
                          : GrB_Matrix_apply(copy, a, nullptr, GrB_ABS_FP64, a, GrB_DESC_S));
    right &= entries_of(random.percent(70) ? copy.get() : a) == expected;
  }
  return right;
}

TEST(Edits, MayBePendingWhileManyThreadsRead) {
  constexpr int kReaders = 8;
  model::Random random(2);
  const Matrix a = matrix_of(GrB_FP64, kSide, kSide);
  MatrixEntries expected;
  std::atomic<int> right = 0;
  for (int round = 0; round < 40; round++) {
    for (int k = 0; k < 100; k++) edit(a, expected, random, 1, 70);
    std::atomic<int> ready = 0;
    std::vector<std::jthread> readers;
    for (int k = 0; k < kReaders; k++) {
      readers.emplace_back([&, seed = random.next()] {
        for (ready++; ready < kReaders;) std::this_thread::yield();
        right += reads_correctly(a, expected, seed);
      });
    }
  }
  EXPECT_EQ(right, 40 * kReaders);
}

}  // namespace
}  // namespace test

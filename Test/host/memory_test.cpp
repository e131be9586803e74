// Memory follows the live data. These count bytes.
#include <fstream>
#include <thread>

#include "host/host.hpp"

namespace test {
namespace {

using Memory = Host;

void leave_blocks_and_scratch() {
  for (int turn = 0; turn < 3; turn++) ones(1'000'000), ones(300'000), multiply_widely(100'000);
}

TEST_F(Memory, ThePoolKeepsToItsLimit) {
  leave_blocks_and_scratch();
  EXPECT_GT(allocator_bytes(), 8 * kMebibyte);
  for (const int kib : {3000, 500, 0}) {
    OK(GrB_Global_set_INT32(GrB_GLOBAL, kib, Weft_POOL_LIMIT));
    EXPECT_LE(allocator_bytes(), kib * 1024);
    leave_blocks_and_scratch();
    EXPECT_LE(allocator_bytes(), kib * 1024);
  }
  EXPECT_EQ(GrB_Global_set_INT32(GrB_GLOBAL, -1, Weft_POOL_LIMIT), GrB_INVALID_VALUE);
}

TEST_F(Memory, ThePoolCanBeEmptied) {
  leave_blocks_and_scratch();
  OK(Weft_release_memory());
  EXPECT_EQ(allocator_bytes(), 0);
}

TEST_F(Memory, WhatIsFreedAfterFinalizeIsNotPooled) {
  const Vector v = ones(20'000);
  OK(GrB_finalize());
}

TEST_F(Memory, SettingAndRemovingEntriesLeavesNothingBehind) {
  const Matrix a = matrix_of(GrB_FP64, 1ULL << 40, 1ULL << 40, {{{0, 0}, 1}});
  for (GrB_Index k = 1; k <= 300'000; k++) {
    OK(GrB_Matrix_setElement_FP64(a, static_cast<double>(k), k, k));
    OK(GrB_Matrix_removeElement(a, k - 1, k - 1));
  }
  EXPECT_LT(allocator_bytes(), 4 * kMebibyte);
  EXPECT_EQ(entries_of(a), (MatrixEntries{{{300'000, 300'000}, 300'000}}));
}

TEST_F(Memory, AssigningAndEmptyingRowsLeavesNothingBehind) {
  constexpr GrB_Index kWidth = 1000, kRows = 20'000;
  const Matrix a = matrix_of(GrB_FP64, 1ULL << 40, kWidth);
  VectorEntries entries;
  for (GrB_Index j = 0; j < 20; j++) entries[7 * j] = static_cast<double>(j);
  const Vector row = vector_of(GrB_FP64, kWidth, entries), none = vector_of(GrB_FP64, kWidth);
  for (GrB_Index i = 1; i <= kRows; i++) {
    OK(GrB_Row_assign(a, nullptr, nullptr, row, i, GrB_ALL, kWidth, nullptr));
    OK(GrB_Row_assign(a, nullptr, nullptr, none, i - 1, GrB_ALL, kWidth, nullptr));
  }
  EXPECT_LT(allocator_bytes(), 4 * kMebibyte);
  EXPECT_EQ(count_of(a), 20);
}

TEST_F(Memory, SettingTheSameEntriesAgainLeavesNothingBehind) {
  const ScopedSetting pool(Weft_POOL_LIMIT, 0);
  const Matrix a = matrix_of(GrB_FP64, 1'000'000, 1'000'000);
  for (GrB_Index k = 0; k < 1'000'000; k++) OK(GrB_Matrix_setElement_FP64(a, static_cast<double>(k), k % 500, 7));
  EXPECT_LT(allocator_bytes(), 8 * kMebibyte);
  EXPECT_EQ(sum_of(a), 500 * 999'749.5);
}

TEST_F(Memory, ThePoolGivesWayToAMerge) {
  const ScopedSetting threads(GxB_NTHREADS, 1);
  const Matrix a = edited_diagonal(20'000);
  for (int turn = 0; turn < 3; turn++) ones(3'000'000);
  static long cap;
  cap = allocator_bytes();
  refuses_malloc = [](size_t bytes) { return allocator_bytes() + static_cast<long>(bytes) > cap; };
  EXPECT_EQ(GrB_Matrix_wait(a, GrB_MATERIALIZE), GrB_SUCCESS);
}

TEST_F(Memory, RemovalsDoNotEachRetryAMergeThatHasFailed) {
  constexpr GrB_Index kSize = 40'000;
  const Matrix a = edited_diagonal(kSize);
  count_of(a);
  static std::atomic<int> refusals;
  refusals = 0;
  refuses_malloc = [](size_t) { return ++refusals > 0; };
  for (GrB_Index k = 0; k < kSize; k++) OK(GrB_Matrix_removeElement(a, k, k));
  EXPECT_TRUE(refusals > 0 && refusals < 50) << refusals;
  EXPECT_EQ(count_of(a), 0);
}

TEST_F(Memory, InitCanBeTriedAgainAfterEachOfItsAllocationsFails) {
  OK(GrB_finalize());
  long successes = 0;
  for (;; successes++) {
    allocations_left = successes;
    const GrB_Info info = init_metered();
    allocations_left = -1;
    if (info == GrB_SUCCESS) break;
    ASSERT_EQ(info, GrB_OUT_OF_MEMORY);
  }
  EXPECT_GT(successes, 0);
  EXPECT_EQ(sum_of(as_matrix(ones(100))), 101);
}

class DeferredMemory : public Host {
 protected:
  static constexpr GrB_Index kLength = 2'000'000;
  const ScopedSetting pool_{Weft_POOL_LIMIT, 0};
};

TEST_F(DeferredMemory, AFreedInputIsNotKeptForASmallerResult) {
  std::vector<Vector> results;
  for (long k = 1; k <= 4; k++) {
    results.push_back(negated(ones(kLength), GrB_INT8));
    EXPECT_LT(allocator_bytes(), (k + 1) * static_cast<long>(kLength));
  }
  for (const Vector& w : results) EXPECT_EQ(sum_of(as_matrix(w)), -1.0 - kLength);
}

TEST_F(DeferredMemory, NorIsOneThatIsOverwrittenOrCleared) {
  const Vector u = ones(kLength), v = ones(kLength);
  const Vector of_u = negated(u, GrB_INT8);
  OK(GrB_Vector_assign_FP64(u, nullptr, nullptr, 5, GrB_ALL, kLength, nullptr));
  EXPECT_LT(allocator_bytes(), 10 * kLength);
  const Vector of_v = negated(v, GrB_INT8);
  OK(GrB_Vector_clear(v));
  EXPECT_LT(allocator_bytes(), 3 * kLength);
  EXPECT_EQ(sum_of(as_matrix(of_u)) + sum_of(as_matrix(of_v)), -2.0 - 2 * kLength);
}

TEST_F(DeferredMemory, ASumDoesNotKeepAllItsTerms) {
  const Vector total = ones(kLength);
  for (int k = 0; k < 6; k++) {
    OK(GrB_Vector_eWiseAdd_BinaryOp(total, nullptr, nullptr, k % 2 ? GrB_PLUS_FP64 : GrB_MAX_FP64, total, ones(kLength),
                                    nullptr));
    EXPECT_LT(allocator_bytes(), 9 * kLength);
  }
  EXPECT_EQ(sum_of(as_matrix(total)), 4 * (kLength + 1));
}

TEST_F(DeferredMemory, AProductDoesNotKeepAFreedMatrix) {
  constexpr GrB_Index kRows = 50'000, kColumns = 40;
  Matrix a = matrix_of(GrB_FP64, kRows, kColumns);
  OK(GrB_Matrix_assign_FP64(a, nullptr, nullptr, 1, GrB_ALL, kRows, GrB_ALL, kColumns, nullptr));
  OK(GrB_Matrix_setElement_FP64(a, 2, 0, 1));
  const Vector w = vector_of(GrB_FP64, kRows);
  OK(GrB_mxv(w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, ones(kColumns), nullptr));
  ASSERT_TRUE(property(w, GxB_WILL_WAIT));
  a.out();
  EXPECT_LT(allocator_bytes(), kMebibyte);
  EXPECT_EQ(sum_of(as_matrix(w)), kRows * (kColumns + 1) + 1);
}

TEST_F(DeferredMemory, AnotherThreadMayFreeTheInput) {
  Vector u = ones(kLength), w;
  std::thread([&] { w = negated(u, GrB_INT8); }).join();
  ASSERT_TRUE(property(w, GxB_WILL_WAIT));
  u.out();
  EXPECT_LT(allocator_bytes(), 2 * kLength);
}

TEST_F(DeferredMemory, AChainThatRunsStepByStepHoldsFewArraysAtOnce) {
  const ScopedSetting control(GxB_JIT_C_CONTROL, GxB_JIT_OFF);
  const Vector u = ones(kLength);
  Vector w = negated(u);
  for (int step = 0; step < 10; step++) w = negated(w, step % 2 ? GrB_FP64 : GrB_INT64);
  static long peak;
  peak = 0;
  on_malloc = [] { peak = std::max(peak, allocator_bytes()); };
  OK(GrB_Vector_wait(w, GrB_MATERIALIZE));
  EXPECT_LT(peak, 4 * 8 * kLength);
}

TEST_F(DeferredMemory, AResultAsLargeAsItsFreedInputGoesOnWaiting) {
  EXPECT_TRUE(property(negated(negated(ones(kLength))), GxB_WILL_WAIT));
}

void add_one(void* z, const void* x) { *static_cast<double*>(z) = *static_cast<const double*>(x) + 1; }

// Makes an operator that no other has the text of, and uses it once.
void use_new_operator(int number, GxB_unary_function function) {
  const std::string text = "void f(double* z, const double* x) { *z = *x + 1 + 0 * " + std::to_string(number) + "; }";
  UnaryOp op;
  OK(GxB_UnaryOp_new(op.out(), function, GrB_FP64, GrB_FP64, "f", text.c_str()));
  const Vector v = full_vector_of(GrB_FP64, {1, 2});
  OK(GrB_Vector_apply(v, nullptr, nullptr, op, v, nullptr));
  ASSERT_EQ(values_of(v), (std::vector<double>{2, 3}));
}

TEST_F(Memory, TheKernelTableLevelsOff) {
  for (int k = 0; k < 3000; k++) use_new_operator(k, add_one);
  const long before = heap_bytes();
  for (int k = 3000; k < 6000; k++) use_new_operator(k, add_one);
  EXPECT_LT(heap_bytes() - before, 20'000);
}

int mapped_operators() {
  std::ifstream maps("/proc/self/maps");
  int count = 0;
  for (std::string line; std::getline(maps, line);)
    count += line.find("/operator_") != std::string::npos && line.find(" r-xp ") != std::string::npos;
  return count;
}

TEST_F(Memory, CompiledFunctionsAreUnloadedWithTheirOperators) {
  UnaryOp kept;
  OK(GxB_UnaryOp_new(kept.out(), nullptr, GrB_FP64, GrB_FP64, "g", "void g(double* z, double* x) { *z = 3 * *x; }"));
  for (int k = 0; k < 70; k++) use_new_operator(k, nullptr);
  EXPECT_EQ(mapped_operators(), 64 + 1);
  const Vector v = full_vector_of(GrB_FP64, {1, 2});
  OK(GrB_Vector_apply(v, nullptr, nullptr, kept, v, nullptr));
  EXPECT_EQ(values_of(v), (std::vector<double>{3, 6}));
}

}  // namespace
}  // namespace test

// Edits of entries, rows and columns, mixed with reads, against a std::map.
#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "model/random.hpp"
#include "support/bands.hpp"
#include "support/kernels.hpp"
#include "support/trace.hpp"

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

// A matrix and its map, which take random small edits and reads. Indices are multiples of `spacing`.
class EditedMatrix {
 public:
  EditedMatrix(int sparsity, bool iso, uint64_t spacing) : iso_(iso), spacing_(spacing) {
    Tuples tuples;
    for (uint64_t k = 0; k < 8 * lines_; k++)
      tuples.add(k / 8 * spacing, (k / 8 + k % 8 * 31) % lines_ * spacing, value());
    a = tuples.matrix(side(), side(), sparsity);
    expected = tuples.entries();
    if (iso) OK(GrB_Matrix_apply(a, nullptr, nullptr, GxB_ONE_FP64, a, nullptr));
    OK(GrB_Matrix_wait(a, GrB_MATERIALIZE));
  }

  Matrix a;
  MatrixEntries expected;

  void assign_line(bool is_row, int count) {
    const uint64_t at = index();
    const VectorEntries line = random_line(count);
    const Vector u = built(line);
    OK(is_row ? GrB_Row_assign(a, nullptr, nullptr, u, at, GrB_ALL, side(), nullptr)
              : GrB_Col_assign(a, nullptr, nullptr, u, GrB_ALL, side(), at, nullptr));
    std::erase_if(expected, [&](const auto& entry) { return (is_row ? entry.first.first : entry.first.second) == at; });
    for (const auto& [k, x] : line) expected[is_row ? std::pair(at, k) : std::pair(k, at)] = x;
  }

  // Removes an entry, and may put one back in its place.
  void remove(bool reinsert) {
    auto found = expected.lower_bound({index(), 0});
    if (found == expected.end()) found = expected.begin();
    const auto [i, j] = found->first;
    OK(GrB_Matrix_removeElement(a, i, j));
    expected.erase(found);
    if (reinsert) OK(GrB_Matrix_setElement_FP64(a, expected[{i, j}] = value(), i, j));
  }

  void grow() {
    lines_++;
    OK(GrB_Matrix_resize(a, side(), side()));
  }

  void read_row() {
    const uint64_t i = index();
    const Vector w = vector_of(GrB_FP64, side());
    OK(GrB_Col_extract(w, nullptr, nullptr, a, GrB_ALL, side(), i, GrB_DESC_T0));
    EXPECT_EQ(entries_of(w), product({{i, 1}}));
  }

  void read_columns() {
    const GrB_Index list[] = {index(), index(), index()};
    const Matrix part = matrix_of(GrB_FP64, side(), 3);
    OK(GrB_Matrix_extract(part, nullptr, nullptr, a, GrB_ALL, side(), list, 3, nullptr));
    MatrixEntries wanted;
    for (const auto& [cell, x] : expected) {
      for (uint64_t k = 0; k < 3; k++) {
        if (cell.second == list[k]) wanted[{cell.first, k}] = x;
      }
    }
    EXPECT_EQ(entries_of(part), wanted);
  }

  void multiply() {
    const VectorEntries frontier = random_line(3);
    const Vector u = built(frontier), w = vector_of(GrB_FP64, side());
    OK(GrB_vxm(w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, u, a, nullptr));
    EXPECT_EQ(entries_of(w), product(frontier));
  }

  static constexpr int kActions = 10;
  void act(int action) {
    if (action < 4) return assign_line(action % 2 == 0, action < 2 ? 12 : 0);
    if (action < 6) return remove(action == 4);
    if (action == 6) return read_row();
    if (action == 7) return read_columns();
    if (action == 8) return multiply();
    grow();
  }

 private:
  uint64_t side() const { return lines_ * spacing_; }
  double value() { return iso_ ? 1 : static_cast<double>(random_.below(100)); }
  // Often among the last few, so that actions meet each other and the new lines.
  uint64_t index() { return (lines_ - 1 - random_.below(random_.percent(50) ? 12 : lines_)) * spacing_; }

  VectorEntries random_line(int count) {
    VectorEntries line;
    for (int k = 0; k < count; k++) line[index()] = value();
    return line;
  }

  // Not by edits, whose merging would show in the trace.
  Vector built(const VectorEntries& line) const {
    Tuples tuples;
    for (const auto& [k, x] : line) tuples.add(k, 0, x);
    return line.empty() ? vector_of(GrB_FP64, side()) : tuples.vector(side());
  }

  VectorEntries product(const VectorEntries& u) const {
    VectorEntries w;
    for (const auto& [i, x] : u) {
      for (auto at = expected.lower_bound({i, 0}); at != expected.end() && at->first.first == i; ++at)
        w[at->first.second] += x * at->second;
    }
    return w;
  }

  model::Random random_{3};
  const bool iso_;
  const uint64_t spacing_;
  uint64_t lines_ = 400;
};

void for_each_edited_matrix(void (*body)(EditedMatrix&)) {
  const GenericKernels generic;
  for (const bool iso : {false, true}) {
    for (const auto& [sparsity, spacing] :
         {std::pair<int, uint64_t>{GxB_SPARSE, 1}, {GxB_HYPERSPARSE, uint64_t{1} << 40}}) {
      SCOPED_TRACE(std::string(iso ? "iso " : "") + (sparsity == GxB_SPARSE ? "sparse" : "hypersparse"));
      EditedMatrix edited(sparsity, iso, spacing);
      ASSERT_EQ(property(edited.a, GxB_ISO), iso);
      body(edited);
    }
  }
}

TEST(Edits, StayPendingThroughSmallWritesAndReads) {
  for_each_edited_matrix([](EditedMatrix& edited) {
    edited.remove(false);
    for (int k = 0; k < 3 * EditedMatrix::kActions; k++) {
      const Trace trace;
      edited.act(k % EditedMatrix::kActions);
      EXPECT_TRUE(property(edited.a, GxB_WILL_WAIT) && !Trace::has_step("edits=merge"))
          << "action " << k << ": " << Trace::text();
    }
    EXPECT_TRUE(entries_of(edited.a) == edited.expected);
  });
}

TEST(Edits, OfRowsAndColumnsAgreeWithAMap) {
  for_each_edited_matrix([](EditedMatrix& edited) {
    constexpr int kSteps = 1500;
    model::Random random(4);
    int pending = 0;
    for (int step = 0; step < kSteps && !testing::Test::HasFailure(); step++) {
      edited.act(static_cast<int>(random.below(EditedMatrix::kActions)));
      ASSERT_EQ(count_of(edited.a), edited.expected.size()) << "step " << step;
      pending += property(edited.a, GxB_WILL_WAIT) != 0;
    }
    EXPECT_GT(pending, kSteps * 9 / 10);
    EXPECT_TRUE(entries_of(edited.a) == edited.expected);
  });
}

TEST(Edits, OfOneRowOverAndOverDoNotFillMemory) {
  constexpr GrB_Index kWidth = 200, kHeight = 100000;
  const Matrix a = matrix_of(GrB_FP64, kHeight, kWidth, {{{0, 0}, 1}, {{1, 1}, 2}});
  std::vector<double> values(kWidth, 3);
  values[0] = 4;
  const Vector line = full_vector_of(GrB_FP64, values);
  for (int k = 0; k < 5000; k++) OK(GrB_Row_assign(a, nullptr, nullptr, line, 7, GrB_ALL, kWidth, nullptr));
  size_t bytes = 0;
  OK(GxB_Matrix_memoryUsage(&bytes, a));
  EXPECT_LT(bytes, size_t{10} << 20);
  EXPECT_EQ(count_of(a), kWidth + 2);
}

// Sorting its rows also gives it its best form, which here is a bitmap.
TEST(Edits, ReachAMatrixThatWasPackedAsJumbled) {
  constexpr GrB_Index kWidth = 8;
  MatrixEntries expected;
  for (GrB_Index k = 0; k < kWidth * kWidth; k += 2) expected[{k / kWidth, k % kWidth}] = static_cast<double>(k);
  const Matrix a = matrix_of(GrB_FP64, kWidth, kWidth, expected);
  GrB_Index *offsets = nullptr, *indices = nullptr, sizes[3];
  void* values = nullptr;
  OK(GxB_Matrix_unpack_CSR(a, &offsets, &indices, &values, sizes, sizes + 1, sizes + 2, nullptr, nullptr, nullptr));
  OK(GxB_Matrix_pack_CSR(a, &offsets, &indices, &values, sizes[0], sizes[1], sizes[2], false, true, nullptr));
  const Vector line = vector_of(GrB_FP64, kWidth, {{2, 5}, {3, 6}});
  OK(GrB_Row_assign(a, nullptr, GrB_PLUS_FP64, line, 1, GrB_ALL, kWidth, nullptr));
  expected[{1, 2}] += 5;
  expected[{1, 3}] = 6;
  EXPECT_EQ(entries_of(a), expected);
}

}  // namespace
}  // namespace test

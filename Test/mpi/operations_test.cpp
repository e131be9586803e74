#include <gtest/gtest.h>

#include <cmath>

#include "mpi/programs.hpp"

namespace test {
namespace {

TEST(Distributed, RandomCallsGiveTheResultsOfOneProcess) {
  const char* scale = std::getenv("WEFT_TEST_SCALE");
  const auto grids = static_cast<uint64_t>(std::ceil(10 * (scale ? std::strtod(scale, nullptr) : 1)));
  const PairAlgebra pairs;
  for (uint64_t number = 0, seed = uint64_t{1000000} * ranks(); number < grids; number++) {
    const Grid grid = random_grid(seed);
    for (int call = 0; call < 3 * Program::kKinds; call++, seed++) {
      Program program(grid, pairs, seed);
      SCOPED_TRACE(program.name + ", seed " + std::to_string(seed));
      // A product with a vector may take another way when it is repeated.
      for (int turn = 0; turn < (program.name == "mxv" || program.name == "vxm" ? 3 : 1); turn++) {
        OK(program.plain());
        ASSERT_EQ(program.spread(), GrB_SUCCESS) << Weft_MPI_last_error();
        const Twin& c = program.twins[0];
        ASSERT_EQ(contents_of(c.spread.get()), contents_of(c.plain.get()));
      }
    }
  }
}

TEST(Distributed, SumsAndCountsReachEveryRank) {
  const PairAlgebra pairs;
  const Grid grid = random_grid(1);
  std::mt19937_64 random(1);
  for (const double share : {0.0, 0.01, 0.5}) {
    const Twin a = random_twin(random, grid, GrB_INT64, 30, GrB_Index{1} << 40, share);
    const Twin u = random_twin(random, grid, pairs.type, 30, kVector, share);
    int64_t sums[] = {7, 7};
    OK(Weft_MPI_reduce(sums, GrB_MINUS_INT64, GrB_PLUS_MONOID_INT64, a.spread, nullptr));
    OK(GrB_Matrix_reduce_INT64(sums + 1, GrB_MINUS_INT64, GrB_PLUS_MONOID_INT64, a.plain, nullptr));
    EXPECT_EQ(sums[0], sums[1]);
    Pair ours{}, theirs{};
    OK(Weft_MPI_reduce(&ours, nullptr, pairs.sum, u.spread, nullptr));
    OK(GrB_Matrix_reduce_UDT(&theirs, nullptr, pairs.sum, u.plain, nullptr));
    EXPECT_EQ(std::pair(ours.first, ours.second), std::pair(theirs.first, theirs.second));

    Spread copy;
    GrB_Index counts[3];
    OK(Weft_MPI_dup(copy.out(), a.spread));
    OK(Weft_MPI_clear(a.spread));
    OK(Weft_MPI_nvals(counts, copy));
    OK(Weft_MPI_nvals(counts + 1, a.spread));
    OK(GrB_Matrix_nvals(counts + 2, a.plain));
    EXPECT_EQ(std::pair(counts[0], counts[1]), std::pair(counts[2], GrB_Index{0}));
  }
}

TEST(Distributed, BuildCombinesInTheOrderOfTheRanksAndOneRankCanGather) {
  const Grid grid = random_grid(2);
  Spread a;
  OK(Weft_MPI_Matrix_new(a.out(), grid, GrB_INT64, 100, 200));
  const GrB_Index rows[] = {77, 77}, columns[] = {150, 150};
  const int64_t values[] = {own_rank(), own_rank() + 1000};
  OK(Weft_MPI_build(a, rows, columns, values, 2, GrB_SECOND_INT64));
  Matrix whole;
  OK(Weft_MPI_gather(whole.out(), a, ranks() - 1));
  ASSERT_EQ(whole.get() != nullptr, own_rank() == ranks() - 1);
  EXPECT_EQ(contents_of(a.get()), "100 by 200: (77,150)=" + std::to_string(ranks() + 999) + ",0");

  GrB_Index row = 0, column = 0, count = 1;
  OK(Weft_MPI_local_tuples(&row, &column, nullptr, &count, a));
  EXPECT_EQ(std::pair(row, column), std::pair(77 * count, 150 * count));
  MPI_Allreduce(MPI_IN_PLACE, &count, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
  EXPECT_EQ(count, 1U);
}

Weft_MPI_GridInfo info_of(Weft_MPI_Grid grid) {
  Weft_MPI_GridInfo info{};
  OK(Weft_MPI_Grid_info(&info, grid));
  return info;
}

TEST(Distributed, SmallLimitsCutAProductIntoBatchesAndItsMessagesIntoPieces) {
  std::vector<Weft_MPI_GridInfo> sent;
  for (const Weft_MPI_Options options : {Weft_MPI_Options{}, {.batch_bytes = 2000}, {.message_bytes = 64}}) {
    Grid grid;
    OK(Weft_MPI_Grid_new(grid.out(), MPI_COMM_WORLD, &options));
    std::mt19937_64 random(1);
    const Twin a = random_twin(random, grid, GrB_INT64, 45, 45, 0.3);
    OK(Weft_MPI_mxm(a.spread, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_INT64, a.spread, a.spread, nullptr));
    sent.push_back(info_of(grid));
    OK(GrB_mxm(a.plain, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_INT64, a.plain, a.plain, nullptr));
    EXPECT_EQ(contents_of(a.spread.get()), contents_of(a.plain.get()));
  }
  EXPECT_EQ(sent[0].rows * sent[0].columns, ranks());
  EXPECT_EQ(sent[1].agreements > sent[0].agreements, ranks() > 1);
  EXPECT_EQ(sent[2].bytes, sent[0].bytes);
  EXPECT_GE(sent[2].messages, sent[2].bytes / 64);
}

TEST(Distributed, RepeatedProductsWithAMeshSendOnlyItsHalo) {
  constexpr GrB_Index kSize = 30000;
  std::vector<GrB_Index> rows, columns;
  std::vector<int64_t> values;
  for (GrB_Index k = 0; k < 3 * kSize; k++) {
    rows.push_back(k / 3);
    columns.push_back((k / 3 + k % 3 * k % 7) % kSize);
    values.push_back(static_cast<int64_t>(k % 5) - 2);
  }
  for (const bool on_right : {true, false}) {
    Grid grid;
    const Weft_MPI_Options strips = {.rows = on_right ? 0 : 1, .columns = on_right ? 1 : 0, .contiguous = true};
    OK(Weft_MPI_Grid_new(grid.out(), MPI_COMM_WORLD, &strips));
    std::mt19937_64 random(1);
    const Twin a = random_twin(random, grid, GrB_INT64, kSize, kSize, 0),
               u = random_twin(random, grid, GrB_INT64, kSize, kVector, 0);
    const GrB_Index count = own_rank() == 0 ? rows.size() : 0;
    OK(Weft_MPI_build(a.spread, rows.data(), columns.data(), values.data(), count, GrB_PLUS_INT64));
    OK(GrB_Matrix_build_INT64(a.plain, rows.data(), columns.data(), values.data(), rows.size(), GrB_PLUS_INT64));
    OK(Weft_MPI_build(u.spread, rows.data(), nullptr, values.data(), count, GrB_PLUS_INT64));
    OK(GrB_Vector_build_INT64(u.vector(), rows.data(), values.data(), rows.size(), GrB_PLUS_INT64));

    std::vector<bool> sent_little;
    for (int step = 0; step < 6; step++) {
      if (step == 3) {
        OK(Weft_MPI_transpose(a.spread, nullptr, nullptr, a.spread, nullptr));
        OK(GrB_transpose(a.plain, nullptr, nullptr, a.plain, nullptr));
      }
      const GrB_Semiring ring = GxB_PLUS_MINUS_INT64;
      const uint64_t before = info_of(grid).bytes;
      OK(on_right ? Weft_MPI_mxv(u.spread, nullptr, GrB_PLUS_INT64, ring, a.spread, u.spread, nullptr)
                  : Weft_MPI_vxm(u.spread, nullptr, GrB_PLUS_INT64, ring, u.spread, a.spread, nullptr));
      sent_little.push_back(info_of(grid).bytes - before < 2000);
      OK(on_right ? GrB_mxv(u.vector(), nullptr, GrB_PLUS_INT64, ring, a.plain, u.vector(), nullptr)
                  : GrB_vxm(u.vector(), nullptr, GrB_PLUS_INT64, ring, u.vector(), a.plain, nullptr));
    }
    EXPECT_TRUE(contents_of(u.spread.get()) == contents_of(u.plain.get()));
    EXPECT_EQ(sent_little, (std::vector<bool>{ranks() == 1, true, true, ranks() == 1, true, true}));
  }
}

TEST(Distributed, AMeshTimesAMatrixFetchesOnlyTheRowsThatItNeeds) {
  constexpr GrB_Index kSize = 2700;
  std::vector<GrB_Index> rows, columns;
  std::vector<int64_t> values;
  for (GrB_Index k = 0; k < 3 * kSize; k++) {
    rows.push_back(k / 3);
    columns.push_back((k / 3 + kSize - 3 + k % 3 * k % 7) % kSize);
    values.push_back(static_cast<int64_t>(k % 5) - 2);
  }
  Grid grid;
  const Weft_MPI_Options strips = {.columns = 1, .contiguous = true};
  OK(Weft_MPI_Grid_new(grid.out(), MPI_COMM_WORLD, &strips));
  std::mt19937_64 random(1);
  const Twin a = random_twin(random, grid, GrB_INT64, kSize, kSize, 0);
  OK(Weft_MPI_build(a.spread, rows.data(), columns.data(), values.data(), own_rank() == 0 ? rows.size() : 0,
                    GrB_PLUS_INT64));
  OK(GrB_Matrix_build_INT64(a.plain, rows.data(), columns.data(), values.data(), rows.size(), GrB_PLUS_INT64));
  for (const GrB_Semiring ring : {GxB_PLUS_MINUS_INT64, GxB_MAX_SECONDI_INT64}) {
    const uint64_t before = info_of(grid).bytes;
    OK(Weft_MPI_mxm(a.spread, nullptr, nullptr, ring, a.spread, a.spread, nullptr));
    EXPECT_LT(info_of(grid).bytes - before, 4000U);
    OK(GrB_mxm(a.plain, nullptr, nullptr, ring, a.plain, a.plain, nullptr));
    EXPECT_TRUE(contents_of(a.spread.get()) == contents_of(a.plain.get()));
  }
}

// The largest block over the mean, for an R-MAT graph whose vertices have not been shuffled.
double imbalance(bool contiguous) {
  constexpr int kScale = 16, kEdges = 1 << 18;
  Grid grid;
  const Weft_MPI_Options options = {.contiguous = contiguous};
  OK(Weft_MPI_Grid_new(grid.out(), MPI_COMM_WORLD, &options));
  std::mt19937_64 random(own_rank());
  std::vector<GrB_Index> rows(kEdges / ranks()), columns(rows.size());
  for (size_t k = 0; k < rows.size(); k++) {
    for (uint64_t level = 0, bits = 0; level < kScale; level++, bits >>= 8) {
      if (level % 8 == 0) bits = random();
      const uint64_t percent = (bits & 255) * 100 / 256;
      rows[k] = 2 * rows[k] + (percent >= 76);
      columns[k] = 2 * columns[k] + ((percent >= 57 && percent < 76) || percent >= 95);
    }
  }
  Spread a;
  OK(Weft_MPI_Matrix_new(a.out(), grid, GrB_UINT64, 1 << kScale, 1 << kScale));
  OK(Weft_MPI_build(a, rows.data(), columns.data(), rows.data(), rows.size(), GrB_FIRST_UINT64));
  GrB_Matrix block = nullptr;
  GrB_Index total = 0, largest = 0;
  OK(Weft_MPI_nvals(&total, a));
  OK(Weft_MPI_block(&block, a));
  OK(GrB_Matrix_nvals(&largest, block));
  MPI_Allreduce(MPI_IN_PLACE, &largest, 1, MPI_UINT64_T, MPI_MAX, MPI_COMM_WORLD);
  return static_cast<double>(largest * ranks()) / static_cast<double>(total);
}

TEST(Distributed, ASkewedGraphIsBalancedUnlessTheGridIsContiguous) {
  EXPECT_LT(imbalance(false), 1.3);
  EXPECT_EQ(imbalance(true) > 1.3, ranks() > 1);
}

}  // namespace
}  // namespace test

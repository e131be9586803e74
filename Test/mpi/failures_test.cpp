// A failure on one rank is the same failure on all, and changes nothing.
#include <gtest/gtest.h>

#include "mpi/programs.hpp"
#include "support/allocator.hpp"

namespace test {
namespace {

void expect_on_all_ranks(GrB_Info info, GrB_Info code, const std::string& words) {
  char first_text[1024] = {};
  std::snprintf(first_text, sizeof first_text, "%s", Weft_MPI_last_error());
  MPI_Bcast(first_text, sizeof first_text, MPI_CHAR, 0, MPI_COMM_WORLD);
  EXPECT_EQ(info, code) << words;
  EXPECT_STREQ(Weft_MPI_last_error(), first_text);
  EXPECT_NE(std::string(first_text).find(words), std::string::npos) << first_text;
}

TEST(DistributedFailure, ABadArgumentOnOneRankIsNamedOnAll) {
  const Grid grid = random_grid(1);
  std::mt19937_64 random(1);
  const Twin a = random_twin(random, grid, GrB_INT64, 9, 9, 0.5), wide = random_twin(random, grid, GrB_INT64, 9, 20, 0);
  const Twin u = random_twin(random, grid, GrB_INT64, 9, kVector, 1);
  const bool is_last = own_rank() == ranks() - 1;
  const std::string on_last = "on rank " + std::to_string(ranks() - 1) + ": ";
  const GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_INT64;
  const Weft_MPI_Matrix c = a.spread;

  expect_on_all_ranks(Weft_MPI_mxm(is_last ? nullptr : c, nullptr, nullptr, ring, c, c, GrB_DESC_T0), GrB_NULL_POINTER,
                      on_last + "the output is NULL");
  expect_on_all_ranks(Weft_MPI_mxm(c, nullptr, nullptr, is_last ? nullptr : ring, c, c, nullptr), GrB_NULL_POINTER,
                      on_last + "the semiring");
  expect_on_all_ranks(Weft_MPI_mxm(c, nullptr, nullptr, ring, is_last ? wide.spread : c, c, nullptr),
                      GrB_DIMENSION_MISMATCH, "a 9-by-20 matrix by a 9-by-9");
  expect_on_all_ranks(Weft_MPI_mxv(u.spread, c, nullptr, ring, c, u.spread, nullptr), GrB_DIMENSION_MISMATCH,
                      "the mask is a 9-by-9 matrix");
  expect_on_all_ranks(Weft_MPI_clear(is_last ? nullptr : c), GrB_NULL_POINTER, on_last + "A is NULL");
  expect_on_all_ranks(
      Weft_MPI_apply(c, nullptr, is_last ? GxB_FIRSTI_INT64 : GrB_PLUS_INT64, GrB_AINV_INT64, c, nullptr),
      GrB_NOT_IMPLEMENTED, on_last);
  expect_on_all_ranks(Weft_MPI_extract(u.spread, nullptr, nullptr, u.spread, u.spread, nullptr),
                      GrB_INDEX_OUT_OF_BOUNDS, "index -1 is outside");

  const GrB_Index rows[] = {8, 8}, columns[] = {17, is_last ? 20U : 17U}, repeated[] = {17, 17};
  const int64_t values[] = {1, 2};
  expect_on_all_ranks(Weft_MPI_build(wide.spread, rows, columns, values, 2, GrB_PLUS_INT64), GrB_INDEX_OUT_OF_BOUNDS,
                      on_last + "tuple 1 is at (8, 20)");
  expect_on_all_ranks(Weft_MPI_build(wide.spread, rows, repeated, values, 2, nullptr), GrB_INVALID_VALUE,
                      "index 17 is given more than once in vector 8");
  expect_on_all_ranks(Weft_MPI_build(c, nullptr, nullptr, nullptr, 0, nullptr), GrB_OUTPUT_NOT_EMPTY,
                      "already has entries");

  Grid other;
  const Weft_MPI_Options misfit = {.rows = is_last ? ranks() + 1 : 0};
  expect_on_all_ranks(Weft_MPI_Grid_new(other.out(), MPI_COMM_WORLD, &misfit), GrB_INVALID_VALUE,
                      on_last + std::to_string(ranks()) + " ranks do not make");
  other = random_grid(1);
  const Twin stranger = random_twin(random, other, GrB_INT64, 9, 9, 0.5);
  expect_on_all_ranks(Weft_MPI_assign(c, nullptr, nullptr, stranger.spread, nullptr), GrB_INVALID_VALUE,
                      "on another grid");
  for (const Twin* twin : {&a, &wide, &u}) EXPECT_EQ(contents_of(twin->spread.get()), contents_of(twin->plain.get()));
}

TEST(DistributedFailure, RanksThatMakeDifferentCallsAllFail) {
  const Grid grid = random_grid(1);
  std::mt19937_64 random(1);
  const Twin a = random_twin(random, grid, GrB_INT64, 9, 9, 0.5), b = random_twin(random, grid, GrB_INT64, 9, 9, 0.5);
  if (ranks() > 1) {
    const bool is_first = own_rank() == 0;
    const auto expect_disagreement = [](GrB_Info info) {
      expect_on_all_ranks(info, GrB_INVALID_VALUE, "different calls");
    };
    GrB_Index count = 0;
    Spread made;
    expect_disagreement(is_first ? Weft_MPI_nvals(&count, a.spread)
                                 : Weft_MPI_transpose(a.spread, nullptr, nullptr, b.spread, nullptr));
    expect_disagreement(Weft_MPI_assign(a.spread, nullptr, nullptr, b.spread, is_first ? GrB_DESC_T0 : nullptr));
    expect_disagreement(Weft_MPI_clear(is_first ? a.spread : b.spread));
    expect_disagreement(Weft_MPI_Vector_new(made.out(), grid, GrB_FP64, 5 + is_first));
    expect_disagreement(Weft_MPI_Vector_new(made.out(), grid, is_first ? GrB_INT64 : GrB_FP64, 5));
  }
  EXPECT_EQ(contents_of(a.spread.get()), contents_of(a.plain.get()));
}

// Returns whether an allocation was refused.
bool attempt_short_of_memory(Program& program, int victim, long successes, GrB_Info& info) {
  int struck = 0;
  if (own_rank() == victim) {
    const FailingAllocations failing(successes,
                                     successes % 2 ? FailingAllocations::kOne : FailingAllocations::kAllTheRest);
    info = program.spread();
    struck = failing.struck();
  } else {
    info = program.spread();
  }
  MPI_Bcast(&struck, 1, MPI_INT, victim, MPI_COMM_WORLD);
  return struck;
}

TEST(DistributedFailure, RunningOutOfMemoryOnOneRankChangesNothing) {
  const PairAlgebra pairs;
  const Grid grid = random_grid(ranks());
  for (int kind = 0; kind < Program::kKinds; kind++) {
    Program program(grid, pairs, ranks() * Program::kKinds + kind, /*small=*/true);
    SCOPED_TRACE(program.name);
    const Twin& c = program.twins[0];
    GrB_Info info = GrB_OUT_OF_MEMORY;
    // Later allocations are tried more sparsely, and by steps that differ with the number of ranks.
    for (long successes = 0; info != GrB_SUCCESS; successes += 1 + successes * ranks() / 24) {
      const bool struck = attempt_short_of_memory(program, kind % ranks(), successes, info);
      if (info == GrB_SUCCESS) break;
      ASSERT_TRUE(struck) << Weft_MPI_last_error();
      expect_on_all_ranks(info, GrB_OUT_OF_MEMORY, "on rank " + std::to_string(kind % ranks()));
      ASSERT_EQ(contents_of(c.spread.get()), contents_of(c.plain.get())) << successes;
    }
    OK(program.plain());
    EXPECT_EQ(contents_of(c.spread.get()), contents_of(c.plain.get()));
  }
}

}  // namespace
}  // namespace test

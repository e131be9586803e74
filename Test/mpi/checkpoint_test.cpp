#include <fstream>

#include "mpi/programs.hpp"
#include "mpi/shared_folder.hpp"
#include "support/allocator.hpp"

namespace test {
namespace {

class Checkpoint : public InSharedFolder {
 protected:
  std::string loaded(Weft_MPI_Grid grid, GrB_Type type = nullptr) const {
    Spread a;
    return Weft_MPI_load(a.out(), grid, type, path_.c_str()) == GrB_SUCCESS ? contents_of(a.get())
                                                                            : Weft_MPI_last_error();
  }

  std::filesystem::path path_ = folder_ / "a.ckpt";
  std::mt19937_64 random_{1};
};

TEST_F(Checkpoint, OpensOnOtherGridsAndNumbersOfRanks) {
  const PairAlgebra pairs;
  MPI_Comm part = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, own_rank() % 3 == 0, 0, &part);
  Grid fewer;
  OK(Weft_MPI_Grid_new(fewer.out(), part, nullptr));
  MPI_Comm_free(&part);
  const std::tuple<GrB_Type, GrB_Index, GrB_Index, double> cases[] = {{GrB_FP64, 30, 20, 0.3},
                                                                      {pairs.type, GrB_Index{1} << 40, 9, 0.3},
                                                                      {GrB_BOOL, 40, kVector, 1},
                                                                      {GrB_INT64, 5, 0, 0}};
  for (const auto& [type, rows, columns, share] : cases) {
    const Twin a = random_twin(random_, random_grid(rows), type, rows, columns, share);
    OK(Weft_MPI_save(a.spread, path_.c_str()));
    EXPECT_EQ(loaded(fewer, type), contents_of(a.plain.get()));
    EXPECT_EQ(loaded(random_grid(rows + 1), type == pairs.type ? type : nullptr), contents_of(a.plain.get()));
    MPI_Barrier(MPI_COMM_WORLD);
  }
}

TEST_F(Checkpoint, TheFirstVersionStillOpens) {
  path_ = WEFT_SOURCE_DIR "/Test/mpi/fixtures/version-1.ckpt";
  EXPECT_EQ(loaded(random_grid(1)), "1099511627776 by 3: (0,2)=5,0 (7,0)=-6,0 (1099511627775,1)=7,0");
}

TEST_F(Checkpoint, ADamagedFileOrAWrongTypeIsNamed) {
  const Grid grid = random_grid(1);
  const auto expect_refusal = [&](const char* words, GrB_Type type = nullptr) {
    const std::string message = loaded(grid, type);
    EXPECT_NE(message.find(path_.string() + words), std::string::npos) << message;
  };
  const auto overwrite = [&](std::streamoff at) {
    on_first_rank([&] { std::fstream(path_).seekp(at, at < 0 ? std::ios::end : std::ios::beg).put('?'); });
  };
  expect_refusal(": No such file");
  OK(Weft_MPI_save(random_twin(random_, grid, GrB_INT64, 30, 30, 0.5).spread, path_.c_str()));
  expect_refusal(" holds another type", GrB_FP64);
  overwrite(-9);
  expect_refusal(" is damaged or cut short");
  on_first_rank([&] { std::filesystem::resize_file(path_, 300); });
  expect_refusal(" is damaged or cut short");
  overwrite(16);
  expect_refusal(" is damaged: its header");
  overwrite(8);
  expect_refusal(" has version 63");
  overwrite(0);
  expect_refusal(" is not a checkpoint");
}

TEST_F(Checkpoint, AFailedSaveLeavesWhatWasThere) {
  const Grid grid = random_grid(1);
  const Twin old = random_twin(random_, grid, GrB_INT64, 9, 9, 0.5),
             fresh = random_twin(random_, grid, GrB_INT64, 20, 9, 0.5);
  OK(Weft_MPI_save(old.spread, path_.c_str()));
  EXPECT_EQ(Weft_MPI_save(fresh.spread, folder_.c_str()), GrB_INVALID_VALUE);
  EXPECT_EQ(Weft_MPI_save(fresh.spread, (folder_ / "missing/a").c_str()), GrB_INVALID_VALUE);
  const auto save_short_of_memory = [&](long successes) {
    const FailingAllocations failing(own_rank() == ranks() - 1 ? successes : LONG_MAX);
    return Weft_MPI_save(fresh.spread, path_.c_str());
  };
  for (long successes = 0; save_short_of_memory(successes) != GrB_SUCCESS; successes++) {
    ASSERT_EQ(loaded(grid), contents_of(old.plain.get()));
  }
  EXPECT_EQ(loaded(grid), contents_of(fresh.plain.get()));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_), {}), 1);
}

}  // namespace
}  // namespace test

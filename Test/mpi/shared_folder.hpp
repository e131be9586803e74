// A scratch folder that all ranks see.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <functional>

#include "mpi/twins.hpp"

namespace test {

class InSharedFolder : public testing::Test {
 protected:
  InSharedFolder() {
    int number = getpid();
    MPI_Bcast(&number, 1, MPI_INT, 0, MPI_COMM_WORLD);
    folder_ = std::filesystem::temp_directory_path() / ("weft-mpi-" + std::to_string(number));
    on_first_rank([&] { std::filesystem::create_directory(folder_); });
  }
  ~InSharedFolder() override {
    on_first_rank([&] { std::filesystem::remove_all(folder_); });
  }

  static void on_first_rank(const std::function<void()>& change) {
    MPI_Barrier(MPI_COMM_WORLD);
    if (own_rank() == 0) change();
    MPI_Barrier(MPI_COMM_WORLD);
  }

  std::filesystem::path folder_;
};

}  // namespace test

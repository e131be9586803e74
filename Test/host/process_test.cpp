// The process's limits and signals.
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "host/host.hpp"

namespace test {
namespace {

using Process = Host;

TEST_F(Process, SignalsAreNotDeliveredToWorkers) {
  const SmallTasks tasks(4);
  EXPECT_EQ(sum_of(as_matrix(ones(100'000))), 100'001);
  // As a server does that takes its signals in an event loop. A worker that got this one would end the process.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  kill(getpid(), SIGUSR1);
  EXPECT_EQ(sigwaitinfo(&signals, nullptr), SIGUSR1);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

// A sanitizer reserves terabytes of address space.
#ifndef WEFT_SANITIZED

class AddressLimit : public Process {
 protected:
  void SetUp() override {
    if (WEFT_EMULATED) GTEST_SKIP() << "QEMU ignores a limit on address space";
  }
};

void limit_address_space(long bytes) {
  const rlimit limit{static_cast<rlim_t>(bytes), static_cast<rlim_t>(bytes)};
  setrlimit(RLIMIT_AS, &limit);
}

long address_space_in_use() {
  long pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * getpagesize();
}

TEST_F(AddressLimit, EveryBudgetFollowsUlimit) {
  const auto follows = [] {
    const long bytes = address_space_in_use() + 64 * kMebibyte;
    limit_address_space(bytes);
    OK(GrB_finalize());
    OK(init_metered());
    for (const int field : std::vector<int>{Weft_FUSE_LIMIT, Weft_REUSE_LIMIT, Weft_POOL_LIMIT}) {
      int32_t kib = 0;
      OK(GrB_Global_get_INT32(GrB_GLOBAL, &kib, field));
      if (kib != bytes / 8 / 1024) return false;
    }
    return true;
  };
  EXPECT_EXIT(_exit(!follows()), testing::ExitedWithCode(0), "");
}

TEST_F(AddressLimit, ACallMakesDoWithTheThreadsThatCanStart) {
  const auto is_right = [] {
    const Vector u = ones(2'000'000);
    const ScopedSetting threads(GxB_NTHREADS, 16);
    setenv("OMP_STACKSIZE", "1G", 1);
    limit_address_space(address_space_in_use() + 16 * kMebibyte);
    return sum_of(as_matrix(u)) == 2'000'001;
  };
  EXPECT_EXIT(_exit(!is_right()), testing::ExitedWithCode(0), "");
}

TEST_F(AddressLimit, AThreadsFirstErrorMayBeThatNoMemoryIsLeft) {
  const auto survives = [] {
    limit_address_space(address_space_in_use());
    for (size_t bytes = 1 << 20; bytes > 0; bytes /= 2) {
      for (void* volatile block = &bytes; block;) block = std::malloc(bytes);
    }
    GrB_Vector v = nullptr;
    GrB_Info info = GrB_SUCCESS;
    while (info == GrB_SUCCESS) info = GrB_Vector_new(&v, GrB_FP64, 10);
    return info == GrB_OUT_OF_MEMORY && *Weft_last_error();
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // a new process, in which no call has failed yet
  EXPECT_EXIT(_exit(!survives()), testing::ExitedWithCode(0), "");
}

#endif

}  // namespace
}  // namespace test

// A child can read whatever another thread was reading as the process forked.
#include <sys/wait.h>
#include <unistd.h>

#include <functional>
#include <thread>

#include "host/host.hpp"

namespace test {
namespace {

constexpr GrB_Index kSize = 40'000;
constexpr double kDiagonalSum = kSize * (kSize - 1) / 2.0;

bool holds_in_child(const std::function<bool()>& check) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(20);
    _exit(check() ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

constexpr const char* kEmulatorCannotStartThreads =
    "QEMU 7 aborts when the child of a threaded process starts a thread";

class Fork : public Host {
 protected:
#ifdef WEFT_SANITIZED
  void SetUp() override { GTEST_SKIP() << "a fork can leave the sanitizer's allocator locked"; }
#endif

  // Forks at each allocation of `read` in turn, and so in the midst of finishing an object's pending work. The
  // allocator waits for the fork meanwhile, as one does whose lock the forking thread holds.
  static void fork_during(const std::function<void()>& read, const std::function<bool()>& check) {
    static std::atomic<int> asked, answered;
    static pid_t parent;
    asked = answered = 0;
    parent = getpid();
    on_malloc = [] {
      if (getpid() != parent) return;
      for (const int turn = ++asked; answered < turn;) std::this_thread::yield();
    };
    std::atomic<int> readers = 2;
    const auto run = [&] {
      read();
      readers--;
    };
    const std::jthread first(run), second(run);  // one may be waiting for the other
    while (readers > 0) {
      if (asked == answered) continue;
      EXPECT_TRUE(holds_in_child(check));
      answered++;
    }
    EXPECT_GT(answered, 0);
  }
};

TEST_F(Fork, WhileAReaderIndexesEdits) {
  if (WEFT_EMULATED) GTEST_SKIP() << kEmulatorCannotStartThreads;
  const Matrix a = edited_diagonal(kSize);
  fork_during([&] { count_of(a); }, [&] { return count_of(a) == kSize; });
}

TEST_F(Fork, WhileAReaderMergesEdits) {
  if (WEFT_EMULATED) GTEST_SKIP() << kEmulatorCannotStartThreads;
  const SmallTasks tasks(3, 4096);
  const Matrix a = edited_diagonal(kSize);
  fork_during([&] { sum_of(a); }, [&] { return sum_of(a) == kDiagonalSum; });
}

TEST_F(Fork, WhileAReaderComputesADeferredChain) {
  const Vector w = negated(negated(ones(kSize)));
  ASSERT_TRUE(property(w, GxB_WILL_WAIT));
  fork_during([&] { sum_of(as_matrix(w)); }, [&] { return sum_of(as_matrix(w)) == kSize + 1; });
}

TEST_F(Fork, WhileOtherThreadsUseEverySharedPart) {
  if (WEFT_EMULATED) GTEST_SKIP() << kEmulatorCannotStartThreads;
  const SmallTasks tasks(2, 256);
  const ScopedSetting profile(Weft_PROFILE, 1);
  const Matrix shared = edited_diagonal(1000);
  const auto work = [&] {
    int is_running = 0;
    multiply_widely(100'000);
    OK(GxB_initialized(&is_running));
    OK(Weft_release_memory());
    return count_of(shared) == 1000 && sum_of(as_matrix(negated(ones(5000)))) == -5001;
  };
  std::vector<std::jthread> threads;
  for (int k = 0; k < 2; k++) {
    threads.emplace_back([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) EXPECT_TRUE(work());
    });
  }
  for (int k = 0; k < 40; k++) ASSERT_TRUE(holds_in_child(work));
}

}  // namespace
}  // namespace test

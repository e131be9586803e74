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

class Fork : public Host {
 protected:
  // Forks while `read` is inside the allocator, and so in the midst of finishing an object's pending work.
  static bool holds_in_child_during(const std::function<void()>& read, const std::function<bool()>& check) {
    static std::atomic<bool> is_inside;
    is_inside = false;
    on_malloc = [] {
      if (!is_inside.exchange(true)) usleep(50'000);
    };
    std::thread reader(read);
    while (!is_inside) std::this_thread::yield();
    const bool holds = holds_in_child(check);
    reader.join();
    return holds;
  }
};

TEST_F(Fork, WhileAReaderIndexesEdits) {
  const Matrix a = edited_diagonal(kSize);
  EXPECT_TRUE(holds_in_child_during([&] { count_of(a); }, [&] { return count_of(a) == kSize; }));
}

TEST_F(Fork, WhileAReaderMergesEdits) {
  const Matrix a = edited_diagonal(kSize);
  EXPECT_TRUE(holds_in_child_during([&] { sum_of(a); }, [&] { return sum_of(a) == kDiagonalSum; }));
}

TEST_F(Fork, WhileAReaderComputesADeferredChain) {
  const Vector w = negated(negated(ones(kSize)));
  ASSERT_TRUE(property(w, GxB_WILL_WAIT));
  EXPECT_TRUE(holds_in_child_during([&] { sum_of(as_matrix(w)); }, [&] { return sum_of(as_matrix(w)) == kSize + 1; }));
}

TEST_F(Fork, WhileOtherThreadsUseEverySharedPart) {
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

// The user's free may want a lock that another of the user's threads holds while it calls the library.
#include <functional>
#include <future>

#include "host/host.hpp"

namespace test {
namespace {

class UsersFree : public Host {
 protected:
  // During each free that `work` causes, another thread must be able to run `other` to its end.
  static void expect_no_lock(const std::function<void()>& work, const std::function<void()>& other) {
    static std::atomic<bool> is_probing;
    static std::vector<std::future<void>> blocked;
    static const std::function<void()>* probe;
    static int frees;
    probe = &other;
    frees = 0;
    on_free = [] {
      if (!blocked.empty() || is_probing.exchange(true)) return;
      frees++;
      std::future<void> done = std::async(std::launch::async, *probe);
      if (done.wait_for(std::chrono::seconds(20)) != std::future_status::ready) blocked.push_back(std::move(done));
      is_probing = false;
    };
    work();
    on_free = nullptr;
    EXPECT_GT(frees, 0);
    EXPECT_TRUE(blocked.empty());
    blocked.clear();
  }

  static void use_shared_parts() {
    int is_running = 0;
    OK(GxB_initialized(&is_running));
    multiply_widely(100'000);
    OK(Weft_release_memory());
  }

  const ScopedSetting threads_{GxB_NTHREADS, 1};
};

TEST_F(UsersFree, IsNotCalledUnderThePoolsLock) {
  expect_no_lock([] { ones(2'000'000); }, use_shared_parts);
  expect_no_lock([] { ones(20'000), OK(Weft_release_memory()); }, use_shared_parts);
  expect_no_lock([] { multiply_widely(100'000), ScopedSetting(Weft_POOL_LIMIT, 0); }, use_shared_parts);
}

TEST_F(UsersFree, IsNotCalledWhileEditsAreMerged) {
  const Matrix a = edited_diagonal(5000);
  expect_no_lock([&] { sum_of(a); }, [&] { EXPECT_EQ(count_of(a), 5000); });
}

TEST_F(UsersFree, IsNotCalledWhileADeferredResultIsComputed) {
  const ScopedSetting pool(Weft_POOL_LIMIT, 0);
  const Vector w = negated(negated(ones(50'000), GrB_FP32));
  ASSERT_TRUE(property(w, GxB_WILL_WAIT));
  expect_no_lock([&] { OK(GrB_Vector_wait(w, GrB_MATERIALIZE)); }, [&] { EXPECT_EQ(sum_of(as_matrix(w)), 50'001); });
}

TEST_F(UsersFree, IsNotCalledUnderTheLockOfFinalize) {
  ones(20'000);
  int is_running = 0;
  expect_no_lock(GrB_finalize, [&] { OK(GxB_initialized(&is_running)); });
}

}  // namespace
}  // namespace test

// When kernels get compiled, and what exit, finalize and fork do to a compile.
#include <signal.h>
#include <unistd.h>

#include <atomic>
#include <numeric>
#include <thread>

#include "jit/sandbox.hpp"

namespace test {
namespace {

class JitTiers : public Workers {
 protected:
  JitTiers() { environment_["WEFT_COMPILE"] = "auto"; }

  // A compiler that writes its process id to started_, and then does `rest`.
  void use_compiler(const std::string& rest) {
    environment_["CC"] =
        script("compiler", "echo $$ >" + started_ + ".new; mv " + started_ + ".new " + started_ + "\n" + rest);
  }

  const std::string started_ = folder_ / "started";
};

TEST_F(JitTiers, ASmallJobStartsNoCompiler) {
  use_compiler("exec cc \"$@\"");
  EXPECT_EQ(run("apply=1 builtin"), "generic=2 on");
  EXPECT_FALSE(std::filesystem::exists(started_));
}

TEST_F(JitTiers, ShortRunsAddUpToACachedKernel) {
  int runs = 0;
  while (runs < 20 && run("warm=1") == "generic=1 on") runs++;
  EXPECT_EQ(run("warm=1"), "disk=1 on") << runs;
  EXPECT_TRUE(files_in(cache_, ".heat").empty());
}

// Whether it does so well before it would of itself. An orphan may stay as a zombie, where a container has no init.
bool ends(pid_t process) {
  for (int look = 0; look < 2000; look++, usleep(10'000)) {
    const std::string status = read_text("/proc/" + std::to_string(process) + "/stat");
    if (status.empty() || status.find(") Z ") != std::string::npos) return true;
  }
  return false;
}

TEST_F(JitTiers, ExitStopsAHungCompilerAndLeavesNothing) {
  use_compiler("exec sleep 50");
  for (const char* last_step : {"", " finalize"}) {
    const std::string output = run("hot=1 await=" + started_ + last_step);
    EXPECT_EQ(output, *last_step ? "on" : "generic=1 on");
    EXPECT_TRUE(ends(std::stoi(read_text(started_))));
    EXPECT_TRUE(std::filesystem::is_empty(folder_ / "tmp"));
    std::filesystem::remove(started_);
  }
}

TEST_F(JitTiers, AChildForkedDuringACompileBuildsItsOwnKernel) {
  if (WEFT_EMULATED) GTEST_SKIP() << "QEMU 7 aborts when the child of a threaded process starts a thread";
  use_compiler("mkdir " + started_ + ".once 2>/dev/null && exec sleep 50; exec cc \"$@\"");
  environment_["ASAN_OPTIONS"] = "detect_leaks=0";  // the child inherits the compiling thread's memory, not the thread
  // The parent's compiler never finishes, so only the child can have cached the kernel.
  for (int runs = 0; runs < 10 && files_in(cache_).empty(); runs++) {
    std::filesystem::remove(started_ + ".once");
    EXPECT_EQ(run("hot=1 await=" + started_ + ".once fork hot=1"), "generic=2 on");
  }
  EXPECT_EQ(files_in(cache_).size(), 1);
}

TEST_F(JitTiers, AForkedChildKeepsLoadedKernelsAndCompilesMore) {
  environment_["WEFT_COMPILE"] = "now";
  EXPECT_EQ(run("apply=1 fork apply=1 apply=2"), "memory=1 compiled=2 on");
}

TEST_F(JitTiers, ExportedKernelsAreBuiltInAndAStaleOneIsIgnored) {
  environment_["WEFT_JIT"] = "run";
  EXPECT_EQ(run("apply=1 apply=2 apply=1", "jit_worker_with_exports"), "prejit=3 run");
  EXPECT_EQ(run("apply=3 apply=4", "jit_worker_with_exports"), "generic=2 run");
}

using JitControl = Kernels;

std::atomic<int64_t> slow_calls;

void slow_twice(void* z, const void* x) {
  slow_calls++;
  usleep(1000);
  twice(z, x);
}

TEST_F(JitControl, ALongOperationSwitchesKernelsBetweenTasks) {
  constexpr GrB_Index kSize = 100000;
  const SmallTasks tasks(2);
  set(Weft_COMPILE, Weft_COMPILE_AUTO);
  std::vector<GrB_Index> indices(kSize);
  std::iota(indices.begin(), indices.end(), 0);
  Values values(indices.begin(), indices.end());
  Vector u;
  OK(GrB_Vector_new(u.out(), GrB_INT64, kSize));
  OK(GrB_Vector_build_INT64(u, indices.data(), values.data(), kSize, nullptr));
  slow_calls = 0;
  OK(GrB_Vector_apply(u, nullptr, nullptr, unary(slow_twice, "twice", kTwice + "/* slow */"), u, nullptr));
  EXPECT_EQ(origins(), "generic switched");
  EXPECT_GT(slow_calls, 0);
  EXPECT_LT(slow_calls, kSize);
  GrB_Index count = kSize;
  OK(GrB_Vector_extractTuples_INT64(nullptr, values.data(), &count, u));
  for (GrB_Index i = 0; i < kSize; i++) ASSERT_EQ(values[i], 2 * i);
}

TEST_F(JitControl, EachStateAllowsLessThanTheOneAbove) {
  const UnaryOp op = unary(twice, "twice", kTwice);
  const auto under = [&](int control) {
    set(GxB_JIT_C_CONTROL, control);
    EXPECT_EQ(apply(op), (Values{2, 4, 6}));
    return origins();
  };
  EXPECT_EQ(under(GxB_JIT_LOAD), "generic");
  EXPECT_EQ(under(GxB_JIT_ON), "compiled");
  EXPECT_EQ(under(GxB_JIT_PAUSE), "generic");
  EXPECT_EQ(under(GxB_JIT_RUN), "memory");
  EXPECT_NE(read_text("/proc/self/maps").find("/map_"), std::string::npos);
  EXPECT_EQ(under(GxB_JIT_OFF), "generic");
  EXPECT_EQ(read_text("/proc/self/maps").find("/map_"), std::string::npos);
  EXPECT_EQ(under(GxB_JIT_RUN), "generic");
  EXPECT_EQ(under(GxB_JIT_LOAD), "disk");
}

TEST_F(JitControl, KernelsCanBeUnloadedWhileOtherThreadsRunThem) {
  // Slow, so that most unloads find a thread inside the kernel.
  const UnaryOp op =
      unary(twice, "f", "void f(int64_t* z, int64_t* x) { for (volatile int k = 0; k < 20000; k++); *z = 2 * *x; }");
  apply(op);
  std::atomic<bool> done = false;
  std::atomic<int> wrong = 0;
  std::vector<std::thread> threads(3);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      while (!done) wrong += apply(op) != Values{2, 4, 6};
    });
  }
  for (int loads = 0; loads < 30;) {
    unload();
    usleep(2000);
    loads += origins().find("disk") != std::string::npos;
  }
  done = true;
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(wrong, 0);
  set(GxB_JIT_C_CONTROL, GxB_JIT_OFF);
  EXPECT_EQ(read_text("/proc/self/maps").find(cache_), std::string::npos);
}

TEST_F(JitControl, SettingsOutOfRangeAreRefused) {
  EXPECT_EQ(GrB_Global_set_INT32(GrB_GLOBAL, 2, Weft_COMPILE), GrB_INVALID_VALUE);
  EXPECT_EQ(GrB_Global_set_INT32(GrB_GLOBAL, 0, Weft_JIT_TIMEOUT), GrB_INVALID_VALUE);
  EXPECT_EQ(GrB_Global_set_INT32(GrB_GLOBAL, -1, Weft_CACHE_LIMIT), GrB_INVALID_VALUE);
  EXPECT_EQ(number(Weft_COMPILE), Weft_COMPILE_NOW);
}

TEST_F(JitTiers, ABadVariableIsReportedAndIgnored) {
  environment_["WEFT_JIT"] = "yes";
  EXPECT_EQ(run(""), "weft: ignoring WEFT_JIT=yes: expected one of off pause run load on\non");
}

}  // namespace
}  // namespace test

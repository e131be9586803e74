// Compilers that differ, fail or hang.
#include <signal.h>

#include "jit/sandbox.hpp"

namespace test {
namespace {

using JitToolchain = Workers;

TEST_F(JitToolchain, WithNoCompilerOperationsSucceedAndControlDropsToLoad) {
  environment_["CC"] = "";
  environment_["PATH"] = folder_;
  EXPECT_EQ(run("apply=1 builtin"), "generic=2 load");
}

TEST_F(JitToolchain, ACompilerKilledMidwayLeavesNothingInTheWay) {
  environment_["CC"] = script("compiler", "cc \"$@\"; truncate -s 2000 \"$TMPDIR/kernel.so\"; kill -9 $$");
  EXPECT_EQ(run("apply=1"), "generic=1 load");
  EXPECT_EQ(run("ignore-children apply=1"), "generic=1 load");
  EXPECT_TRUE(files_in(folder_).empty());
  environment_["CC"] = "";
  EXPECT_EQ(run("apply=1"), "compiled=1 on");
}

TEST_F(JitToolchain, AProcessKilledDuringACompileDoesNotBlockTheNext) {
  environment_["CC"] =
      script("compiler", "mkdir " + folder_.string() +
                             "/once && kill -9 $(cut -d' ' -f4 /proc/$PPID/stat) && exit; exec cc \"$@\"");
  EXPECT_EQ(run("apply=1"), "ended with status " + std::to_string(SIGKILL));
  EXPECT_EQ(run("apply=1"), "compiled=1 on");
}

TEST_F(JitToolchain, AHungCompilerTimesOut) {
  environment_["CC"] = script("compiler", "sleep 100");
  environment_["WEFT_JIT_TIMEOUT"] = "1";
  EXPECT_EQ(run("apply=1 apply=2"), "generic=2 load");
}

TEST_F(JitToolchain, AnApplicationMayIgnoreItsChildren) { EXPECT_EQ(run("ignore-children apply=1"), "compiled=1 on"); }

TEST_F(JitToolchain, AFailureIsSeenEvenIfTheApplicationIgnoresItsChildren) {
  environment_["CC"] = script("compiler", "cc \"$@\"; exit 1");
  EXPECT_EQ(run("ignore-children apply=1"), "generic=1 load");
}

TEST_F(JitToolchain, TheCompilerGetsNoneOfTheApplicationsDescriptors) {
  environment_["CC"] = script("compiler", "[ ! -e /proc/self/fd/7 ] && exec cc \"$@\"");
  EXPECT_EQ(run("apply=1 7</dev/null"), "compiled=1 on");
}

TEST_F(JitToolchain, ClangWorksAndHasEntriesOfItsOwn) {
  if (!has_program("clang") || !has_program("gcc")) GTEST_SKIP() << "needs both gcc and clang";
  for (const char* compiler : {"gcc", "clang"}) {
    environment_["CC"] = compiler;
    EXPECT_EQ(run("apply=1 builtin"), "compiled=2 on") << compiler;
  }
}

class JitCompiler : public Kernels {
 protected:
  std::string origin_of(const std::string& definition) {
    EXPECT_EQ(apply(unary(twice, "twice", definition)), (Values{2, 4, 6}));
    return origins();
  }
};

TEST_F(JitCompiler, ControlCanBeRaisedOnceTheToolchainIsMended) {
  const std::string working = text(GxB_JIT_C_COMPILER_NAME);
  set(GxB_JIT_C_COMPILER_NAME, folder_ / "missing");
  EXPECT_EQ(origin_of(kTwice), "generic");
  EXPECT_EQ(number(GxB_JIT_C_CONTROL), GxB_JIT_LOAD);
  set(GxB_JIT_C_COMPILER_NAME, working);
  set(GxB_JIT_C_CONTROL, GxB_JIT_ON);
  EXPECT_EQ(origin_of(kTwice), "compiled");
}

TEST_F(JitCompiler, ControlDropsToRunWhenNothingCanBeLoaded) {
  write_text(folder_ / "unloadable.c", "extern int nowhere; int* somewhere = &nowhere;");
  set(GxB_JIT_C_LIBRARIES, folder_ / "unloadable.c");
  EXPECT_EQ(origin_of(kTwice), "generic");
  EXPECT_EQ(number(GxB_JIT_C_CONTROL), GxB_JIT_RUN);
  EXPECT_TRUE(files_in(cache_).empty());
}

TEST_F(JitCompiler, AMultiWordCommandAndForeignFlagsWork) {
  set(GxB_JIT_C_COMPILER_NAME, "'" + script("my compiler", "exec cc \"$@\"") + "' -pthread -DTWO=2");
  set(GxB_JIT_C_COMPILER_FLAGS, "-std=c11 -O0 -Wall -Wundef -Werror -fPIE -fstack-protector-strong -DNDEBUG");
  set(GxB_JIT_C_LINKER_FLAGS, "-Wl,-z,now -Wl,--gc-sections");
  set(GxB_JIT_C_LIBRARIES, "");
  EXPECT_EQ(origin_of("void twice(int64_t* z, int64_t* x) { *z = TWO * *x; }"), "compiled");
  EXPECT_EQ(apply(GrB_BNOT_INT64), (Values{-2, -3, -4}));
  EXPECT_EQ(origins(), "compiled");
}

TEST_F(JitCompiler, ShellCharactersStayText) {
  const std::string marker = folder_ / "marker";
  set(GxB_JIT_C_COMPILER_NAME, script("cc; $(true) 'x'", "exec cc \"$@\""));
  set(GxB_JIT_C_COMPILER_FLAGS, "-DONE=;>" + marker + " '-DTEXT=\"$HOME `x`\"'");
  EXPECT_EQ(origin_of("_Static_assert(sizeof(TEXT) == 10, \"\");" + kTwice), "compiled");
  EXPECT_FALSE(std::filesystem::exists(marker));
}

TEST_F(JitCompiler, FastMathFlagsDoNotChangeResults) {
  set(GxB_JIT_C_COMPILER_FLAGS, "-Ofast -ffast-math -ffinite-math-only -ffp-contract=fast");
  const UnaryOp absorb = unary(twice, "f", "void f(int64_t* z, int64_t* x) { *z = ((double)*x + 1e30) - 1e30; }");
  EXPECT_EQ(apply(absorb), (Values{0, 0, 0}));
}

TEST_F(JitCompiler, AUsersComplexProductIsNotFusedOnALaterCpu) {
#ifdef __aarch64__
  set(GxB_JIT_C_COMPILER_FLAGS, "-O3 -march=armv8.3-a");
#else
  set(GxB_JIT_C_COMPILER_FLAGS, "-O3 -march=native");
#endif
  BinaryOp times;
  OK(GxB_BinaryOp_new(times.out(), nullptr, GxB_FC64, GxB_FC64, GxB_FC64, "f",
                      "void f(double* z, const double* x, const double* y) {"
                      "  const double re = x[0] * y[0] - x[1] * y[1], im = x[0] * y[1] + x[1] * y[0];"
                      "  z[0] = re; z[1] = im; }"));
  constexpr GrB_Index kLength = 64;
  Vector u;
  OK(GrB_Vector_new(u.out(), GxB_FC64, kLength));
  for (GrB_Index k = 0; k < kLength; k++) {
    const double part = 0.1 * static_cast<double>(k + 1);
    OK(GxB_Vector_setElement_FC64(u, {part, part}, k));
  }
  OK(GrB_Vector_eWiseMult_BinaryOp(u, nullptr, nullptr, times, u, u, nullptr));
  // The real part's two products cancel only if both are rounded.
  for (GrB_Index k = 0; k < kLength; k++) {
    GxB_FC64_t square;
    OK(GxB_Vector_extractElement_FC64(&square, u, k));
    EXPECT_EQ(square.real(), 0) << k;
  }
}

TEST_F(JitCompiler, CMakeCanDriveTheBuild) {
  if (!has_program("cmake")) GTEST_SKIP() << "cmake is not on the path";
  const std::string calls = folder_ / "calls";
  set(GxB_JIT_USE_CMAKE, 1);
  set(GxB_JIT_C_COMPILER_NAME, script("compiler", "echo \"$@\" >>" + calls + "; exec cc \"$@\"") + " -DONE=1");
  set(GxB_JIT_C_COMPILER_FLAGS, "-D TWO=2 -D 'TEXT=\"a b\"'");
  set(GxB_JIT_C_CMAKE_LIBS, "m;dl");
  EXPECT_EQ(origin_of("_Static_assert(sizeof(TEXT) == ONE + TWO + 1, \"\");" + kTwice), "compiled");
  EXPECT_NE(read_text(calls).find("CMakeFiles"), std::string::npos);
  EXPECT_NE(read_text(calls).find("-ldl"), std::string::npos);
}

}  // namespace
}  // namespace test

// Kernels follow the files that they were made from.
#include "jit/sandbox.hpp"

namespace test {
namespace {

class JitHeaders : public Kernels {
 protected:
  JitHeaders() {
    std::filesystem::create_directory(include_);
    write_text(include_ / "outer.h", "#include <math.h>\n#include \"inner.h\"\n");
    set_factor("2");
    set(GxB_JIT_C_COMPILER_FLAGS, "-O1 '-I" + include_.string() + "'");
    set(GxB_JIT_C_PREFACE, "#include <outer.h>");
  }

  void set_factor(const std::string& factor) { write_text(include_ / "inner.h", "#define FACTOR " + factor + "\n"); }
  static UnaryOp scaling(GxB_unary_function function = twice) {
    return unary(function, "f", "void f(int64_t* z, const int64_t* x) { *z = FACTOR * *x; }");
  }

  const Path include_ = folder_ / "my $ #headers";
};

TEST_F(JitHeaders, AnEditMakesTheCachedKernelStale) {
  const UnaryOp op = scaling();
  EXPECT_EQ(apply(op), (Values{2, 4, 6}));
  EXPECT_EQ(origins(), "compiled");
  set_factor("2");
  unload();
  EXPECT_EQ(apply(op), (Values{2, 4, 6}));
  EXPECT_EQ(origins(), "disk");
  set_factor("3");
  unload();
  EXPECT_EQ(apply(op), (Values{3, 6, 9}));
  EXPECT_EQ(origins(), "compiled");
}

TEST_F(JitHeaders, AnOperatorThatIsMadeAfterAnEditDoesNotGetALoadedKernel) {
  EXPECT_EQ(apply(scaling()), (Values{2, 4, 6}));
  set_factor("3");
  EXPECT_EQ(apply(scaling()), (Values{3, 6, 9}));
}

TEST_F(JitHeaders, NorALoadedFunction) {
  const auto without_kernel = [](const UnaryOp& op) {
    const ScopedSetting control(GxB_JIT_C_CONTROL, GxB_JIT_PAUSE);
    return apply(op);
  };
  EXPECT_EQ(without_kernel(scaling(nullptr)), (Values{2, 4, 6}));
  set_factor("nonsense");
  EXPECT_THROW(scaling(nullptr), std::runtime_error);
  set_factor("3");
  EXPECT_EQ(without_kernel(scaling(nullptr)), (Values{3, 6, 9}));
}

TEST_F(JitHeaders, AHeaderFromAFlagCountsToo) {
  set(GxB_JIT_C_PREFACE, "");
  set(GxB_JIT_C_COMPILER_FLAGS, "-include '" + (include_ / "inner.h").string() + "'");
  EXPECT_EQ(apply(scaling()), (Values{2, 4, 6}));
  set_factor("3");
  EXPECT_EQ(apply(scaling()), (Values{3, 6, 9}));
}

TEST_F(JitHeaders, AndOneThatCMakesBuildReads) {
  const Path header = folder_ / "factor.h";
  set(GxB_JIT_USE_CMAKE, 1);
  set(GxB_JIT_C_COMPILER_FLAGS, "");
  set(GxB_JIT_C_PREFACE, "#include \"" + header.string() + "\"");
  write_text(header, "#define FACTOR 2\n");
  EXPECT_EQ(apply(scaling()), (Values{2, 4, 6}));
  write_text(header, "#define FACTOR 3\n");
  EXPECT_EQ(apply(scaling()), (Values{3, 6, 9}));
}

TEST_F(JitHeaders, AKernelWhoseHeadersAreNotKnownIsNotCached) {
  write_text(folder_ / "helper.c", "int helper;");
  set(GxB_JIT_C_LIBRARIES, folder_ / "helper.c");
  EXPECT_EQ(apply(scaling()), (Values{2, 4, 6}));
  EXPECT_EQ(origins(), "compiled");
  EXPECT_TRUE(files_in(cache_).empty());
}

TEST_F(JitHeaders, AMachineThatCannotCompileNeedsNone) {
  const UnaryOp op = scaling();
  apply(op);
  origins();
  std::filesystem::remove_all(include_);
  unload();
  set(GxB_JIT_C_CONTROL, GxB_JIT_LOAD);
  EXPECT_EQ(apply(op), (Values{2, 4, 6}));
  EXPECT_EQ(origins(), "disk");
}

using JitLoading = Kernels;

// As another machine does to a cache on NFS.
TEST_F(JitLoading, AKernelOutlivesTheBytesOfItsCachedFile) {
  const UnaryOp op = unary(twice, "twice", kTwice);
  for (const char* origin : {"compiled", "disk"}) {
    apply(op);
    EXPECT_EQ(origins(), origin);
    const Path entry = files_in(cache_).at(0);
    const std::string bytes = read_text(entry);
    write_text(entry, "");
    EXPECT_EQ(apply(op), (Values{2, 4, 6}));
    EXPECT_EQ(origins(), "memory");
    write_text(entry, bytes);
    unload();
  }
}

}  // namespace
}  // namespace test

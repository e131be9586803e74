// Listing, showing, explaining, clearing and the doctor.
#include "jit/sandbox.hpp"

namespace test {
namespace {

class JitInspect : public Kernels {
 protected:
  static std::vector<std::string> cached_names() {
    std::vector<std::string> names;
    const auto note = [](const Weft_CachedKernel* kernel, void* list) {
      static_cast<std::vector<std::string>*>(list)->emplace_back(kernel->name);
    };
    OK(Weft_cache_list(note, &names));
    return names;
  }

  static bool says(GrB_Info (*describe)(const char**, const char*), const std::string& key, const std::string& part) {
    const char* text = nullptr;
    OK(describe(&text, key.c_str()));
    return std::string(text).find(part) != std::string::npos;
  }

  // The report if the JIT is unhealthy, else "".
  static std::string complaint() {
    const char* report = nullptr;
    bool healthy = false;
    OK(Weft_jit_doctor(&report, &healthy));
    return healthy ? "" : report;
  }
};

TEST_F(JitInspect, ABuiltInKernelIsShownAndExplainedFromItsKeyAlone) {
  apply(GrB_BNOT_INT64);
  const std::string name = cached_names().at(0);
  OK(Weft_cache_clear(nullptr));
  for (const std::string& key : {name, name.substr(name.rfind('_') + 1)}) {
    EXPECT_TRUE(says(Weft_kernel_source, key, "typedef int64_t weft_z;"));
    EXPECT_TRUE(says(Weft_kernel_explain, key, "z_type           8  int64_t\n"));
  }
}

TEST_F(JitInspect, AUserKernelsSourceHoldsItsDefinition) {
  apply(unary(twice, "twice", kTwice));
  EXPECT_TRUE(says(Weft_kernel_source, cached_names().at(0), kTwice));
}

TEST_F(JitInspect, BadKeysAreRefused) {
  const char* text = nullptr;
  for (const char* key : {"", "nonsense", "map_12"}) {
    EXPECT_EQ(Weft_kernel_source(&text, key), GrB_INVALID_VALUE) << key;
    EXPECT_EQ(Weft_kernel_explain(&text, key), GrB_INVALID_VALUE) << key;
  }
  apply(GrB_BNOT_INT64);
  const std::string name = cached_names().at(0);
  const std::string impossible(name.size() - name.rfind('_') - 1, 'f');
  EXPECT_EQ(Weft_kernel_source(&text, impossible.c_str()), GrB_INVALID_VALUE);
  EXPECT_TRUE(says(Weft_kernel_explain, impossible, "unknown"));
  EXPECT_EQ(Weft_kernel_source(&text, nullptr), GrB_NULL_POINTER);
}

TEST_F(JitInspect, ClearingDeletesOnlyWeftsFiles) {
  apply(GrB_BNOT_INT64);
  const Path foreign = files_in(cache_).at(0).parent_path() / "libtheirs.so";
  write_text(foreign, "theirs");
  uint64_t count = 0;
  OK(Weft_cache_clear(&count));
  EXPECT_EQ(count, 1);
  EXPECT_EQ(files_in(cache_), std::vector<Path>{foreign});
}

TEST_F(JitInspect, TheDoctorNamesEachProblem) {
  EXPECT_EQ(complaint(), "");
  std::filesystem::permissions(cache_, std::filesystem::perms::all);
  EXPECT_NE(complaint().find("another user can write"), std::string::npos);
  set(GxB_JIT_C_COMPILER_NAME, "no-such-compiler");
  EXPECT_NE(complaint().find("'no-such-compiler' was not found"), std::string::npos);
}

}  // namespace
}  // namespace test

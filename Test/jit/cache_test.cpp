// The disk cache under the faults that break others, seen from separate processes.
#include <unistd.h>

#include <future>

#include "jit/sandbox.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;
using JitCache = Workers;

TEST_F(JitCache, AKernelIsCompiledOnceAndThenLoaded) {
  EXPECT_EQ(run("builtin builtin apply=1"), "memory=1 compiled=2 on");
  EXPECT_EQ(run("builtin apply=1"), "disk=2 on");
  EXPECT_TRUE(fs::is_empty(folder_ / "tmp"));
}

TEST_F(JitCache, EightProcessesRaceOnAnEmptyCache) {
  std::vector<std::future<std::string>> racers(8);
  for (auto& racer : racers) racer = std::async(std::launch::async, [&] { return run("apply=1"); });
  for (auto& racer : racers) {
    const std::string output = racer.get();
    EXPECT_TRUE(output == "compiled=1 on" || output == "disk=1 on") << output;
  }
  EXPECT_EQ(files_in(cache_).size(), 1);
  EXPECT_EQ(run("apply=1"), "disk=1 on");
}

TEST_F(JitCache, ACutEntryIsRebuilt) {
  run("apply=1");
  const Path entry = files_in(cache_).at(0);
  for (const uintmax_t size : {fs::file_size(entry) - 1, uintmax_t{1000}, uintmax_t{0}}) {
    fs::resize_file(entry, size);
    EXPECT_EQ(run("apply=1"), "compiled=1 on") << size;
  }
  EXPECT_EQ(run("apply=1"), "disk=1 on");
}

TEST_F(JitCache, AnEntryWithAFlippedBitIsNeverLoaded) {
  run("apply=1");
  const Path entry = files_in(cache_).at(0);
  const std::string whole = read_text(entry);
  environment_["WEFT_JIT"] = "load";
  for (size_t piece = 0; piece <= 16; piece++) {
    std::string damaged = whole;
    damaged[(whole.size() - 1) * piece / 16] ^= 4;
    write_text(entry, damaged);
    EXPECT_EQ(run("apply=1"), "generic=1 load") << piece;
  }
  environment_["WEFT_JIT"] = "on";
  EXPECT_EQ(run("apply=1"), "compiled=1 on");
}

TEST_F(JitCache, AnEntryUnderAnotherKernelsNameIsRefused) {
  run("apply=1 apply=2");
  const std::vector<Path> entries = files_in(cache_);
  write_text(entries.at(0), read_text(entries.at(1)));
  EXPECT_EQ(run("apply=1 apply=2"), "disk=1 compiled=1 on");
}

TEST_F(JitCache, OneNameWithTwoTextsKeepsBoth) {
  EXPECT_EQ(run("apply=1 apply=2 apply=1"), "memory=1 compiled=2 on");
  EXPECT_EQ(run("apply=2 apply=1"), "disk=2 on");
}

TEST_F(JitCache, AnotherCpusEntryIsNotUsed) {
#ifdef __x86_64__
  const bool can_pose = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
  const bool can_pose = false;
#endif
  if (!can_pose) GTEST_SKIP() << "this CPU cannot pose as a lesser one";
  EXPECT_EQ(run("builtin"), "compiled=1 on");
  environment_["WEFT_CPU"] = "baseline";
  EXPECT_EQ(run("builtin"), "compiled=1 on");
  EXPECT_EQ(files_in(cache_).size(), 2);
}

TEST_F(JitCache, AMovedCacheStillServes) {
  run("apply=1");
  environment_["WEFT_CACHE"] = folder_ / "a $name; with \"quotes\"";
  fs::rename(cache_, environment_["WEFT_CACHE"]);
  EXPECT_EQ(run("apply=1 apply=2"), "disk=1 compiled=1 on");
}

TEST_F(JitCache, AnUnwritableCacheStillGetsCompiledKernels) {
  write_text(cache_, "a file, where a folder should be");
  environment_["WEFT_CACHE"] = cache_ / "below";
  EXPECT_EQ(run("apply=1 apply=1"), "memory=1 compiled=1 on");
  EXPECT_TRUE(fs::is_empty(folder_ / "tmp"));
}

TEST_F(JitCache, AFullCacheStillGetsCompiledKernels) {
  EXPECT_EQ(run("full=" + cache_.string() + " apply=1 apply=1"), "memory=1 compiled=1 on");
  EXPECT_TRUE(files_in(cache_).empty());
  EXPECT_TRUE(files_in(cache_, "").empty());
}

TEST_F(JitCache, AFullTemporaryFolderIsPassedOver) {
  EXPECT_EQ(run("full=" + environment_["TMPDIR"] + " apply=1"), "compiled=1 on");
}

TEST_F(JitCache, NothingIsLoadedFromWhereOthersCanWrite) {
  run("apply=1");
  const Path entry = files_in(cache_).at(0);
  environment_["WEFT_JIT"] = "load";
  for (const Path& path : {cache_, entry.parent_path(), entry}) {
    fs::permissions(path, fs::perms::others_write, fs::perm_options::add);
    EXPECT_EQ(run("apply=1"), "generic=1 load") << path;
    fs::permissions(path, fs::perms::others_write, fs::perm_options::remove);
    EXPECT_EQ(run("apply=1"), "disk=1 load") << path;
  }
}

TEST_F(JitCache, AnotherUsersEntryIsNotLoaded) {
  constexpr uid_t kNobody = 65534;
  run("apply=1");
  if (chown(files_in(cache_).at(0).c_str(), kNobody, kNobody) != 0 || geteuid() == kNobody) {
    GTEST_SKIP() << "only root can give a file away";
  }
  EXPECT_EQ(run("apply=1"), "compiled=1 on");
}

TEST_F(JitCache, TheLeastRecentlyUsedEntryIsEvicted) {
  run("apply=1 apply=2");
  const std::vector<Path> entries = files_in(cache_);
  for (const Path& entry : entries) fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::hours(1));
  write_text(cache_ / "notes.txt", "not ours");
  environment_["WEFT_CACHE_LIMIT"] = std::to_string(fs::file_size(entries.at(0)) * 5 / 2 / 1024);
  EXPECT_EQ(run("apply=1 apply=3"), "disk=1 compiled=1 on");
  environment_["WEFT_JIT"] = "load";
  EXPECT_EQ(run("apply=1 apply=3"), "disk=2 load");
  EXPECT_EQ(run("apply=2"), "generic=1 load");
  EXPECT_TRUE(fs::exists(cache_ / "notes.txt"));
}

TEST_F(JitCache, APrebuiltCacheServesAMachineWithNoCompilerAndIsNotWritten) {
  run("apply=1");
  environment_["WEFT_CACHE_PREBUILT"] = cache_;
  environment_["WEFT_CACHE"] = folder_ / "own";
  EXPECT_EQ(run("apply=1 apply=2"), "disk=1 compiled=1 on");
  EXPECT_EQ(files_in(cache_).size(), 1);
  environment_["CC"] = folder_ / "missing";
  EXPECT_EQ(run("apply=1 apply=2"), "disk=2 on");
}

TEST_F(JitCache, ItsPlaceComesFromTheFirstVariableThatIsSet) {
  environment_["WEFT_CACHE"] = "";
  environment_["GRAPHBLAS_CACHE_PATH"] = folder_ / "named";
  environment_["XDG_CACHE_HOME"] = folder_ / "xdg";
  run("builtin");
  EXPECT_EQ(files_in(folder_ / "named").size(), 1);
  environment_["GRAPHBLAS_CACHE_PATH"] = "";
  run("builtin");
  EXPECT_EQ(files_in(folder_ / "xdg/weft").size(), 1);
}

TEST_F(JitCache, KeepsTuningChoicesForOneKindOfCpu) {
  EXPECT_EQ(run("tuned=256 tune=512"), "on");
  EXPECT_EQ(run("tuned=512"), "on");
  EXPECT_EQ(run("tune=0 tuned=256"), "on");
  EXPECT_EQ(run("tuned=256 tune=64"), "on");
  const Path file = files_in(cache_, ".txt").at(0);
  for (const char* damaged : {"prefetch 99999\n", "prefetch 6", "prefetch x\n", "prefetch ", ""}) {
    write_text(file, damaged);
    EXPECT_EQ(run("tuned=256"), "on") << damaged;
  }
}

TEST(Tuning, RefusesUnknownNamesAndBadValues) {
  int32_t value = 0;
  EXPECT_EQ(Weft_tuning_get(&value, "speed"), GrB_INVALID_VALUE);
  EXPECT_EQ(Weft_tuning_set("columns_per_product", 0), GrB_INVALID_VALUE);
  EXPECT_STREQ(Weft_last_error(), "Weft_tuning_set: columns_per_product may be 1 to 256, not 0");
  EXPECT_EQ(Weft_tuning_set(nullptr, 0), GrB_NULL_POINTER);
}

}  // namespace
}  // namespace test

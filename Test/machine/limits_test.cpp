// A container's limits, from the files of both versions of control groups, and OpenMP's settings.
#include <gtest/gtest.h>

#include <map>

#include "base/machine.hpp"
#include "io/scratch.hpp"

namespace test {
namespace {

weft::GroupLimits limits_with(const std::map<std::string, std::string>& files) {
  const Scratch root;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(root.path(name)).parent_path());
    root.write(name, text);
  }
  return weft::read_group_limits(root.folder());
}

TEST(ContainerLimits, AreTheTightestOnThePathToTheGroup) {
  const auto limits = limits_with({{"proc/self/cgroup", "0::/jobs/one\n"},
                                   {"sys/fs/cgroup/jobs/cpu.max", "250000 100000\n"},
                                   {"sys/fs/cgroup/jobs/one/cpu.max", "400000 100000\n"},
                                   {"sys/fs/cgroup/jobs/two/cpu.max", "100000 100000\n"},
                                   {"sys/fs/cgroup/jobs/one/memory.max", "1048576\n"}});
  EXPECT_EQ(limits.cpus, 2.5);
  EXPECT_EQ(limits.bytes, 1048576);
}

TEST(ContainerLimits, AreFoundAtTheTopInVersionOne) {
  const auto limits = limits_with({{"proc/self/cgroup", "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n"},
                                   {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "150000\n"},
                                   {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "50000\n"},
                                   {"sys/fs/cgroup/memory/memory.limit_in_bytes", "4096\n"}});
  EXPECT_EQ(limits.cpus, 3);
  EXPECT_EQ(limits.bytes, 4096);
}

TEST(ContainerLimits, AreAbsentWhereNoneIsSet) {
  const auto limits = limits_with({{"proc/self/cgroup", "4:cpu:/\n0::/\n"},
                                   {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                                   {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
                                   {"sys/fs/cgroup/cpu.max", "max 100000\n"},
                                   {"sys/fs/cgroup/memory.max", "max\n"}});
  EXPECT_FALSE(limits.cpus || limits.bytes);
  EXPECT_FALSE(limits_with({}).cpus);
}

TEST(StackSize, IsReadAsOpenMpReadsIt) {
  for (const auto& [text, bytes] : std::map<std::string, size_t>{
           {"64M", 64 << 20}, {" 2 g", 2UL << 30}, {"300", 300 << 10}, {"9000B", 9000}, {"large", 0}}) {
    setenv("OMP_STACKSIZE", text.c_str(), 1);
    EXPECT_EQ(weft::chosen_stack_bytes(), bytes) << text;
  }
}

}  // namespace
}  // namespace test

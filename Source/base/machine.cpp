#include "base/machine.hpp"

#include <omp.h>
#include <sched.h>
#include <strings.h>
#include <unistd.h>

#include <sys/resource.h>
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

namespace weft {
namespace {

// The number that is a file's first or second word. "max" and -1 both mean that there is no limit.
std::optional<double> positive_number(const std::string& path, int word = 0) {
  std::ifstream file(path);
  double number = 0;
  for (int k = 0; k <= word; k++) file >> number;
  return file && number > 0 ? std::optional(number) : std::nullopt;
}

std::optional<double> ratio(std::optional<double> quota, std::optional<double> period) {
  return quota && period ? std::optional(*quota / *period) : std::nullopt;
}

void tighten(std::optional<double>& limit, std::optional<double> other) {
  if (other && (!limit || *other < *limit)) limit = other;
}

// Version 2 of control groups has the first names of each kind, and version 1 the last.
void read_group(const std::string& group, GroupLimits& limits) {
  tighten(limits.cpus, ratio(positive_number(group + "/cpu.max"), positive_number(group + "/cpu.max", 1)));
  tighten(limits.cpus,
          ratio(positive_number(group + "/cpu.cfs_quota_us"), positive_number(group + "/cpu.cfs_period_us")));
  tighten(limits.bytes, positive_number(group + "/memory.max"));
  tighten(limits.bytes, positive_number(group + "/memory.high"));
  tighten(limits.bytes, positive_number(group + "/memory.limit_in_bytes"));
}

// The tighter of `ulimit -v` and `ulimit -d`.
double address_space() {
  rlimit all{RLIM_INFINITY, RLIM_INFINITY}, data = all;
  getrlimit(RLIMIT_AS, &all);
  getrlimit(RLIMIT_DATA, &data);
  return static_cast<double>(std::min(all.rlim_cur, data.rlim_cur));
}

// Each thread reserves address space for a stack and for a heap. Together they get a quarter of it at most.
int affordable_threads() {
  constexpr double kBytesPerThread = 72 << 20;
  return static_cast<int>(std::min<double>(1 + address_space() / 4 / kBytesPerThread, INT_MAX));
}

}  // namespace

// Paths are strings, because libstdc++ 12 frees twice if memory runs out as it appends to a std::filesystem::path.
GroupLimits read_group_limits(const std::string& root) {
  GroupLimits limits;
  std::ifstream memberships(root + "/proc/self/cgroup");  // lines of "number:controllers:path"
  for (std::string number, controllers, path; std::getline(memberships, number, ':') &&
                                              std::getline(memberships, controllers, ':') &&
                                              std::getline(memberships, path);) {
    // A container may see its own group at the top, whatever its path is.
    std::string group = root + "/sys/fs/cgroup/";
    read_group(group += controllers, limits);
    std::istringstream steps(path);
    for (std::string step; std::getline(steps, step, '/');) {
      if (!step.empty()) read_group(group.append("/").append(step), limits);
    }
  }
  return limits;
}

Machine read_machine() {
  const GroupLimits limits = read_group_limits("");
  const double physical = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  const double all_cores = omp_get_num_procs();
  const auto cores = static_cast<int>(std::min(all_cores, std::ceil(limits.cpus.value_or(all_cores))));
  const bool is_chosen = std::getenv("OMP_NUM_THREADS") || omp_get_max_threads() != omp_get_num_procs();
  const int threads = is_chosen ? omp_get_max_threads() : std::min(cores, affordable_threads());
  const char* policy = std::getenv("OMP_WAIT_POLICY");
  return {.memory = static_cast<size_t>(std::min({physical, limits.bytes.value_or(physical), address_space()})),
          .default_threads = std::min(threads, omp_get_thread_limit()),
          .watching_threads = policy && strcasecmp(policy, "passive") == 0 ? 0 : cores};
}

size_t chosen_stack_bytes() {
  const char* text = std::getenv("OMP_STACKSIZE");
  if (!text) return 0;
  char* unit = nullptr;
  const size_t number = std::strtoul(text, &unit, 10);
  const size_t power = std::string_view("BKMG").find(static_cast<char>(std::toupper(unit[std::strspn(unit, " ")])));
  return number << 10 * (power == std::string_view::npos ? 1 : power);
}

bool in_openmp_region() { return omp_in_parallel(); }

void allow_all_places() noexcept {
  if (omp_get_proc_bind() == omp_proc_bind_false) return;
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  int cores[CPU_SETSIZE];
  for (int place = 0; place < omp_get_num_places(); place++) {
    const int count = omp_get_place_num_procs(place);
    if (count > CPU_SETSIZE) continue;
    omp_get_place_proc_ids(place, cores);
    for (int k = 0; k < count; k++) CPU_SET(cores[k], &allowed);
  }
  sched_setaffinity(0, sizeof allowed, &allowed);
}

}  // namespace weft

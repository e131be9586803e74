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
#include <string>
#include <string_view>

namespace weft {
namespace {

namespace fs = std::filesystem;

// The number that is a file's first or second word. "max" and -1 both mean that there is no limit.
std::optional<double> positive_number(const fs::path& path, int word = 0) {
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
void read_group(const fs::path& group, GroupLimits& limits) {
  tighten(limits.cpus, ratio(positive_number(group / "cpu.max"), positive_number(group / "cpu.max", 1)));
  tighten(limits.cpus,
          ratio(positive_number(group / "cpu.cfs_quota_us"), positive_number(group / "cpu.cfs_period_us")));
  tighten(limits.bytes, positive_number(group / "memory.max"));
  tighten(limits.bytes, positive_number(group / "memory.high"));
  tighten(limits.bytes, positive_number(group / "memory.limit_in_bytes"));
}

const GroupLimits& own_limits() {
  static const GroupLimits limits = read_group_limits("/");
  return limits;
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

int usable_cores() {
  const double cores = omp_get_num_procs();
  return static_cast<int>(std::min(cores, std::ceil(own_limits().cpus.value_or(cores))));
}

}  // namespace

GroupLimits read_group_limits(const fs::path& root) {
  GroupLimits limits;
  std::ifstream memberships(root / "proc/self/cgroup");  // lines of "number:controllers:path"
  for (std::string number, controllers, path; std::getline(memberships, number, ':') &&
                                              std::getline(memberships, controllers, ':') &&
                                              std::getline(memberships, path);) {
    // A container may see its own group at the top, whatever its path is.
    fs::path group = root / "sys/fs/cgroup" / controllers;
    read_group(group, limits);
    for (const fs::path& step : fs::path(path).relative_path()) read_group(group /= step, limits);
  }
  return limits;
}

size_t available_memory() {
  const double physical = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  return static_cast<size_t>(std::min({physical, own_limits().bytes.value_or(physical), address_space()}));
}

int default_threads() {
  const bool is_chosen = std::getenv("OMP_NUM_THREADS") || omp_get_max_threads() != omp_get_num_procs();
  const int threads = is_chosen ? omp_get_max_threads() : std::min(usable_cores(), affordable_threads());
  return std::min(threads, omp_get_thread_limit());
}

int watching_threads() {
  const char* policy = std::getenv("OMP_WAIT_POLICY");
  return policy && strcasecmp(policy, "passive") == 0 ? 0 : usable_cores();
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

#include "base/profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <mutex>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/locks.hpp"
#include "base/settings.hpp"

namespace weft::profile {
namespace {

constexpr double kMillisecond = 1e-3;

struct Total {
  int64_t count = 0;
  double seconds = 0;

  void operator+=(Total other) {
    count += other.count;
    seconds += other.seconds;
  }
};

struct HashOfAddresses {
  size_t operator()(const Call& call) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(&call), sizeof call});
  }
};

using Table = std::map<std::string, Total>;

struct Records {
  std::unordered_map<Call, Total, HashOfAddresses> calls;
  Table generic_kernels;
};

constinit std::mutex mutex;
const HeldAcrossFork is_held(mutex);

// Under that lock. Never destroyed, since another thread may be in a call as the process exits.
constinit Records* all_records = nullptr;
Records& records() { return *(all_records ? all_records : all_records = new Records); }

std::string describe(const Call& call) {
  std::string text = call.function;
  for (const Call::Step step : call.steps) {
    if (step.stage) text += fmt::format(" {}={}", step.stage, step.method);
  }
  return text;
}

std::string format_table(const Table& table, double all_seconds, const char* counted, const char* subject) {
  std::vector<std::pair<std::string, Total>> rows(table.begin(), table.end());
  std::stable_sort(rows.begin(), rows.end(),
                   [](const auto& a, const auto& b) { return a.second.seconds > b.second.seconds; });
  std::string text = fmt::format("{:>12} {:>6} {:>10}  {}\n", "ms", "share", counted, subject);
  for (const auto& [name, total] : rows) {
    const double percent = all_seconds > 0 ? 100 * total.seconds / all_seconds : 0;
    text += fmt::format("{:12.3f} {:5.1f}% {:10}  {}\n", total.seconds / kMillisecond, percent, total.count, name);
  }
  return text;
}

struct FinishAtExit {
  ~FinishAtExit() { finish(); }
} const finish_at_exit;

}  // namespace

void Call::add(Step step) {
  const auto is_its_place = [&](Step other) { return !other.stage || other == step; };
  if (const auto place = std::find_if(steps.begin(), steps.end(), is_its_place); place != steps.end()) *place = step;
}

// Here and below, a lost record must not fail the operation.
void add_call(const Call& call, double seconds) noexcept try {
  const std::lock_guard lock(mutex);
  records().calls[call] += {.count = 1, .seconds = seconds};
} catch (const std::exception&) {
}

void add_generic_launch(const std::string& kernel, const std::string& why, double seconds) noexcept try {
  const std::lock_guard lock(mutex);
  records().generic_kernels[fmt::format("{} why={}", kernel, why)] += {.count = 1, .seconds = seconds};
} catch (const std::exception&) {
}

std::string report() {
  const std::lock_guard lock(mutex);
  Table calls;  // equal names may have several addresses
  Total all;
  for (const auto& [call, total] : records().calls) {
    calls[describe(call)] += total;
    all += total;
  }
  std::string text =
      fmt::format("weft: profile of {} calls, {:.3f} ms in all\n", all.count, all.seconds / kMillisecond);
  text += format_table(calls, all.seconds, "calls", "function and methods");
  if (records().generic_kernels.empty()) return text + "No kernel ran in its generic form.\n";
  return text + format_table(records().generic_kernels, all.seconds, "launches", "generic kernel, within those times");
}

void clear() noexcept {
  const std::lock_guard lock(mutex);
  delete std::exchange(all_records, nullptr);
}

void finish() noexcept try {
  if (std::exchange(settings.prints_profile, false)) std::fputs(report().c_str(), stderr);
  if (std::exchange(settings.profile, false)) clear();
} catch (const std::exception&) {
}

}  // namespace weft::profile

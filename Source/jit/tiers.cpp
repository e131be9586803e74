// An entry with no kernel is searched for once in each epoch of the settings. It then counts generic time, is queued
// when that reaches kCompileAfterNanoseconds, and ends with a kernel or as failed. The thread that sets `busy` does
// the slow work with state.mutex released.
#include "jit/tiers.hpp"

#include <pthread.h>
#include <unistd.h>

#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/lasting.hpp"
#include "base/locks.hpp"
#include "base/team.hpp"
#include "base/trace.hpp"
#include "jit/build.hpp"
#include "jit/cache.hpp"
#include "jit/prejit.hpp"

namespace weft::jit {
namespace {

constexpr double kNanosecond = 1e-9;
// A compile takes 100 to 200 ms, perhaps of a core that the job is using, and saves most generic time from then on.
constexpr int64_t kCompileAfterNanoseconds = 75'000'000;
constexpr int64_t kGenericNanosecondsPerWork = 10;
// A kernel that an earlier process also wanted will probably be wanted by many more.
constexpr double kSavedTimeWeight = 3;
// Less generic time than this is not worth the file that would keep it.
constexpr int64_t kLeastSavedNanoseconds = 1'000'000;
constexpr double kExitGraceSeconds = 1;
constexpr size_t kMostJobs = 64;

struct Job {
  Entry* entry;
  std::shared_ptr<const Unit> unit;
  Toolchain toolchain;
  uint32_t epoch;

  // The entry may have been searched again, or have gone to another kernel.
  bool is_current() const { return entry->unit.lock() == unit; }
};

// Under state.mutex. The thread exists only while there are jobs.
struct Background {
  std::vector<Job> jobs;  // the last is the most urgent: its operation is probably still running
  std::optional<pthread_t> thread;
  bool working = false;
  std::atomic<bool> cancel = false;
};

constinit Lasting<Background> background;

// Waits are rare and last about a compile. Polling, unlike a condition variable, has no state for a fork to break.
template <class Done>
void wait_until(Lock& lock, const Done& done) {
  constexpr useconds_t kPollMicroseconds = 500;
  while (!done()) {
    lock.unlock();
    usleep(kPollMicroseconds);
    lock.lock();
  }
}

enum class Outcome { kernel, none, out_of_memory };

// Runs task(error) unlocked, as the owner of an entry, and installs what it returns.
template <class Task>
Outcome obtain(Entry& entry, Lock& lock, const Task& task) {
  entry.busy = true;
  lock.unlock();
  Module module;
  std::string error;
  Outcome outcome = Outcome::out_of_memory;
  try {
    module = task(error);
    outcome = module ? Outcome::kernel : Outcome::none;
  } catch (const std::exception&) {  // the generic kernel needs none
    error.clear();
  }
  lock.lock();
  entry.busy = false;
  entry.error = module ? std::string() : std::move(error);
  entry.failed = !entry.error.empty();
  entry.install(module, lock);
  return outcome;
}

// Its next launch writes its text again, and finds that it has waited long enough.
void start_over(Entry& entry) { entry.searched_epoch = 0; }

void* work(void* /*unused*/) {
  Lock lock(state.mutex);
  while (!background->jobs.empty()) {
    const Job job = std::move(background->jobs.back());
    background->jobs.pop_back();
    Entry& entry = *job.entry;
    if (!job.is_current() || entry.busy || entry.kernel || job.epoch != state.epoch || forbidden(Tier::compiler))
      continue;
    const Outcome outcome = obtain(entry, lock, [&](std::string& error) {
      const Module cached = load_cached(job.toolchain, *job.unit);  // another process may have got there first
      return cached ? cached : build(job.toolchain, *job.unit, error, &background->cancel);
    });
    if (outcome == Outcome::out_of_memory) start_over(entry);
  }
  background->working = false;
  return nullptr;
}

void join(const Lock& /*held*/) {
  if (background->thread) pthread_join(*std::exchange(background->thread, std::nullopt), nullptr);
}

void compile_in_background(Entry& entry) noexcept try {
  if (!entry.counts_generic_time.exchange(false) || forbidden(Tier::compiler)) return;
  Job job = {.entry = &entry, .toolchain = Toolchain(config()), .epoch = entry.searched_epoch};
  const Lock lock(state.mutex);
  job.unit = entry.unit.lock();
  if (!job.unit) return start_over(entry);
  std::vector<Job>& jobs = background->jobs;
  jobs.push_back(std::move(job));
  if (jobs.size() > kMostJobs) {
    if (jobs.front().is_current()) start_over(*jobs.front().entry);
    jobs.erase(jobs.begin());
  }
  if (background->working) return;
  join(lock);
  background->thread = start_thread(work, nullptr);  // if none starts, the jobs wait for the next try
  background->working = background->thread.has_value();
} catch (const std::exception&) {
  entry.counts_generic_time = true;
}

// Writes the entry's unit, and looks for it wherever the control state allows.
Module look_up(Entry& entry, const Recipe& recipe, std::shared_ptr<const Unit>& unit) {
  const bool may_load = !forbidden(Tier::disk);
  if (!may_load && !has_prejit(entry.key)) return {};
  const std::shared_ptr<const Config> settings = config();
  unit = std::make_shared<const Unit>(kernel_unit(recipe, entry.definitions, settings->preface));
  if (const weft_kernel kernel = find_prejit(*unit)) {
    entry.prejit = true;
    entry.kernel = kernel;
    return {};
  }
  if (!may_load) return {};
  if (const Module module = load_cached(Toolchain(settings), *unit)) return module;
  if (entry.generic_nanoseconds == 0) {
    const double seconds = saved_generic_time(*settings, unit->version);
    entry.saved_nanoseconds = static_cast<int64_t>(kSavedTimeWeight * seconds / kNanosecond);
    entry.generic_nanoseconds = entry.saved_nanoseconds;
  }
  return {};
}

// The other threads, and the compiler, are the parent's.
void after_fork_in_child() {
  Lock lock(state.mutex, std::adopt_lock);
  background->jobs.clear();
  background->thread.reset();
  background->working = false;
  for_each_entry(lock, [](Entry& entry) {
    entry.busy = false;
    entry.saved_nanoseconds = entry.generic_nanoseconds;
  });
  state.epoch++;
  lock.release();
}

const HeldAcrossFork state_is_held(state.mutex, after_fork_in_child);

}  // namespace

Origin search(Entry& entry, const Recipe& recipe) {
  const bool waits = state.policy == Weft_COMPILE_NOW || state.strict;
  Lock lock(state.mutex);
  if (entry.busy && !waits) return Origin::memory;
  wait_until(lock, [&] { return !entry.busy; });

  const uint32_t epoch = state.epoch;
  Origin origin = Origin::memory;
  if (!entry.kernel && entry.searched_epoch != epoch) {
    entry.counts_generic_time = false;
    std::shared_ptr<const Unit> unit;
    Outcome outcome = obtain(entry, lock, [&](std::string&) { return look_up(entry, recipe, unit); });
    if (outcome == Outcome::kernel) origin = Origin::disk;
    if (unit) entry.remember(unit, lock);
    const bool wanted = outcome == Outcome::none && !entry.kernel && !forbidden(Tier::compiler) && unit;
    if (wanted && waits) {
      outcome = obtain(entry, lock, [&](std::string& error) { return build(Toolchain(config()), *unit, error); });
      if (outcome == Outcome::kernel) origin = Origin::compiled;
    }
    entry.counts_generic_time = wanted && !waits;
    if (outcome != Outcome::out_of_memory) entry.searched_epoch = epoch;
  }
  if (!entry.kernel && state.strict && entry.failed) fail(GxB_JIT_ERROR, "{}", entry.error);
  return origin;
}

void expect_work(Entry& entry, int64_t work) noexcept {
  const int64_t nanoseconds_left = kCompileAfterNanoseconds - entry.generic_nanoseconds;
  if (work >= nanoseconds_left / kGenericNanosecondsPerWork) compile_in_background(entry);
}

void add_generic_time(Entry& entry, double seconds) noexcept {
  const int64_t total = entry.generic_nanoseconds += static_cast<int64_t>(seconds / kNanosecond);
  if (total >= kCompileAfterNanoseconds) compile_in_background(entry);
}

void stop_background() noexcept try {
  const std::shared_ptr<const Config> settings = config();
  Lock lock(state.mutex);
  background->jobs.clear();
  state.stopping = true;
  const double deadline = seconds_now() + kExitGraceSeconds;
  wait_until(lock, [&] { return !background->working || seconds_now() > deadline; });
  background->cancel = true;
  wait_until(lock, [] { return !background->working; });
  background->cancel = state.stopping = false;
  join(lock);
  for_each_entry(lock, [&](Entry& entry) {
    const int64_t gained = entry.generic_nanoseconds - entry.saved_nanoseconds;
    if (entry.busy || entry.kernel || entry.failed || gained < kLeastSavedNanoseconds) return;
    save_generic_time(*settings, entry.version, static_cast<double>(gained) * kNanosecond);
    entry.saved_nanoseconds += gained;
  });
} catch (const std::exception&) {  // only the record of generic time is lost
}

void watch_exit() {
  static bool watching = false;
  if (!std::exchange(watching, true)) std::atexit(stop_background);
}

}  // namespace weft::jit

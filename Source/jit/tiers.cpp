// An entry with no kernel is searched for once in each epoch of the settings. It then counts generic time, is queued
// when that reaches kCompileAfterNanoseconds, and ends with a kernel or as failed. The thread that sets `busy` does
// the slow work with state.mutex released.
#include "jit/tiers.hpp"

#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "base/error.hpp"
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

struct Job {
  Entry* entry;
  Toolchain toolchain;
  uint32_t epoch;
};

// Under state.mutex. The thread exists only while there are jobs.
struct Background {
  std::vector<Job> jobs;  // the last is the most urgent: its operation is probably still running
  std::optional<pthread_t> thread;
  bool working = false;
  std::atomic<bool> cancel = false;
};

Background& background = *new Background;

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

// Runs `task` unlocked, as the owner of an entry, and installs what it returns. Returns whether that was a kernel.
template <class Task>
bool obtain(Entry& entry, Lock& lock, const Task& task) {
  entry.busy = true;
  lock.unlock();
  Module module;
  try {
    module = task();
  } catch (const std::exception&) {  // out of memory: the generic kernel needs none
    entry.error.clear();
  }
  lock.lock();
  entry.busy = false;
  entry.failed = !entry.error.empty();
  entry.install(module, lock);
  return static_cast<bool>(module);
}

void* work(void* /*unused*/) {
  Lock lock(state.mutex);
  while (!background.jobs.empty()) {
    const Job job = std::move(background.jobs.back());
    background.jobs.pop_back();
    Entry& entry = *job.entry;
    if (entry.busy || entry.kernel || job.epoch != state.epoch || state.control != GxB_JIT_ON) continue;
    obtain(entry, lock, [&] {
      const Module cached = load_cached(job.toolchain, entry.unit);  // another process may have got there first
      return cached ? cached : build(job.toolchain, entry.unit, entry.error, &background.cancel);
    });
  }
  background.working = false;
  return nullptr;
}

void join(const Lock& /*held*/) {
  if (background.thread) pthread_join(*std::exchange(background.thread, std::nullopt), nullptr);
}

void compile_in_background(Entry& entry) noexcept try {
  if (!entry.counts_generic_time.exchange(false) || state.control != GxB_JIT_ON) return;
  const uint32_t epoch = entry.searched_epoch;
  Job job = {&entry, Toolchain(config()), epoch};
  const Lock lock(state.mutex);
  background.jobs.push_back(std::move(job));
  if (background.working) return;
  join(lock);
  // The application's signals are not for our thread.
  sigset_t all;
  sigset_t previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  pthread_t thread{};
  background.working = pthread_create(&thread, nullptr, work, nullptr) == 0;
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  if (background.working) background.thread = thread;
} catch (const std::exception&) {
  entry.counts_generic_time = true;
}

// Writes the entry's unit, and looks for it wherever the control state allows.
Module look_up(Entry& entry, const Recipe& recipe) {
  const bool may_load = state.control >= GxB_JIT_LOAD;
  entry.error.clear();
  if (!may_load && !has_prejit(entry.key)) return {};
  const std::shared_ptr<const Config> settings = config();
  entry.unit = kernel_unit(recipe, entry.definitions, settings->preface);
  if (const weft_kernel kernel = find_prejit(entry.unit)) {
    entry.prejit = true;
    entry.kernel = kernel;
    return {};
  }
  if (!may_load) return {};
  if (const Module module = load_cached(Toolchain(settings), entry.unit)) return module;
  if (entry.generic_nanoseconds == 0) {
    const double seconds = saved_generic_time(*settings, entry.unit.version);
    entry.saved_nanoseconds = static_cast<int64_t>(kSavedTimeWeight * seconds / kNanosecond);
    entry.generic_nanoseconds = entry.saved_nanoseconds;
  }
  return {};
}

void after_fork_in_child() {
  loader_mutex.unlock();
  const Lock lock(state.mutex, std::adopt_lock);
  // The other threads, and the compiler, are the parent's.
  background.jobs.clear();
  background.thread.reset();
  background.working = false;
  for_each_entry(lock, [](Entry& entry) {
    if (std::exchange(entry.busy, false)) {
      // Its owner may have been writing these, so they are abandoned, not destroyed.
      new (&entry.unit) Unit;
      new (&entry.error) std::string;
    }
    entry.saved_nanoseconds = entry.generic_nanoseconds;
  });
  state.epoch++;
}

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
    entry.unit = {};
    if (obtain(entry, lock, [&] { return look_up(entry, recipe); })) origin = Origin::disk;
    const bool wanted = !entry.kernel && state.control == GxB_JIT_ON && !entry.unit.name.empty();
    if (wanted && waits && obtain(entry, lock, [&] { return build(Toolchain(config()), entry.unit, entry.error); })) {
      origin = Origin::compiled;
    }
    entry.counts_generic_time = wanted && !waits;
    entry.searched_epoch = epoch;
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
  background.jobs.clear();
  const double deadline = seconds_now() + kExitGraceSeconds;
  wait_until(lock, [&] { return !background.working || seconds_now() > deadline; });
  background.cancel = true;
  wait_until(lock, [] { return !background.working; });
  background.cancel = false;
  join(lock);
  for_each_entry(lock, [&](Entry& entry) {
    const int64_t gained = entry.generic_nanoseconds - entry.saved_nanoseconds;
    if (entry.busy || entry.kernel || entry.failed || gained < kLeastSavedNanoseconds) return;
    save_generic_time(*settings, entry.unit.version, static_cast<double>(gained) * kNanosecond);
    entry.saved_nanoseconds += gained;
  });
} catch (const std::exception&) {  // only the record of generic time is lost
}

void watch_exit_and_fork() {
  const auto before_fork = [] {
    state.mutex.lock();
    loader_mutex.lock();
  };
  const auto after_fork_in_parent = [] {
    loader_mutex.unlock();
    state.mutex.unlock();
  };
  static bool watching = false;
  if (std::exchange(watching, true)) return;
  pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
  std::atexit(stop_background);
}

}  // namespace weft::jit

#include "base/team.hpp"

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <memory>
#include <mutex>
#include <new>
#include <thread>
#include <utility>
#include <vector>

#include "base/bypass.hpp"
#include "base/locks.hpp"
#include "base/machine.hpp"
#include "base/ordering.hpp"
#include "base/settings.hpp"

namespace weft {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::microseconds;

// Waking a thread takes tens of microseconds, so one that waits first watches for a while. A worker soon begins to
// yield as it watches, in case something else wants its core.
struct Patience {
  microseconds holds_core, stays_awake;
};
constexpr Patience kWorkerPatience = {microseconds(20), microseconds(1000)};
constexpr Patience kCallerPatience = {microseconds(100), microseconds(100)};
constexpr Patience kNoPatience = {};

thread_local bool is_member = false;

void pause_briefly() {
#ifdef __SSE2__
  _mm_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

// One thread waits here for a condition on atomics, and others call `wake` after they change those with
// store_before_loads.
class Waiter {
 public:
  // Returns on being woken, even if the condition no longer holds.
  void wait(Patience patience, FunctionRef<bool()> is_ready) {
    if (is_ready()) return;
    const Clock::time_point start = Clock::now();
    for (Clock::duration waited{}; waited < patience.stays_awake; waited = Clock::now() - start) {
      if (is_ready()) return;
      if (waited < patience.holds_core) {
        pause_briefly();
      } else {
        std::this_thread::yield();
      }
    }
    std::unique_lock lock(mutex_);
    store_before_loads(is_asleep_, true);
    if (!is_ready()) changed_.wait(lock);
    is_asleep_ = false;
  }

  void wake() {
    if (!is_asleep_) return;
    { const std::lock_guard lock(mutex_); }  // so that the sleeper is past its last look at the condition
    changed_.notify_one();
  }

 private:
  std::atomic<bool> is_asleep_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
};

// The workers of one calling thread, whose CPU affinity they inherit. It only grows, so a loop of calls starts no
// thread after its first turn.
class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  ~Team() {
    for (const auto& worker : workers_) {
      store_before_loads(worker->state, State::dismissed);
      worker->waiter.wake();
    }
    for (const auto& worker : workers_) pthread_join(worker->thread, nullptr);
  }

  void run(int threads, FunctionRef<void(int)> job) {
    grow(threads - 1);
    job_ = &job;
    std::fegetenv(&arithmetic_);
    size_ = std::min(threads, static_cast<int>(workers_.size()) + 1);
    watches_ = size_ <= settings.machine.watching_threads;
    // Last first, so that a worker which starts at once finds the offers of those that it is to wake.
    for (int k = size_ - 1; k > 0; k--) store_before_loads(member(k).state, State::offered);
    wake_after(0);
    is_member = true;
    job(0);
    is_member = false;
    for (int k = 1; k < size_; k++) member(k).change(State::offered, State::idle);
    for (int k = 1; k < size_; k++) {
      const auto has_finished = [&] { return member(k).state == State::idle; };
      while (!has_finished()) caller_.wait(watches_ ? kCallerPatience : kNoPatience, has_finished);
    }
  }

  const pthread_t owner = pthread_self();
  Team* next = nullptr;  // among the idle teams

 private:
  enum class State { idle, offered, running, dismissed };

  struct alignas(kCacheLine) Worker {
    Worker(Team& of, int k) : team(of), number(k) {}

    Team& team;
    const int number;
    std::atomic<State> state = State::idle;
    Waiter waiter;
    pthread_t thread{};

    bool change(State from, State to) { return state.compare_exchange_strong(from, to); }
  };

  Worker& member(int k) { return *workers_[k - 1]; }

  // Where a thread cannot be started, the job makes do with fewer.
  void grow(int workers) noexcept try {
    workers_.reserve(workers);
    while (std::ssize(workers_) < workers) {
      auto worker = std::make_unique<Worker>(*this, static_cast<int>(workers_.size()) + 1);
      if (!start(*worker)) return;
      workers_.push_back(std::move(worker));
    }
  } catch (const std::exception&) {
  }

  static bool start(Worker& worker) {
    const auto body = [](void* self) -> void* {
      static_cast<Worker*>(self)->team.serve(static_cast<Worker*>(self));
      return nullptr;
    };
    const std::optional<pthread_t> thread = start_thread(body, &worker, chosen_stack_bytes());
    if (thread) worker.thread = *thread;
    return thread.has_value();
  }

  // Members wake each other down a tree, since each wake is a system call.
  void wake_after(int k) {
    constexpr int kBranches = 4;
    for (int other = kBranches * k + 1; other <= kBranches * (k + 1) && other < size_; other++) {
      member(other).waiter.wake();
    }
  }

  void serve(Worker* self) {
    is_member = true;
    allow_all_places();
    // Being woken counts even if the offer is gone by then, since the caller's next one is likely to be near.
    for (bool watches = false; self->state != State::dismissed; watches = watches_) {
      self->waiter.wait(watches ? kWorkerPatience : kNoPatience, [&] { return self->state != State::idle; });
      if (!self->change(State::offered, State::running)) continue;
      wake_after(self->number);
      std::fesetenv(&arithmetic_);
      (*job_)(self->number);
      store_before_loads(self->state, State::idle);
      caller_.wake();
    }
  }

  // A worker reads the first four only while it is running.
  std::vector<std::unique_ptr<Worker>> workers_;
  const FunctionRef<void(int)>* job_ = nullptr;
  std::fenv_t arithmetic_{};  // the caller's rounding mode, so that it does not matter who takes a task
  int size_ = 0;              // of this job's team, with the caller
  std::atomic<bool> watches_ = false;
  Waiter caller_;
};

// Teams that no call is using, newest first. Plain pointers, since another thread may be in a call as the process
// exits.
constinit std::mutex idle_mutex;
constinit Team* idle_teams = nullptr;
// Threads do not survive a fork, so the child can neither use those teams nor end them.
const HeldAcrossFork idle_teams_are_held(idle_mutex, [] { idle_teams = nullptr; });

enum class Owner { this_thread, any };

std::unique_ptr<Team> take_team(Owner owner) noexcept {
  const std::lock_guard lock(idle_mutex);
  Team** link = &idle_teams;
  while (*link && owner == Owner::this_thread && !pthread_equal((*link)->owner, pthread_self())) link = &(*link)->next;
  return std::unique_ptr<Team>(*link ? std::exchange(*link, (*link)->next) : nullptr);
}

void put_team(std::unique_ptr<Team> team) noexcept {
  const std::lock_guard lock(idle_mutex);
  team->next = idle_teams;
  idle_teams = team.release();
}

// A team ends with its owner. Unlike a thread_local's destructor, a key's also runs when `main` calls pthread_exit.
// Neither it nor a worker may outlive the library's code.
class TeamEnder {
 public:
  constexpr TeamEnder() = default;
  ~TeamEnder() {
    dismiss_teams();
    const std::lock_guard lock(idle_mutex);
    if (std::exchange(has_key_, false)) pthread_key_delete(key_);
  }

  void watch_this_thread() noexcept {
    const std::lock_guard lock(idle_mutex);
    if (!has_key_) has_key_ = pthread_key_create(&key_, [](void*) { take_team(Owner::this_thread); }) == 0;
    if (has_key_) pthread_setspecific(key_, this);
  }

 private:
  pthread_key_t key_{};
  bool has_key_ = false;
};
constinit TeamEnder team_ender;

}  // namespace

std::optional<pthread_t> start_thread(void* (*body)(void*), void* argument, size_t stack_bytes) noexcept {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (stack_bytes) pthread_attr_setstacksize(&attributes, stack_bytes);
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int own : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPROF}) sigdelset(&blocked, own);
  sigset_t previous;
  pthread_sigmask(SIG_BLOCK, &blocked, &previous);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, body, argument);
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  pthread_attr_destroy(&attributes);
  return error == 0 ? std::optional(thread) : std::nullopt;
}

void run_with_team(int threads, FunctionRef<void(int)> job) {
  std::unique_ptr<Team> team = take_team(Owner::this_thread);
  if (!team) {
    team_ender.watch_this_thread();
    team.reset(new (std::nothrow) Team);
  }
  if (!team) return job(0);
  team->run(threads, job);
  put_team(std::move(team));
}

bool in_team() { return is_member; }

void dismiss_teams() noexcept {
  while (take_team(Owner::any)) {
  }
}

}  // namespace weft

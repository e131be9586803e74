// Objects are too many for a fork to lock each. So a thread counts itself in at a gate before it takes its first
// ObjectMutex, and a fork closes the gate and waits for the count to fall to zero. A holder steps back out whenever it
// has to wait, so the child may inherit a locked mutex, but only over a whole object. It then makes the mutex anew.
#include "base/locks.hpp"

#include <pthread.h>
#include <unistd.h>

#include <new>
#include <utility>

#include "base/bypass.hpp"
#include "base/frees.hpp"
#include "base/ordering.hpp"

namespace weft {

// The count is spread over cache lines, so that threads on different objects do not slow each other.
struct alignas(kCacheLine) GateCount {
  std::atomic<int> threads = 0;
};

struct Holder {
  GateCount* count = nullptr;
  int locks = 0;
  std::mutex mutex;
  int forks_allowed = 0;  // under that: by this thread and its workers
};

namespace {

constinit GateCount counts[32];
constinit std::atomic<unsigned> counts_dealt = 0;
constinit std::atomic<bool> gate_is_closed = false;
constinit std::mutex gate;  // held by a thread that forks
constinit unsigned generation = 0;
constinit const HeldAcrossFork* newest_held = nullptr;

constinit thread_local Holder this_thread;
constinit thread_local Holder* employer = nullptr;

constinit std::mutex renewing;
const HeldAcrossFork renewing_is_held(renewing);

void step_in(GateCount& count) {
  // A fork closes the gate and then reads the counts, so one of the two sees the other.
  for (count.threads++; gate_is_closed; count.threads++) {
    count.threads--;
    const std::lock_guard wait(gate);
  }
}

void step_out(GateCount& count) { count.threads.fetch_sub(1, std::memory_order_release); }

void enter(Holder& self) {
  if (self.locks++ > 0) return;
  if (!self.count) self.count = &counts[counts_dealt++ % std::size(counts)];
  step_in(*self.count);
  frees::postpone();
}

void leave(Holder& self) {
  if (--self.locks > 0) return;
  step_out(*self.count);
  frees::resume();
}

// A fork from a callback, such as the user's printf, cannot wait for its own thread.
int own_share(const GateCount& count) {
  return this_thread.count == &count && this_thread.locks > 0 && this_thread.forks_allowed == 0 ? 1 : 0;
}

}  // namespace

struct ForkHandlers {
  static void unlock_before(const HeldAcrossFork* end) {
    for (const HeldAcrossFork* held = newest_held; held != end; held = held->next_) held->mutex_.unlock();
  }

  // Some are taken inside others, so this never waits for one while it holds another.
  static void lock_all() {
    for (const HeldAcrossFork* held = newest_held; held;) {
      if (held->mutex_.try_lock()) {
        held = held->next_;
        continue;
      }
      unlock_before(held);
      const std::lock_guard wait(held->mutex_);
      held = newest_held;
    }
  }

  static void before() {
    constexpr useconds_t kPollMicroseconds = 50;
    gate.lock();
    store_before_loads(gate_is_closed, true);
    for (const GateCount& count : counts) {
      while (count.threads > own_share(count)) usleep(kPollMicroseconds);
    }
    lock_all();
  }

  static void in_parent() {
    unlock_before(nullptr);
    gate_is_closed = false;
    gate.unlock();
  }

  static void in_child() {
    generation++;
    for (GateCount& count : counts) count.threads = own_share(count);  // others may have been turning back at the gate
    for (const HeldAcrossFork* held = newest_held; held; held = held->next_) {
      if (held->in_child_) held->in_child_();
    }
    in_parent();
  }
};

HeldAcrossFork::HeldAcrossFork(std::mutex& mutex, void (*in_child)()) noexcept
    : mutex_(mutex), in_child_(in_child), next_(std::exchange(newest_held, this)) {
  if (!next_) pthread_atfork(ForkHandlers::before, ForkHandlers::in_parent, ForkHandlers::in_child);
}

void ObjectMutex::renew_after_fork() noexcept {
  const std::lock_guard lock(renewing);
  if (generation_ == generation) return;
  new (&mutex_) std::mutex;
  generation_ = generation;
}

bool ObjectMutex::try_lock() noexcept {
  enter(this_thread);
  if (generation_ != generation) renew_after_fork();
  if (mutex_.try_lock()) return true;
  leave(this_thread);
  return false;
}

void ObjectMutex::lock() noexcept {
  if (try_lock()) return;
  enter(this_thread);
  const ForkAllowed allowed;
  mutex_.lock();
}

void ObjectMutex::unlock() noexcept {
  mutex_.unlock();
  leave(this_thread);
}

Holder* current_holder() noexcept { return this_thread.locks > 0 ? &this_thread : employer; }
void work_for(Holder* holder) noexcept { employer = holder; }

ForkAllowed::ForkAllowed() noexcept : holder_(current_holder()) {
  if (!holder_) return;
  const std::lock_guard lock(holder_->mutex);
  if (holder_->forks_allowed++ == 0) step_out(*holder_->count);
}

ForkAllowed::~ForkAllowed() {
  if (!holder_) return;
  const std::lock_guard lock(holder_->mutex);
  if (--holder_->forks_allowed == 0) step_in(*holder_->count);
}

}  // namespace weft

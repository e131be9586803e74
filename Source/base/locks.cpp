// Objects are too many for a fork to lock each. So a thread counts itself in at a gate before it takes its first
// ObjectMutex, and a fork closes the gate and waits for the count to fall to zero.
#include "base/locks.hpp"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <new>
#include <utility>
#include <vector>

#include "base/bypass.hpp"

namespace weft {
namespace {

// The count is spread over cache lines, so that threads on different objects do not slow each other.
struct alignas(kCacheLine) Count {
  std::atomic<int> threads = 0;
};
constinit Count counts[32];
constinit std::atomic<unsigned> counts_dealt = 0;
constinit std::atomic<bool> gate_is_closed = false;
constinit std::mutex gate;  // held by a thread that forks

struct Thread {
  Count* count = nullptr;
  int locks = 0;
  int frees_postponed = 0;
};
constinit thread_local Thread this_thread;

struct Free {
  void (*function)(void*);
  void* data;
};
constinit std::mutex frees_mutex;
constinit std::atomic<std::vector<Free>*> waiting_frees = nullptr;  // changes under that
constinit const HeldAcrossFork* newest_held = nullptr;
const HeldAcrossFork frees_are_held(frees_mutex);

void pass_gate(Thread& self) {
  if (!self.count) self.count = &counts[counts_dealt++ % std::size(counts)];
  // A fork closes the gate and then reads the counts, so one of the two sees the other.
  for (self.count->threads++; gate_is_closed; self.count->threads++) {
    self.count->threads--;
    const std::lock_guard wait(gate);
  }
}

// A fork from a callback, such as the user's printf, cannot wait for its own thread.
int own_share(const Count& count) { return this_thread.locks > 0 && this_thread.count == &count ? 1 : 0; }

bool postpone(Free free) try {
  const std::lock_guard lock(frees_mutex);
  if (!waiting_frees) waiting_frees = new std::vector<Free>;
  waiting_frees.load()->push_back(free);
  return true;
} catch (const std::bad_alloc&) {
  return false;
}

void end_postponing(Thread& self) {
  if (--self.frees_postponed > 0 || !waiting_frees.load(std::memory_order_relaxed)) return;
  std::unique_lock lock(frees_mutex);
  const std::vector<Free>* frees = waiting_frees.exchange(nullptr);
  lock.unlock();
  if (!frees) return;
  for (const Free& free : *frees) free.function(free.data);
  delete frees;
}

void enter(Thread& self) {
  if (self.locks++ == 0) pass_gate(self);
  self.frees_postponed++;
}

void leave(Thread& self) {
  if (--self.locks == 0) self.count->threads.fetch_sub(1, std::memory_order_release);
  end_postponing(self);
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
    gate_is_closed = true;
    for (const Count& count : counts) {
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
    for (Count& count : counts) count.threads = own_share(count);  // others may have been turning back at the gate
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

void ObjectMutex::lock() noexcept {
  enter(this_thread);
  mutex_.lock();
}

bool ObjectMutex::try_lock() noexcept {
  enter(this_thread);
  if (mutex_.try_lock()) return true;
  leave(this_thread);
  return false;
}

void ObjectMutex::unlock() noexcept {
  mutex_.unlock();
  leave(this_thread);
}

PostponedFrees::PostponedFrees() noexcept { this_thread.frees_postponed++; }
PostponedFrees::~PostponedFrees() { end_postponing(this_thread); }

int& frees_postponed() noexcept { return this_thread.frees_postponed; }

void free_unlocked(void (*free)(void*), void* data) noexcept {
  // The C library's wants no lock of the application's.
  if (free == std::free || this_thread.frees_postponed == 0 || !postpone({free, data})) free(data);
}

}  // namespace weft

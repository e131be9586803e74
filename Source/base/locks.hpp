// Locks that are safe across a fork: the child finds whole whatever they protect, and can take them.
//
// An ObjectMutex comes first, then jit::state.mutex, and under those at most one other.
#pragma once

#include <atomic>
#include <mutex>

namespace weft {

// Declare one at namespace scope beside each mutex that guards state of the whole library. Whoever holds such a mutex
// must not call the user's allocator. `in_child` runs in the child of a fork, with all of them still held.
class HeldAcrossFork {
 public:
  explicit HeldAcrossFork(std::mutex& mutex, void (*in_child)() = nullptr) noexcept;

 private:
  friend struct ForkHandlers;

  std::mutex& mutex_;
  void (*in_child_)();
  const HeldAcrossFork* next_;
};

// The lock of one matrix or deferred result. Its holder may allocate and free, and may take others. What it protects
// must be whole at each of those points, as it must be anyway in case the allocation fails.
class ObjectMutex {
 public:
  void lock() noexcept;
  bool try_lock() noexcept;
  void unlock() noexcept;

 private:
  void renew_after_fork() noexcept;

  std::mutex mutex_;
  std::atomic<unsigned> generation_ = 0;  // of the process that last used it, counted in forks
};

// The ObjectMutexes that a thread holds, as its workers know them.
struct Holder;
Holder* current_holder() noexcept;
void work_for(Holder* holder) noexcept;

// A fork waits for the holders of ObjectMutexes, but not while one of these lives. It stands around a call to the
// user's allocator, which may be waiting for a lock that the forking thread has.
class ForkAllowed {
 public:
  ForkAllowed() noexcept;
  ForkAllowed(const ForkAllowed&) = delete;
  ForkAllowed& operator=(const ForkAllowed&) = delete;
  ~ForkAllowed();

 private:
  Holder* holder_;
};

}  // namespace weft

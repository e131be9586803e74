// Locks that are safe inside someone else's process. A fork waits until none is held, so the child finds whole whatever
// they protect. And the user's free is never called under one, since it may want a lock of the application's.
#pragma once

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

// The lock of one matrix or deferred result. Its holder may allocate and free, and may take others.
class ObjectMutex {
 public:
  void lock() noexcept;
  bool try_lock() noexcept;
  void unlock() noexcept;

 private:
  std::mutex mutex_;
};

// While one lives, or an ObjectMutex is held, what this thread passes to free_unlocked waits.
class PostponedFrees {
 public:
  PostponedFrees() noexcept;
  PostponedFrees(const PostponedFrees&) = delete;
  PostponedFrees& operator=(const PostponedFrees&) = delete;
  ~PostponedFrees();
};

// How many of those this thread is inside. A worker takes on its caller's number.
int& frees_postponed() noexcept;
// Calls free(data), now or once this thread has let go of its locks.
void free_unlocked(void (*free)(void*), void* data) noexcept;

}  // namespace weft

// Scratch arrays that are costly to clear. A kernel that restores what it touched lets the next call skip the fill,
// so a small operation on a large dimension costs only what it touches.
#pragma once

#include <string>

#include "base/buffer.hpp"

namespace weft {

class FilledArray {
 public:
  FilledArray() = default;
  // At least `count` copies of *value, which the user of the array must put back.
  FilledArray(int64_t count, const void* value, size_t size);
  FilledArray(FilledArray&&) noexcept = default;
  FilledArray& operator=(FilledArray&&) noexcept = default;
  ~FilledArray();
  static FilledArray zeros(int64_t bytes);

  void* data() const { return buffer_.data(); }

 private:
  Buffer buffer_;
  int64_t count_ = 0;
  std::string value_;
};

// Frees kept arrays and pooled blocks until together they fit Weft_POOL_LIMIT.
void obey_pool_limit() noexcept;
// Returns all that is held only for speed to the user's allocators: the kept arrays, a higher layer's cache, the pool.
void release_kept_memory() noexcept;
// Names the function that empties that cache.
void on_memory_pressure(void (*release)() noexcept);

}  // namespace weft

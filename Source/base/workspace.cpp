#include "base/workspace.hpp"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

#include "base/allocator.hpp"
#include "base/settings.hpp"

namespace weft {
namespace {

// Smaller arrays are quicker to fill than to look up.
constexpr size_t kKeptBytes = 4096;
constexpr size_t kArraysPerThread = 4;

std::atomic<void (*)() noexcept> release_cache = nullptr;

struct ShelvedArray {
  Buffer buffer;
  int64_t count;
  std::string value;
};

struct Shelf {
  std::mutex mutex;
  std::vector<ShelvedArray> arrays;  // oldest first
};

// Never destroyed: by the time the process exits, the user's allocator may be gone.
Shelf& shelf() {
  static Shelf* const instance = [] {
    pthread_atfork([] { shelf().mutex.lock(); }, [] { shelf().mutex.unlock(); }, [] { shelf().mutex.unlock(); });
    return new Shelf;
  }();
  return *instance;
}

}  // namespace

FilledArray::FilledArray(int64_t count, const void* value, size_t size)
    : count_(count), value_(static_cast<const char*>(value), size) {
  if (array_bytes(count, size) >= kKeptBytes) {
    const std::lock_guard lock(shelf().mutex);
    auto& arrays = shelf().arrays;
    const auto found = std::find_if(arrays.rbegin(), arrays.rend(), [&](const ShelvedArray& kept) {
      return kept.count >= count && kept.count / 4 <= count && kept.value == value_;
    });
    if (found != arrays.rend()) {
      buffer_ = std::move(found->buffer);
      count_ = found->count;
      arrays.erase(std::next(found).base());
      return;
    }
  }
  buffer_ = Buffer(count, size);
  fill_items(buffer_.data(), count, value, size);
}

FilledArray FilledArray::zeros(int64_t bytes) { return {bytes, "", 1}; }

FilledArray::~FilledArray() {
  if (buffer_.bytes() < kKeptBytes) return;
  ShelvedArray evicted{};  // freed after the lock is released
  const std::lock_guard lock(shelf().mutex);
  auto& arrays = shelf().arrays;
  if (arrays.size() >= kArraysPerThread * std::max(world_context->threads, 2)) {
    evicted = std::move(arrays.front());
    arrays.erase(arrays.begin());
  }
  try {
    arrays.push_back({std::move(buffer_), count_, std::move(value_)});
  } catch (const std::bad_alloc&) {  // then it is simply not kept
  }
}

void on_memory_pressure(void (*release)() noexcept) { release_cache = release; }

void release_kept_memory() noexcept {
  if (const auto release = release_cache.load()) release();
  {
    std::vector<ShelvedArray> arrays;
    const std::lock_guard lock(shelf().mutex);
    arrays.swap(shelf().arrays);
  }
  drain_pool();
}

}  // namespace weft

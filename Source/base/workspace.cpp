#include "base/workspace.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <vector>

#include "base/allocator.hpp"
#include "base/lasting.hpp"
#include "base/locks.hpp"
#include "base/pool.hpp"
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

constinit std::mutex mutex;
constinit Lasting<std::vector<ShelvedArray>> shelf;  // oldest first
constinit size_t shelved_bytes = 0;
const HeldAcrossFork is_held(mutex);

// Under the lock.
ShelvedArray take_down(std::vector<ShelvedArray>::iterator place) {
  ShelvedArray array = std::move(*place);
  shelf->erase(place);
  shelved_bytes -= array.buffer.bytes();
  return array;
}

void trim_shelf(size_t most_bytes) {
  const size_t most_arrays = kArraysPerThread * std::max(world_context->threads, 2);
  while (true) {
    ShelvedArray evicted{};  // freed after the lock is released
    std::unique_lock lock(mutex);
    if (shelf->size() > most_arrays || shelved_bytes > most_bytes) {
      evicted = take_down(shelf->begin());
      continue;
    }
    if (shelf->empty()) *shelf = std::vector<ShelvedArray>();
    const size_t bytes = shelved_bytes;
    lock.unlock();
    return pool::share_limit(bytes);
  }
}

}  // namespace

FilledArray::FilledArray(int64_t count, const void* value, size_t size)
    : count_(count), value_(static_cast<const char*>(value), size) {
  if (array_bytes(count, size) >= kKeptBytes) {
    const std::lock_guard lock(mutex);
    const auto found = std::find_if(shelf->rbegin(), shelf->rend(), [&](const ShelvedArray& kept) {
      return kept.count >= count && kept.count / 4 <= count && kept.value == value_;
    });
    if (found != shelf->rend()) {
      count_ = found->count;
      buffer_ = take_down(std::next(found).base()).buffer;
      return;
    }
  }
  buffer_ = Buffer(count, size);
  fill_items(buffer_.data(), count, value, size);
}

FilledArray FilledArray::zeros(int64_t bytes) { return {bytes, "", 1}; }

FilledArray::~FilledArray() {
  // A kernel that a user's operator has thrown out of has not put the values back.
  if (buffer_.bytes() < kKeptBytes || std::uncaught_exceptions() > 0) return;
  ShelvedArray array{.buffer = std::move(buffer_), .count = count_, .value = std::move(value_)};
  try {
    const std::lock_guard lock(mutex);
    shelf->push_back(std::move(array));
    shelved_bytes += shelf->back().buffer.bytes();
  } catch (const std::bad_alloc&) {  // then it is simply not kept
  }
  obey_pool_limit();
}

void obey_pool_limit() noexcept { trim_shelf(bytes_of_kib(settings.pool_limit)); }

void on_memory_pressure(void (*release)() noexcept) { release_cache = release; }

void release_kept_memory() noexcept {
  if (const auto release = release_cache.load()) release();
  trim_shelf(0);
  pool::drain();
}

}  // namespace weft

#include "device/device.hpp"

#include <bit>
#include <cstdio>

#include "device/resident.hpp"
#include "device/settings.hpp"

namespace weft::device {

Limits limits;
Counters counters;
std::atomic<bool> forked = false, pooling = false;

namespace {

constexpr size_t kKibibyte = 1024;

// Eight sizes to each power of two, so that a block fits again when a result varies a little.
size_t size_class(size_t bytes) {
  constexpr size_t kSmallest = kSpanAlignment;
  const size_t step = std::max(kSmallest, std::bit_floor(bytes) / 8);
  return std::max(kSmallest, (bytes + step - 1) / step * step);
}

// A driver that does not say what it has may well take the host's memory, and never refuse.
size_t limit_of(const Backend& backend) {
  if (limits.memory_kib) return limits.memory_kib * kKibibyte;
  return backend.memory == Backend::kUnknownMemory ? settings.machine.memory / 2 : backend.memory;
}

}  // namespace

Allocation::~Allocation() {
  if (address) device.release(address, capacity);
}

Block Device::allocate(size_t bytes) {
  Block block(new Allocation{.device = *this, .capacity = size_class(bytes)});
  const size_t limit = limit_of(*backend);
  if (const std::lock_guard lock(pool_mutex_); held_ <= limit) {
    if (const auto found = pool_.find(block->capacity); found != pool_.end()) {
      block->address = pool_.extract(found).mapped();
      pooled_ -= block->capacity;
      return block;
    }
  }
  // No eviction would make room for it.
  if (block->capacity > limit) throw Decline{"out-of-memory"};
  // As objects grow, they leave blocks behind that will never fit again.
  constexpr size_t kPoolPerUse = 2;
  const size_t held = held_, pooled = std::min<size_t>(pooled_, held);
  most_in_use_ = std::max(most_in_use_, held - pooled + block->capacity);
  if (pooled > kPoolPerUse * most_in_use_) empty_pool();
  do {
    if (held_ + block->capacity <= limit) block->address = backend->allocate(block->capacity);
    if (block->address) {
      held_ += block->capacity;
      return block;
    }
  } while (empty_pool() || evict_oldest());
  throw Decline{"out-of-memory"};
}

void Device::release(Address address, size_t capacity) noexcept {
  if (forked) return;
  try {
    const std::lock_guard lock(pool_mutex_);
    if (pooling) {
      pool_.emplace(capacity, address);
      pooled_ += capacity;
      return;
    }
  } catch (const std::bad_alloc&) {  // then it cannot wait in the pool
  }
  backend->release(address);
  held_ -= capacity;
}

bool Device::empty_pool() noexcept {
  const std::lock_guard lock(pool_mutex_);
  if (pool_.empty()) return false;
  for (const auto& [capacity, address] : pool_) {
    backend->release(address);
    held_ -= capacity;
  }
  pool_.clear();
  pooled_ = 0;
  return true;
}

bool Device::evict_oldest() {
  const std::lock_guard lock(residents_mutex);
  if (residents.empty() || residents.front()->last_used() == operations) return false;
  residents.front()->evict();
  return true;
}

void Device::free_all_unused() {
  while (evict_oldest()) continue;
  empty_pool();
}

void Device::say_once(const std::string& problem) {
  if (has_spoken_.exchange(true)) return;
  std::fprintf(stderr, "weft: %s %d cannot be used, so the CPU does its work: %s\n", kind, number, problem.c_str());
}

}  // namespace weft::device

#include "base/pool.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include "base/frees.hpp"
#include "base/locks.hpp"
#include "base/settings.hpp"

namespace weft::pool {
namespace {

// What the pool may add to the program's own peak: this much, and an eighth of that peak.
constexpr size_t kAllowance = size_t{4} << 20;
// A block this large is pooled only once its size has proved to recur, so that loading data leaves nothing behind.
constexpr size_t kOneOffBytes = size_t{4} << 20;
constexpr size_t kMostBlocks = 256;

// The last few sizes seen.
class Sizes {
 public:
  void add(size_t bytes) { sizes_[next_++ % sizes_.size()] = bytes; }
  bool has_near(size_t bytes) const {
    return std::any_of(sizes_.begin(), sizes_.end(),
                       [&](size_t size) { return suits(size, bytes) || suits(bytes, size); });
  }

 private:
  std::array<size_t, 32> sizes_{};
  size_t next_ = 0;
};

struct State {
  std::array<Allocation, kMostBlocks> blocks{};  // oldest first
  size_t count = 0, pooled = 0, elsewhere = 0;
  Sizes released, recurring;
  size_t live = 0, peak = 0;  // of the large blocks in use
};

constinit std::mutex mutex;
constinit State state;
const HeldAcrossFork is_held(mutex);

// One visit to the pool. The blocks that it evicts are freed when it has let go of the lock.
class Visit {
 public:
  Visit() { mutex.lock(); }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() {
    mutex.unlock();
    for (size_t k = 0; k < evictions_; k++) frees::release(evicted_[k], 0);
  }

  Allocation remove(size_t k) {
    const Allocation block = state.blocks[k];
    std::copy(state.blocks.begin() + k + 1, state.blocks.begin() + state.count--, state.blocks.begin() + k);
    state.pooled -= block.bytes;
    return block;
  }

  void evict(Allocation block) { evicted_[evictions_++] = block; }

  void trim(size_t limit) {
    while (state.pooled > limit) evict(remove(0));
  }

  void trim_to_limit() {
    const size_t limit = bytes_of_kib(settings.pool_limit);
    trim(limit - std::min(limit, state.elsewhere));
  }

  void trim_for(size_t live) {
    const size_t peak = std::max(state.peak, live);
    trim(peak + peak / 8 + kAllowance - live);
  }

 private:
  Allocation evicted_[kMostBlocks + 1];
  size_t evictions_ = 0;
};

}  // namespace

Allocation take(size_t bytes) noexcept {
  Visit visit;
  size_t best = state.count;
  for (size_t k = 0; k < state.count; k++) {
    const size_t size = state.blocks[k].bytes;
    if (suits(size, bytes) && (best == state.count || size <= state.blocks[best].bytes)) best = k;
  }
  if (best < state.count) return visit.remove(best);
  if (bytes >= kOneOffBytes && state.released.has_near(bytes)) state.recurring.add(bytes);
  visit.trim_for(state.live + bytes);
  return {nullptr, 0};
}

void put(Allocation block) noexcept {
  Visit visit;
  state.live -= std::min(state.live, block.bytes);
  if (block.bytes >= kOneOffBytes && !state.recurring.has_near(block.bytes)) {
    state.released.add(block.bytes);
    // The peak that it was part of is unlikely to come again.
    state.peak = std::max(state.live, state.peak - std::min(state.peak, block.bytes));
    visit.trim_for(state.live);
    return visit.evict(block);
  }
  if (state.count == kMostBlocks) visit.evict(visit.remove(0));
  state.blocks[state.count++] = block;
  state.pooled += block.bytes;
  visit.trim_to_limit();
}

void track(size_t gained, size_t lost) noexcept {
  const std::lock_guard lock(mutex);
  state.live += gained;
  state.live -= std::min(state.live, lost);
  state.peak = std::max(state.peak, state.live);
}

size_t bytes_in_use() noexcept {
  const std::lock_guard lock(mutex);
  return state.live;
}

void share_limit(size_t bytes_elsewhere) noexcept {
  Visit visit;
  state.elsewhere = bytes_elsewhere;
  visit.trim_to_limit();
}

void drain() noexcept {
  Visit visit;
  visit.trim(0);
  state.peak = state.live;
}

}  // namespace weft::pool

#include "base/allocator.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <mutex>

#include "base/error.hpp"
#include "base/machine.hpp"
#include "base/workspace.hpp"

namespace weft {
namespace {

// Below this, malloc reuses memory well. Above it, a fresh block costs a page fault for every page.
constexpr size_t kPooledBytes = size_t{32} << 10;
constexpr size_t kHugePage = size_t{2} << 20;
// What the pool may add to the program's own peak: this much, and an eighth of that peak.
constexpr size_t kPoolAllowance = size_t{4} << 20;

// A block this large is pooled only once its size has proved to recur, so that loading data leaves nothing behind.
constexpr size_t kOneOffBytes = size_t{4} << 20;

constinit std::array<Allocator, kArenas> allocators = {{{std::malloc, std::calloc, std::realloc, std::free}}};

size_t page_size() {
  static const auto size = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  return size;
}

bool suits(size_t block, size_t request) { return block >= request && block - request <= request / 2; }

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

// Freed blocks of arena 0, oldest first.
class Pool {
 public:
  Pool() {
    pthread_atfork([] { instance().mutex_.lock(); }, [] { instance().mutex_.unlock(); },
                   [] { instance().mutex_.unlock(); });
  }

  static Pool& instance() {
    static Pool pool;
    return pool;
  }

  // The smallest block that fits without much waste. Failing that, makes room for a fresh one.
  Allocation take(size_t bytes) {
    const std::lock_guard lock(mutex_);
    size_t best = count_;
    for (size_t k = 0; k < count_; k++) {
      const size_t size = blocks_[k].bytes;
      if (suits(size, bytes) && (best == count_ || size <= blocks_[best].bytes)) best = k;
    }
    if (best < count_) return remove(best);
    if (bytes >= kOneOffBytes && released_.has_near(bytes)) recurring_.add(bytes);
    trim_for(live_ + bytes);
    return {nullptr, 0};
  }

  void put(Allocation block) {
    const std::lock_guard lock(mutex_);
    if (block.bytes >= kOneOffBytes && !recurring_.has_near(block.bytes)) {
      released_.add(block.bytes);
      // The peak that it was part of is unlikely to come again.
      peak_ = std::max(live_, peak_ - std::min(peak_, block.bytes));
      trim_for(live_);
      return allocators[0].free(block.data);
    }
    if (count_ == blocks_.size()) allocators[0].free(remove(0).data);
    blocks_[count_++] = block;
    pooled_ += block.bytes;
    trim(cap_);
  }

  void track(size_t gained, size_t lost) {
    const std::lock_guard lock(mutex_);
    live_ += gained;
    live_ -= std::min(live_, lost);
    peak_ = std::max(peak_, live_);
  }

  void drain() {
    const std::lock_guard lock(mutex_);
    trim(0);
    peak_ = live_;
  }

 private:
  Allocation remove(size_t k) {
    const Allocation block = blocks_[k];
    std::copy(blocks_.begin() + k + 1, blocks_.begin() + count_--, blocks_.begin() + k);
    pooled_ -= block.bytes;
    return block;
  }

  void trim(size_t limit) {
    while (pooled_ > limit) allocators[0].free(remove(0).data);
  }

  void trim_for(size_t live) {
    const size_t peak = std::max(peak_, live);
    trim(peak + peak / 8 + kPoolAllowance - live);
  }

  std::mutex mutex_;
  std::array<Allocation, 256> blocks_{};
  size_t count_ = 0, pooled_ = 0;
  Sizes released_, recurring_;
  size_t live_ = 0, peak_ = 0;  // of the large blocks in use
  size_t cap_ = spare_memory();
};

bool pooled(size_t bytes, int arena) { return arena == 0 && bytes >= kPooledBytes; }

// Sixteen sizes per doubling, so that nearly equal requests can share a block.
size_t size_class(size_t bytes) {
  const size_t step = std::bit_floor(bytes) / 16;
  return (bytes + step - 1) / step * step;
}

// Rounds outwards: advice on part of a mapping would split it, and realloc could no longer move it without copying.
void advise_huge_pages([[maybe_unused]] Allocation block) {
#ifdef MADV_HUGEPAGE
  if (block.bytes < kHugePage) return;
  const size_t lead = reinterpret_cast<uintptr_t>(block.data) % page_size();
  madvise(static_cast<char*>(block.data) - lead, lead + block.bytes, MADV_HUGEPAGE);
#endif
}

// Calls the allocator, and once more after giving back what Weft keeps for speed.
template <class Attempt>
void* insist(size_t bytes, const Attempt& attempt) {
  if (void* data = attempt()) return data;
  release_kept_memory();
  if (void* data = attempt()) return data;
  fail(GrB_OUT_OF_MEMORY, "cannot allocate {} bytes", bytes);
}

}  // namespace

Allocator& allocator(int arena) { return allocators[arena]; }

size_t spare_memory() {
  static const size_t bytes = available_memory() / 8;
  return bytes;
}

size_t array_bytes(size_t count, size_t size) {
  constexpr size_t kAddressSpace = size_t{1} << 47;
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > kAddressSpace) {
    fail(GrB_OUT_OF_MEMORY, "an array of {} items of {} bytes does not fit in memory", count, size);
  }
  return bytes;
}

Allocation allocate(size_t bytes, int arena) {
  bytes = std::max(bytes, sizeof(int64_t));
  const auto fresh = [&] { return allocators[arena].malloc(bytes); };
  if (!pooled(bytes, arena)) return {insist(bytes, fresh), bytes};
  Allocation block = Pool::instance().take(bytes);
  if (!block.data) {
    bytes = size_class(bytes);
    block = {insist(bytes, fresh), bytes};
    advise_huge_pages(block);
  }
  Pool::instance().track(block.bytes, 0);
  return block;
}

void deallocate(Allocation block, int arena) noexcept {
  if (!pooled(block.bytes, arena)) return allocators[arena].free(block.data);
  Pool::instance().track(0, block.bytes);
  Pool::instance().put(block);
}

Allocation reallocate(Allocation block, size_t bytes, int arena) {
  // Only a large block is worth realloc, which can remap it. Others stay whole for the pool.
  constexpr size_t kRemappedBytes = size_t{32} << 20;
  if (!allocators[arena].realloc || std::min(bytes, block.bytes) < kRemappedBytes) {
    const Allocation moved = allocate(bytes, arena);
    std::memcpy(moved.data, block.data, std::min(bytes, block.bytes));
    deallocate(block, arena);
    return moved;
  }
  const Allocation moved = {insist(bytes, [&] { return allocators[arena].realloc(block.data, bytes); }), bytes};
  advise_huge_pages(moved);
  if (arena == 0) Pool::instance().track(bytes, block.bytes);
  return moved;
}

void note_given_away(Allocation block) noexcept {
  if (block.bytes >= kPooledBytes) Pool::instance().track(0, block.bytes);
}

void note_adopted(Allocation block) noexcept {
  if (block.bytes >= kPooledBytes) Pool::instance().track(block.bytes, 0);
}

void drain_pool() noexcept { Pool::instance().drain(); }

}  // namespace weft

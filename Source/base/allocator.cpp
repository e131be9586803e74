#include "base/allocator.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "base/frees.hpp"
#include "base/locks.hpp"
#include "base/pool.hpp"
#include "base/workspace.hpp"

namespace weft {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

constinit std::array<Allocator, kArenas> allocators = {{{std::malloc, std::calloc, std::realloc, std::free}}};

bool pooled(size_t bytes, int arena) { return arena == 0 && bytes >= pool::kLeastBytes; }

// Sixteen sizes per doubling, so that nearly equal requests can share a block.
size_t size_class(size_t bytes) {
  const size_t step = std::bit_floor(bytes) / 16;
  return (bytes + step - 1) / step * step;
}

// Rounds outwards: advice on part of a mapping would split it, and realloc could no longer move it without copying.
void advise_huge_pages([[maybe_unused]] Allocation block) {
#ifdef MADV_HUGEPAGE
  if (block.bytes < kHugePage) return;
  const size_t lead = reinterpret_cast<uintptr_t>(block.data) % static_cast<uintptr_t>(getpagesize());
  madvise(static_cast<char*>(block.data) - lead, lead + block.bytes, MADV_HUGEPAGE);
#endif
}

// Calls the allocator, and once more after giving back what Weft keeps for speed.
template <class Call>
void* insist(size_t bytes, int arena, const Call& call) {
  const auto attempt = [&] {
    if (allocators[arena].malloc == std::malloc) return call();  // a fork takes its lock last
    const ForkAllowed allowed;
    return call();
  };
  if (void* data = attempt()) return data;
  release_kept_memory();
  frees::force();
  if (void* data = attempt()) return data;
  fail(GrB_OUT_OF_MEMORY, "cannot allocate {} bytes", bytes);
}

}  // namespace

Allocator& allocator(int arena) { return allocators[arena]; }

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
  if (!pooled(bytes, arena)) return {insist(bytes, arena, fresh), bytes};
  Allocation block = pool::take(bytes);
  if (!block.data) block = frees::reuse(bytes);
  if (!block.data) {
    bytes = size_class(bytes);
    block = {insist(bytes, arena, fresh), bytes};
    advise_huge_pages(block);
  }
  pool::track(block.bytes, 0);
  return block;
}

void deallocate(Allocation block, int arena) noexcept {
  if (!pooled(block.bytes, arena)) return frees::release(block, arena);
  pool::put(block);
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
  const Allocation moved = {insist(bytes, arena, [&] { return allocators[arena].realloc(block.data, bytes); }), bytes};
  advise_huge_pages(moved);
  if (arena == 0) pool::track(bytes, block.bytes);
  return moved;
}

void note_given_away(Allocation block) noexcept {
  if (block.bytes >= pool::kLeastBytes) pool::track(0, block.bytes);
}

void note_adopted(Allocation block) noexcept {
  if (block.bytes >= pool::kLeastBytes) pool::track(block.bytes, 0);
}

}  // namespace weft

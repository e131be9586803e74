#include "host/meter.hpp"

#include <malloc.h>

#include <cstdlib>

#include "support/replace_new.hpp"

namespace test {
namespace {

std::atomic<long> from_allocator = 0, from_new = 0;

long size_of(void* block) { return static_cast<long>(malloc_usable_size(block)); }

bool is_refused() {
  if (allocations_left == 0) return true;
  if (allocations_left > 0) allocations_left--;
  return false;
}

void* metered_malloc(size_t bytes) {
  if (const auto hook = on_malloc.load()) hook();
  const auto refuses = refuses_malloc.load();
  void* block = is_refused() || (refuses && refuses(bytes)) ? nullptr : std::malloc(bytes);
  from_allocator += size_of(block);
  return block;
}

void metered_free(void* block) {
  if (const auto hook = on_free.load()) hook();
  from_allocator -= size_of(block);
  std::free(block);
}

}  // namespace

void* new_block(size_t bytes, size_t alignment) noexcept {
  void* block = nullptr;
  if (is_refused() || posix_memalign(&block, alignment, bytes) != 0) return nullptr;
  from_new += size_of(block);
  return block;
}

void delete_block(void* block) noexcept {
  from_new -= size_of(block);
  std::free(block);
}

GrB_Info init_metered(int mode) { return GxB_init(mode, metered_malloc, nullptr, nullptr, metered_free); }

long allocator_bytes() { return from_allocator; }
long heap_bytes() { return from_allocator + from_new; }

}  // namespace test

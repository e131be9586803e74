// Replaces operator new for a whole program. The one file that includes this defines the two functions below.
#pragma once

#include <cstddef>
#include <new>

namespace test {

void* new_block(size_t bytes, size_t alignment) noexcept;  // null if it fails
void delete_block(void* block) noexcept;

}  // namespace test

// NOLINTBEGIN(misc-definitions-in-headers)
void* operator new(size_t bytes, std::align_val_t alignment) {
  if (void* block = test::new_block(bytes, static_cast<size_t>(alignment))) return block;
  throw std::bad_alloc();
}
void* operator new(size_t bytes) { return operator new(bytes, std::align_val_t(alignof(std::max_align_t))); }
void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
  return test::new_block(bytes, alignof(std::max_align_t));
}
void operator delete(void* block) noexcept { test::delete_block(block); }
void operator delete(void* block, size_t) noexcept { test::delete_block(block); }
void operator delete(void* block, std::align_val_t) noexcept { test::delete_block(block); }
void operator delete(void* block, size_t, std::align_val_t) noexcept { test::delete_block(block); }
// NOLINTEND(misc-definitions-in-headers)

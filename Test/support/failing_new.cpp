// Makes FailingAllocations reach operator new, wherever the library is its caller.
#include <dlfcn.h>
#include <execinfo.h>

#include <algorithm>
#include <cstdlib>

#include "support/allocator.hpp"
#include "support/replace_new.hpp"

namespace {

// The library may have called through the standard library, as for a string.
bool library_is_calling() {
  static const dl_find_object library = [] {
    dl_find_object found{};
    _dl_find_object(dlsym(RTLD_DEFAULT, "GrB_init"), &found);
    return found;
  }();
  constexpr int kDepth = 12;
  void* frames[kDepth];
  return std::any_of(frames, frames + backtrace(frames, kDepth),
                     [](const void* frame) { return frame >= library.dlfo_map_start && frame < library.dlfo_map_end; });
}

}  // namespace

void* test::new_block(size_t bytes, size_t alignment) noexcept {
  if (new_may_fail() && library_is_calling() && refuses_allocation()) return nullptr;
  void* block = nullptr;
  return posix_memalign(&block, alignment, bytes) == 0 ? block : nullptr;
}

void test::delete_block(void* block) noexcept { std::free(block); }

// The user's allocators ("arenas").
// Every block is a plain pointer from an arena's malloc, so it can be handed to the user as it is.
#pragma once

#include <cstddef>
#include <new>
#include <utility>

namespace weft {

constexpr int kArenas = 8;

struct Allocator {
  void* (*malloc)(size_t) = nullptr;  // null: this arena is not set up
  void* (*calloc)(size_t, size_t) = nullptr;
  void* (*realloc)(void*, size_t) = nullptr;
  void (*free)(void*) = nullptr;
};

// Arena 0 starts as the C library's. Call release_kept_memory before replacing an allocator that is in use.
Allocator& allocator(int arena);

struct Allocation {
  void* data;
  size_t bytes;  // at least what was asked for
};

// Throws GrB_OUT_OF_MEMORY. The contents are undefined.
Allocation allocate(size_t bytes, int arena);
void deallocate(Allocation block, int arena) noexcept;
// Keeps the contents. On failure the old block is untouched.
Allocation reallocate(Allocation block, size_t bytes, int arena);
// Tell the pool that a block has passed to or from the user.
void note_given_away(Allocation block) noexcept;
void note_adopted(Allocation block) noexcept;

// count * size, or GrB_OUT_OF_MEMORY if that overflows.
size_t array_bytes(size_t count, size_t size);

// The header of a user-visible object, in the given arena.
template <class T, class... Arguments>
T* create(int arena, Arguments&&... arguments) {
  const Allocation block = allocate(sizeof(T), arena);
  try {
    return new (block.data) T(std::forward<Arguments>(arguments)...);
  } catch (...) {
    deallocate(block, arena);
    throw;
  }
}

template <class T>
void destroy(int arena, T* object) noexcept {
  object->~T();
  deallocate({object, sizeof(T)}, arena);
}

}  // namespace weft

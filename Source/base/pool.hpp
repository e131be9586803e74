// Large freed blocks of arena 0, kept warm for the next request of about their size.
#pragma once

#include <cstddef>

#include "base/allocator.hpp"

namespace weft::pool {

// Below this, malloc reuses memory well. Above it, a fresh block costs a page fault for every page.
constexpr size_t kLeastBytes = size_t{32} << 10;

inline bool suits(size_t block, size_t request) { return block >= request && block - request <= request / 2; }

// The smallest block that suits. Failing that, it makes room for a fresh one and returns null.
Allocation take(size_t bytes) noexcept;
// Keeps a block that was in use, or frees it.
void put(Allocation block) noexcept;

// Large blocks have come into use, or have left it in another way than by `put`.
void track(size_t gained, size_t lost) noexcept;
size_t bytes_in_use() noexcept;

// The pool keeps to what Weft_POOL_LIMIT leaves when so many bytes are held elsewhere.
void share_limit(size_t bytes_elsewhere) noexcept;
// Frees every block.
void drain() noexcept;

}  // namespace weft::pool

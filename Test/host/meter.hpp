// All the memory that a program has, through GxB_init's allocator and through operator new, and ways to interfere.
#pragma once

#include <GraphBLAS.h>

#include <atomic>

namespace test {

GrB_Info init_metered(int mode = GrB_NONBLOCKING);

long allocator_bytes();  // from GxB_init's allocator
long heap_bytes();       // those, and from operator new

// Called, if set, before each malloc and free of that allocator.
inline std::atomic<void (*)()> on_malloc = nullptr, on_free = nullptr;
inline std::atomic<bool (*)(size_t bytes)> refuses_malloc = nullptr;
// So many of this thread's allocations, of either kind, succeed, and then all fail. Negative: none fails.
inline thread_local long allocations_left = -1;

}  // namespace test

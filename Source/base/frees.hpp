// Calling the user's free, which may want a lock of the application's. So while a thread holds one of Weft's, the
// blocks that it and its workers free wait in a list.
#pragma once

#include "base/allocator.hpp"

namespace weft::frees {

// They nest. The last `resume` frees what has waited.
void postpone() noexcept;
void resume() noexcept;

class Postponed {
 public:
  Postponed() noexcept { postpone(); }
  Postponed(const Postponed&) = delete;
  Postponed& operator=(const Postponed&) = delete;
  ~Postponed() { resume(); }
};

// A worker uses its caller's list, which is null if frees are not being postponed.
struct List;
List* current_list() noexcept;
void work_for(List* list) noexcept;

void release(Allocation block, int arena) noexcept;
// A waiting block of arena 0 that suits a large request, or null. So waiting adds little to a call's peak.
Allocation reuse(size_t bytes) noexcept;
// Frees what waits at once, for an allocation that would otherwise fail.
void force() noexcept;

}  // namespace weft::frees

// When a missing kernel gets compiled. Under the `now` policy the caller waits. Otherwise the generic kernel runs and
// its time is added to the entry. Once that would have paid for a compile, a background thread does one.
#pragma once

#include <cstdint>

#include "jit/table.hpp"

namespace weft::jit {

// Looks for an entry's kernel in the library and the cache, and compiles it if the policy is to wait.
// Returns where it came from, if the entry now has one. Throws GxB_JIT_ERROR only in strict mode.
Origin search(Entry& entry, const Recipe& recipe);

// For an entry that `counts_generic_time`: generic work is about to start, or has taken some time.
void expect_work(Entry& entry, int64_t work) noexcept;
void add_generic_time(Entry& entry, double seconds) noexcept;

// Lets a running compile finish, briefly, and drops those not yet started. Their generic time is saved for the next
// process.
void stop_background() noexcept;
// Arranges for exit to be safe during a compile.
void watch_exit();

}  // namespace weft::jit

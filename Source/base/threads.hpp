// Parallel loops. Work is cut into tasks whose size does not depend on the thread count, so (with one exception, in
// compute/multiply/vector.cpp) neither do results. Threads claim tasks as they come, so any of them may do all.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/function_ref.hpp"
#include "base/settings.hpp"

namespace weft {

// How many threads `work` (about one unit per entry touched) deserves. 1 inside a task, and inside the user's OpenMP
// region unless this thread has engaged a context.
int threads_for(int64_t work);
// The work that one task should hold: small enough for its output to stay in cache.
inline int64_t task_grain(int64_t work) {
  constexpr int64_t kLargestGrain = 16384, kMostTasks = int64_t{1} << 18;
  const double quarter = current_context().chunk / 4;
  const int64_t grain = quarter >= kLargestGrain ? kLargestGrain : quarter > 1 ? static_cast<int64_t>(quarter) : 1;
  return std::max(grain, work / kMostTasks);
}

// Runs body(task, thread) for each task, started in ascending order. An exception is rethrown on the calling thread.
void parallel_tasks(int64_t tasks, int threads, FunctionRef<void(int64_t task, int thread)> body);
// The same in any order. Each thread starts on its own share, and so finds in its cache what it touched in the last
// call.
void parallel_shares(int64_t tasks, int threads, FunctionRef<void(int64_t task, int thread)> body);
// Runs body(first, last) over pieces of [0, count), where an item is `weight` units of work.
void parallel_ranges(int64_t count, FunctionRef<void(int64_t first, int64_t last)> body, int64_t weight = 1);
// The same, and adds up what the pieces return.
int64_t parallel_sum(int64_t count, FunctionRef<int64_t(int64_t first, int64_t last)> body, int64_t weight = 1);
// Replaces counts[0..count) by the sums of what precedes each, writes the total to counts[count] and returns it.
int64_t exclusive_scan(int64_t* counts, int64_t count);

// Records, for the trace, work that `threads` share in tasks of at most `largest`.
void count_shared(int64_t work, int threads, int64_t largest = 0);

// Where piece `k` of `pieces` equal pieces of [0, count) starts.
inline int64_t piece_start(int64_t count, int64_t pieces, int64_t k) {
  return count / pieces * k + (k < count % pieces ? k : count % pieces);
}

inline int64_t divide_up(int64_t a, int64_t b) { return a / b + (a % b != 0); }

inline int64_t saturating_product(int64_t a, int64_t b) {
  int64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? INT64_MAX : product;
}

inline int64_t saturating_sum(int64_t a, int64_t b) {
  int64_t sum = 0;
  return __builtin_add_overflow(a, b, &sum) ? INT64_MAX : sum;
}

}  // namespace weft

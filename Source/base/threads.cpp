#include "base/threads.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <vector>

#include "base/bypass.hpp"
#include "base/frees.hpp"
#include "base/locks.hpp"
#include "base/machine.hpp"
#include "base/settings.hpp"
#include "base/team.hpp"
#include "base/trace.hpp"

namespace weft {
namespace {

constexpr int kMostThreads = 1024;
constexpr int64_t kRangesPerThread = 8;

// Runs body(0) here, and body(k) on up to `threads` - 1 others.
void parallel_region(int threads, FunctionRef<void(int)> body) {
  if (in_team()) return body(0);
  std::exception_ptr failure;
  std::mutex mutex;
  const char* operation = current_operation();
  Holder* const holder = current_holder();
  frees::List* const waiting_frees = frees::current_list();
  run_with_team(threads, [&](int thread) {
    if (thread > 0) {
      current_operation() = operation;
      work_for(holder);
      frees::work_for(waiting_frees);
    }
    try {
      body(thread);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

int threads_for(int64_t work) {
  const Context& context = current_context();
  const double deserved = static_cast<double>(work) / context.chunk;
  if (deserved < 2 || context.threads <= 1 || in_team()) return 1;
  if (!engaged_context() && in_openmp_region()) return 1;
  return static_cast<int>(std::min<double>(deserved, std::min(context.threads, kMostThreads)));
}

void count_shared(int64_t work, int threads, int64_t largest) {
  if (observing()) CallTrace::add_touched(work, std::max(divide_up(work, threads), largest));
}

void parallel_tasks(int64_t tasks, int threads, FunctionRef<void(int64_t, int)> body) {
  if (threads <= 1 || tasks <= 1) {
    for (int64_t task = 0; task < tasks; task++) body(task, 0);
    return;
  }
  std::atomic<int64_t> next = 0;
  parallel_region(static_cast<int>(std::min<int64_t>(threads, tasks)), [&](int thread) {
    try {
      for (int64_t task = next++; task < tasks; task = next++) body(task, thread);
    } catch (...) {
      next = tasks;
      throw;
    }
  });
}

void parallel_shares(int64_t tasks, int threads, FunctionRef<void(int64_t, int)> body) {
  constexpr int kMostShares = 64;
  threads = static_cast<int>(std::min<int64_t>(threads, tasks));
  if (threads <= 1) return parallel_tasks(tasks, threads, body);
  struct alignas(kCacheLine) Share {
    std::atomic<int64_t> next;
    int64_t end;
  } shares[kMostShares];
  const int count = std::min(threads, kMostShares);
  for (int k = 0; k < count; k++) {
    shares[k].next.store(piece_start(tasks, count, k), std::memory_order_relaxed);
    shares[k].end = piece_start(tasks, count, k + 1);
  }
  parallel_region(threads, [&](int thread) {
    for (int step = 0; step < count; step++) {
      Share& share = shares[(thread + step) % count];
      for (int64_t task = share.next++; task < share.end; task = share.next++) body(task, thread);
    }
  });
}

void parallel_ranges(int64_t count, FunctionRef<void(int64_t, int64_t)> body, int64_t weight) {
  if (count <= 0) return;
  const int64_t work = saturating_product(count, weight);
  const int threads = threads_for(work);
  count_shared(work, threads, weight);
  if (threads == 1) return body(0, count);
  const int64_t pieces = std::min(count, threads * kRangesPerThread);
  parallel_shares(pieces, threads,
                  [&](int64_t k, int) { body(piece_start(count, pieces, k), piece_start(count, pieces, k + 1)); });
}

int64_t parallel_sum(int64_t count, FunctionRef<int64_t(int64_t, int64_t)> body, int64_t weight) {
  std::atomic<int64_t> sum = 0;
  parallel_ranges(
      count, [&](int64_t first, int64_t last) { sum += body(first, last); }, weight);
  return sum;
}

int64_t exclusive_scan(int64_t* counts, int64_t count) {
  const auto scan = [counts](int64_t first, int64_t last, int64_t sum) {
    for (int64_t k = first; k < last; k++) sum += std::exchange(counts[k], sum);
    return sum;
  };
  // Two passes only pay with several threads.
  const int threads = threads_for(count / 8);
  count_shared(count, threads);
  if (threads == 1) return counts[count] = scan(0, count, 0);
  std::vector<int64_t> starts(threads + 1);
  const auto start = [&](int64_t piece) { return piece_start(count, threads, piece); };
  parallel_tasks(threads, threads, [&](int64_t piece, int) {
    int64_t sum = 0;
    for (int64_t k = start(piece), last = start(piece + 1); k < last; k++) sum += counts[k];
    starts[piece + 1] = sum;
  });
  for (int piece = 0; piece < threads; piece++) starts[piece + 1] += starts[piece];
  parallel_tasks(threads, threads, [&](int64_t piece, int) { scan(start(piece), start(piece + 1), starts[piece]); });
  return counts[count] = starts[threads];
}

}  // namespace weft

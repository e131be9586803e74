// Weft's worker threads.
//
// A caller offers its job to workers and starts on it itself. When it has finished it withdraws the offers that nobody
// has taken, so it never waits for a thread that has not been given a core. That is what keeps a call quick on a busy
// machine, where an OpenMP region would wait for its whole team at both ends.
#pragma once

#include <pthread.h>

#include <optional>

#include "base/function_ref.hpp"

namespace weft {

// Every thread of Weft's starts here, if it can. The application's signals never go to it, but for its own faults and a
// profiler's ticks.
std::optional<pthread_t> start_thread(void* (*body)(void*), void* argument, size_t stack_bytes = 0) noexcept;

// Runs job(0) here, and job(k) on whichever workers 0 < k < threads start before that returns. The job must not throw.
void run_with_team(int threads, FunctionRef<void(int thread)> job);
// Whether this thread is inside such a job.
bool in_team();
// Ends the workers that no call is using.
void dismiss_teams() noexcept;

}  // namespace weft

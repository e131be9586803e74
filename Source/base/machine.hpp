// How much of the machine this process may use, as its container, its ulimits and its OpenMP settings say.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace weft {

// The tightest limits of a process's control group and of those above it. `root` holds proc/ and sys/.
struct GroupLimits {
  std::optional<double> cpus, bytes;
};
GroupLimits read_group_limits(const std::string& root);

struct Machine {
  // The least of physical memory, a container's limit and the ulimits. Every budget for memory follows from this.
  size_t memory = 0;
  // OpenMP's number if the user has chosen one. Otherwise the cores, or as many as a container's CPU quota or the
  // address space allows.
  int default_threads = 1;
  // The largest team whose threads may watch for work instead of sleeping: 0 under OMP_WAIT_POLICY=passive.
  int watching_threads = 0;
};
Machine read_machine();

// What OMP_STACKSIZE asks for, or 0.
size_t chosen_stack_bytes();
// Whether this thread is in a parallel region of the user's.
bool in_openmp_region();
// OMP_PROC_BIND pins the main thread to one place, which a new thread inherits. This frees it to use them all.
void allow_all_places() noexcept;

}  // namespace weft

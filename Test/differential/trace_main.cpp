// Usage: trace OUTPUT_FILE PROGRAMS   traces the edge values and that many programs
//        trace SEED                   describes one program in full
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "differential/trace.hpp"
#include "support/check.hpp"

namespace {

constexpr unsigned kSecondsPerProgram = 10;

// Runs in a child process, so that a crash or a hang is one more outcome to compare.
template <class F>
void isolated(F trace) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    close(STDERR_FILENO);  // the trace records the crash, and `trace SEED` shows it
    trace();
    std::fflush(stdout);
    _exit(EXIT_SUCCESS);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) throw std::runtime_error("cannot run a child process");
  if (status != 0) std::puts("crashed\twrong");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 && !(argc == 3 && std::freopen(argv[1], "w", stdout))) {
    std::fputs("usage: trace OUTPUT_FILE PROGRAMS, or trace SEED\n", stderr);
    return EXIT_FAILURE;
  }
  const uint64_t number = std::strtoull(argv[argc - 1], nullptr, 10);
  OK(GrB_init(GrB_NONBLOCKING));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, GxB_JIT_RUN, GxB_JIT_C_CONTROL));
  if (argc == 2) {
    differential::trace_program(number, true);
    return EXIT_SUCCESS;
  }
  for (uint64_t seed = 0; seed < number; seed++) {
    isolated([seed] {
      alarm(kSecondsPerProgram);
      differential::trace_program(seed, false);
    });
  }
  differential::trace_edge_values();
  return GrB_finalize() == GrB_SUCCESS ? EXIT_SUCCESS : EXIT_FAILURE;
}

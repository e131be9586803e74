/* Runs cases of the survey, and prints a line for each: its seed, description, checksum and milliseconds, between tabs.
 * The first two are printed before it runs, so a line that ends there names the case that ended the process. */
#include <getopt.h>
#include <unistd.h>

#include "case.h"

enum { kSecondsUntilStalled = 30 };

static const char kUsage[] =
    "survey [options] FIRST_SEED [COUNT]\n"
    "  -o NAME     only the cases of this operation\n"
    "  -s          only small cases\n"
    "  -l          list the cases without running them\n"
    "  -t THREADS\n"
    "  -j          give SuiteSparse:GraphBLAS a working compiler";

typedef struct {
  uint64_t first_seed, count;
  const Operation* only;
  bool small, list, peer_jit;
  int threads;
} Options;

static uint64_t parse_number(const char* text) {
  char* end = NULL;
  const uint64_t number = strtoull(text, &end, 10);
  if (!isdigit((unsigned char)*text) || *end) die("not a whole number", text);
  return number;
}

static Options parse_options(int argc, char** argv) {
  Options options = {.count = 1};
  for (int flag = 0; (flag = getopt(argc, argv, "o:slt:j")) != -1;) {
    switch (flag) {
      case 'o': options.only = find_operation(optarg); break;
      case 's': options.small = true; break;
      case 'l': options.list = true; break;
      case 't': options.threads = (int)parse_number(optarg); break;
      case 'j': options.peer_jit = true; break;
      default: die("usage", kUsage);
    }
  }
  const int numbers = argc - optind;
  if (numbers < 1 || numbers > 2) die("usage", kUsage);
  options.first_seed = parse_number(argv[optind]);
  if (numbers == 2) options.count = parse_number(argv[optind + 1]);
  return options;
}

/* The peer answers a failed compilation by turning its JIT off, and its times would then mislead. */
static void require_jit(void) {
  int32_t control = 0;
  OK(GrB_Global_get_INT32(GrB_GLOBAL, &control, GxB_JIT_C_CONTROL));
  if (control != GxB_JIT_ON) die("the peer's JIT turned itself off", "it needs gcc with OpenMP");
}

/* Returns false if the options leave the case out. A seed means the same case whatever they are. */
static bool run_seed(uint64_t seed, const Options* options) {
  Case c;
  const Operation* operation = start_case(&c, seed);
  if ((options->only && operation != options->only) || (options->small && c.n > kSmall)) return false;
  operation->draw(&c);
  printf("%" PRIu64 "\t%s", seed, description());
  fflush(stdout);
  if (!options->list) {
    alarm(kSecondsUntilStalled);
    const double best_ms = time_case(&c, operation);
    const uint64_t checksum = case_checksum(&c);
    alarm(0);
    if (options->peer_jit) require_jit();
    printf("\t%016" PRIx64 "\t%.6f", checksum, best_ms);
  }
  putchar('\n');
  fflush(stdout);
  free_case(&c);
  return true;
}

int main(int argc, char** argv) {
  const Options options = parse_options(argc, argv);
  OK(GrB_init(GrB_NONBLOCKING));
  if (options.threads > 0) set_global(GxB_NTHREADS, options.threads);
  if (options.peer_jit) give_peer_a_compiler();
  load_types();
  uint64_t done = 0;
  for (uint64_t seed = options.first_seed; done < options.count; seed++) {
    if (run_seed(seed, &options)) done++;
  }
  OK(GrB_finalize());
  return EXIT_SUCCESS;
}

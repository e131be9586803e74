/* Times one workload and prints the result as a line of JSON. run.py starts it, and says what the options mean. */
#include <getopt.h>
#include <weft.h>

#include "bench.h"

enum { kAlwaysWideVersion = 9 }; /* of the peer: it has only 64-bit indices, and no hint */

typedef struct {
  int runs, threads;
  bool wide, by_column;
  bool peer_jit; /* give SuiteSparse:GraphBLAS a working compiler */
  bool warm_up;  /* have Weft compile what is missing, except during the runs after the first */
} Options;

/* The most memory resident since the last call, or 0 where Linux's /proc is missing. */
static double take_peak_mb(void) {
  double kilobytes = 0;
  char line[256];
  FILE* file = fopen("/proc/self/status", "r");
  while (file && fgets(line, sizeof line, file)) {
    if (strncmp(line, "VmHWM:", 6) == 0) kilobytes = strtod(line + 6, NULL);
  }
  if (file) fclose(file);
  file = fopen("/proc/self/clear_refs", "w");
  if (file) {
    fputs("5", file);
    fclose(file);
  }
  return kilobytes / 1024;
}

static const Workload* find_workload(const char* name) {
  const Workload* const tables[] = {kOperations, kAlgorithms, kUserTypeWorkloads, kSearches, kGroupings, kScores};
  for (size_t k = 0; k < sizeof tables / sizeof(const Workload*); k++) {
    for (const Workload* workload = tables[k]; workload->name; workload++) {
      if (strcmp(workload->name, name) == 0) return workload;
    }
  }
  die("unknown workload", name);
}

static void start_library(const Options* options) {
  OK(GrB_init(GrB_NONBLOCKING));
  if (options->threads > 0) set_global(GxB_NTHREADS, options->threads);
  if (options->by_column) set_global(GrB_STORAGE_ORIENTATION_HINT, GrB_COLMAJOR);
  int32_t major = 0;
  OK(GrB_Global_get_INT32(GrB_GLOBAL, &major, GrB_LIBRARY_VER_MAJOR));
  if (options->wide && major != kAlwaysWideVersion) {
    set_global(GxB_ROWINDEX_INTEGER_HINT, 64);
    set_global(GxB_COLINDEX_INTEGER_HINT, 64);
    set_global(GxB_OFFSET_INTEGER_HINT, 64);
  }
  if (options->peer_jit) give_peer_a_compiler();
  if (options->warm_up) set_global(Weft_COMPILE, Weft_COMPILE_NOW);
}

static Options parse_options(int argc, char** argv) {
  Options options = {.runs = 1};
  for (int flag = 0; (flag = getopt(argc, argv, "r:t:6cjw")) != -1;) {
    switch (flag) {
      case 'r': options.runs = (int)strtol(optarg, NULL, 10); break;
      case 't': options.threads = (int)strtol(optarg, NULL, 10); break;
      case '6': options.wide = true; break;
      case 'c': options.by_column = true; break;
      case 'j': options.peer_jit = true; break;
      case 'w': options.warm_up = true; break;
      default: exit(EXIT_FAILURE);
    }
  }
  if (argc - optind != 4 || options.runs < 1) {
    die("usage", "bench [-r runs] [-t threads] [-6] [-c] [-j] [-w] WORKLOAD SHAPE ROWS INPUT_FOLDER");
  }
  return options;
}

static double timed_run(const Workload* workload, Job* job, double* peak_mb) {
  OK(GrB_Matrix_free(&job->C));
  OK(GrB_Vector_free(&job->w));
  job->total = 0;
  if (workload->change) workload->change(job);
  take_peak_mb();
  const double start = now_ms();
  workload->run(job);
  if (job->C) OK(GrB_Matrix_wait(job->C, GrB_MATERIALIZE));
  if (job->w) OK(GrB_Vector_wait(job->w, GrB_MATERIALIZE));
  const double elapsed = now_ms() - start;
  *peak_mb = fmax(*peak_mb, take_peak_mb());
  return elapsed;
}

static void print_checksums(const Job* job) {
  GrB_Index in_matrix = 0, in_vector = 0;
  if (job->C) OK(GrB_Matrix_nvals(&in_matrix, job->C));
  if (job->w) OK(GrB_Vector_nvals(&in_vector, job->w));
  printf("\"entries\": %" PRIu64 ", \"sums\": [%.17g, %.17g, %.17g], ", in_matrix + in_vector,
         job->C ? matrix_checksum(job->C) : 0, job->w ? vector_checksum(job->w) : 0, job->total);
  printf("\"tolerance\": %g, ", job->tolerance);
}

static void print_library(void) {
  int32_t major = 0, minor = 0, patch = 0, threads = 0, control = 0;
  OK(GrB_Global_get_INT32(GrB_GLOBAL, &major, GrB_LIBRARY_VER_MAJOR));
  OK(GrB_Global_get_INT32(GrB_GLOBAL, &minor, GrB_LIBRARY_VER_MINOR));
  OK(GrB_Global_get_INT32(GrB_GLOBAL, &patch, GrB_LIBRARY_VER_PATCH));
  OK(GrB_Global_get_INT32(GrB_GLOBAL, &threads, GxB_NTHREADS));
  OK(GrB_Global_get_INT32(GrB_GLOBAL, &control, GxB_JIT_C_CONTROL));
  printf("\"version\": \"%d.%d.%d\", \"threads\": %d, \"jit_on\": %s", major, minor, patch, threads,
         control == GxB_JIT_ON ? "true" : "false");
}

int main(int argc, char** argv) {
  const Options options = parse_options(argc, argv);
  char** arguments = argv + optind;
  const Workload* workload = find_workload(arguments[0]);
  Job job = {
      .input = {arguments[3], arguments[1], strtoull(arguments[2], NULL, 10)}, .runs = options.runs, .tolerance = 1e-9};

  const double start = now_ms();
  start_library(&options);
  workload->set_up(&job);
  printf("{\"set_up_ms\": %.4f, \"times_ms\": [", now_ms() - start);
  double peak_mb = 0;
  for (; job.repeat < options.runs; job.repeat++) {
    if (options.warm_up && job.repeat == 1) set_global(Weft_COMPILE, Weft_COMPILE_AUTO);
    printf("%s%.4f", job.repeat ? ", " : "", timed_run(workload, &job, &peak_mb));
  }
  printf("], \"peak_mb\": %.1f, ", peak_mb);
  if (options.warm_up) set_global(Weft_COMPILE, Weft_COMPILE_NOW);
  if (workload->finish) workload->finish(&job);
  print_checksums(&job);
  print_library();
  puts("}");
  OK(GrB_finalize());
  return EXIT_SUCCESS;
}

/* A process for the JIT's tests. It runs the steps named on its command line, exits with 1 on a wrong answer, and
 * prints its launch counts.
 *
 *   apply=K      applies the user operator 3x + K
 *   hot=K        the same, slowly enough to start a background compile
 *   warm=K       the same, taking a small part of the time that starts one
 *   builtin      applies a built-in operator
 *   await=FILE   waits until the file exists
 *   fork         the child runs the remaining steps, and the parent waits for it
 *   export=DIR   exports the kernels
 *   tune=N       saves N as the prefetch distance, or with 0 returns to the defaults; tuned=N checks that it is N
 *   finalize     finalizes and starts again
 *   ignore-children, full=DIR   ignores SIGCHLD; makes every write below DIR fail as on a full disk */
#define _GNU_SOURCE
#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weft.h>

#define REQUIRE(condition)                                                         \
  if (!(condition)) {                                                              \
    fprintf(stderr, "line %d: %s: %s\n", __LINE__, #condition, Weft_last_error()); \
    exit(1);                                                                       \
  }
#define OK(call) REQUIRE((call) == GrB_SUCCESS)

enum { SIZE = 4, HOT_MICROSECONDS = 100000, WARM_MICROSECONDS = 9000, PATIENCE_SECONDS = 60 };

static int64_t addend;
static unsigned delay_microseconds;
static const char* full_folder;

/* Stands in for the C library's, for the library too. */
ssize_t write(int file, const void* bytes, size_t count) {
  char link[64], path[4096] = "";
  snprintf(link, sizeof(link), "/proc/self/fd/%d", file);
  if (full_folder && readlink(link, path, sizeof(path) - 1) > 0 && strstr(path, full_folder) == path) {
    errno = ENOSPC;
    return -1;
  }
  return syscall(SYS_write, file, bytes, count);
}

static void affine(void* z, const void* x) {
  if (*(const int64_t*)x == 0) usleep(delay_microseconds);
  *(int64_t*)z = 3 * *(const int64_t*)x + addend;
}

/* Checks that op(i) is scale * i + shift. */
static void check(GrB_UnaryOp op, int64_t scale, int64_t shift) {
  const GrB_Index indices[SIZE] = {0, 1, 2, 3};
  const int64_t values[SIZE] = {0, 1, 2, 3};
  GrB_Vector u, w;
  OK(GrB_Vector_new(&u, GrB_INT64, SIZE));
  OK(GrB_Vector_new(&w, GrB_INT64, SIZE));
  OK(GrB_Vector_build_INT64(u, indices, values, SIZE, NULL));
  OK(GrB_Vector_apply(w, NULL, NULL, op, u, NULL));
  for (int64_t i = 0, value; i < SIZE; i++) {
    OK(GrB_Vector_extractElement_INT64(&value, w, i));
    REQUIRE(value == scale * i + shift);
  }
  OK(GrB_Vector_free(&u));
  OK(GrB_Vector_free(&w));
}

static void apply(const char* number, unsigned microseconds) {
  char text[128];
  snprintf(text, sizeof(text), "void affine(int64_t* z, const int64_t* x) { *z = 3 * *x + %s; }", number);
  addend = atoll(number);
  delay_microseconds = microseconds;
  GrB_UnaryOp op;
  OK(GxB_UnaryOp_new(&op, affine, GrB_INT64, GrB_INT64, "affine", text));
  check(op, 3, addend);
  OK(GrB_UnaryOp_free(&op));
}

/* Returns whether to go on. */
static bool run_step(const char* step, const char* argument) {
  if (!strcmp(step, "apply")) {
    apply(argument, 0);
  } else if (!strcmp(step, "hot")) {
    apply(argument, HOT_MICROSECONDS);
  } else if (!strcmp(step, "warm")) {
    apply(argument, WARM_MICROSECONDS);
  } else if (!strcmp(step, "builtin")) {
    check(GrB_BNOT_INT64, -1, -1);
  } else if (!strcmp(step, "await")) {
    while (access(argument, F_OK) != 0) usleep(1000);
  } else if (!strcmp(step, "export")) {
    OK(Weft_kernels_export(NULL, argument));
  } else if (!strcmp(step, "tune")) {
    const int32_t distance = (int32_t)strtol(argument, NULL, 10);
    OK(Weft_tuning_set("prefetch", distance));
    OK(Weft_tuning_save(distance == 0));
  } else if (!strcmp(step, "tuned")) {
    int32_t distance = 0;
    OK(Weft_tuning_get(&distance, "prefetch"));
    REQUIRE(distance == strtol(argument, NULL, 10));
  } else if (!strcmp(step, "finalize")) {
    OK(GrB_finalize());
    OK(GrB_init(GrB_BLOCKING));
  } else if (!strcmp(step, "ignore-children")) {
    signal(SIGCHLD, SIG_IGN);
  } else if (!strcmp(step, "full")) {
    full_folder = argument;
  } else {
    REQUIRE(!strcmp(step, "fork"));
    const pid_t child = fork();
    alarm(PATIENCE_SECONDS);
    int status = 0;
    REQUIRE(child == 0 || (waitpid(child, &status, 0) == child && status == 0));
    return child == 0;
  }
  return true;
}

int main(int count, char** steps) {
  alarm(PATIENCE_SECONDS);
  OK(GrB_init(GrB_BLOCKING));
  for (int k = 1; k < count; k++) {
    char* argument = steps[k];
    strsep(&argument, "=");
    if (!run_step(steps[k], argument)) return 0;
  }
  Weft_Launches n;
  int32_t control;
  OK(Weft_launches(&n));
  OK(GrB_Global_get_INT32(GrB_GLOBAL, &control, GxB_JIT_C_CONTROL));
  const struct {
    const char* name;
    uint64_t count;
  } origins[] = {
      {"prejit", n.prejit}, {"memory", n.memory}, {"disk", n.disk}, {"compiled", n.compiled}, {"generic", n.generic}};
  for (size_t k = 0; k < sizeof(origins) / sizeof(origins[0]); k++) {
    if (origins[k].count) printf("%s=%" PRIu64 " ", origins[k].name, origins[k].count);
  }
  printf("%s", control == GxB_JIT_ON     ? "on"
               : control == GxB_JIT_LOAD ? "load"
               : control == GxB_JIT_RUN  ? "run"
                                         : "off");
  return 0; /* with no finalize, so that exit has to clean up */
}

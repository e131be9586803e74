#include "support.h"

#include <time.h>

void die(const char* what, const char* detail) {
  fprintf(stderr, "%s: %s\n", what, detail);
  exit(EXIT_FAILURE);
}

GrB_Info check(GrB_Info info, const char* call) {
  if (info >= GrB_SUCCESS) return info;
  char code[32];
  snprintf(code, sizeof code, "GrB_Info %d", (int)info);
  die(code, call);
}

void* allocate(size_t count, size_t size) {
  void* block = calloc(count + 1, size);
  if (!block) die("cannot make the input", "out of memory");
  return block;
}

double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void set_global(int field, int32_t value) { OK(GrB_Global_set_INT32(GrB_GLOBAL, value, field)); }

void give_peer_a_compiler(void) {
  OK(GrB_Global_set_String(GrB_GLOBAL, "gcc", GxB_JIT_C_COMPILER_NAME));
  OK(GrB_Global_set_String(GrB_GLOBAL, "-O3 -march=native -fopenmp -fPIC -fwrapv", GxB_JIT_C_COMPILER_FLAGS));
  OK(GrB_Global_set_String(GrB_GLOBAL, "-shared", GxB_JIT_C_LINKER_FLAGS));
  OK(GrB_Global_set_String(GrB_GLOBAL, "-lm -fopenmp", GxB_JIT_C_LIBRARIES));
  set_global(GxB_JIT_C_CONTROL, GxB_JIT_ON);
}

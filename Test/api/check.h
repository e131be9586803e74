/* Checks for the test programs that are written in C. The first failure ends the program. */
#ifndef TEST_API_CHECK_H
#define TEST_API_CHECK_H

#include <GraphBLAS.h>

static void check(bool passed, const char* text, const char* file, int line) {
  if (passed) return;
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
  exit(EXIT_FAILURE);
}

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__)
#define OK(...) check((__VA_ARGS__) == GrB_SUCCESS, #__VA_ARGS__, __FILE__, __LINE__)

#endif

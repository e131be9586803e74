// Runs the tests between an init with the counting allocator and a finalize that must leave no live block.
#include <GraphBLAS.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>

#include "model/user_functions.hpp"
#include "support/allocator.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  setenv("WEFT_CACHE", WEFT_BINARY_DIR "/test-cache", 1);
  if (GxB_init(GrB_NONBLOCKING, test::counted_malloc, test::counted_calloc, test::counted_realloc,
               test::counted_free) != GrB_SUCCESS) {
    std::fputs("GxB_init failed\n", stderr);
    return EXIT_FAILURE;
  }
  const int status = RUN_ALL_TESTS();
  if (GrB_finalize() != GrB_SUCCESS || test::live_blocks() != 0) {
    std::fprintf(stderr, "FAILED: %ld blocks are live after GrB_finalize\n", test::live_blocks());
    return EXIT_FAILURE;
  }
  if (const long calls = model::calls_with_result_on_an_input()) {
    std::fprintf(stderr, "FAILED: %ld calls of operators had their result in an input's place\n", calls);
    return EXIT_FAILURE;
  }
  return status;
}

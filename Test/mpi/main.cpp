// Every rank runs every test. A failure on one ends them all, since the others would wait for it.
#include <gtest/gtest.h>

#include "mpi/twins.hpp"
#include "support/allocator.hpp"
#include "support/replace_new.hpp"

namespace {

class AbortOnFailure : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (!result.failed()) return;
    std::fprintf(stderr, "rank %d, %s:%d: %s\n", test::own_rank(), result.file_name(), result.line_number(),
                 result.message());
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
};

}  // namespace

void* test::new_block(size_t bytes, size_t alignment) noexcept {
  if (new_may_fail() && refuses_allocation()) return nullptr;
  void* block = nullptr;
  return posix_memalign(&block, alignment, bytes) == 0 ? block : nullptr;
}

void test::delete_block(void* block) noexcept { std::free(block); }

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  testing::InitGoogleTest(&argc, argv);
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  if (test::own_rank() > 0) delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new AbortOnFailure);
  OK(GxB_init(GrB_NONBLOCKING, test::counted_malloc, test::counted_calloc, test::counted_realloc, test::counted_free));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, GxB_JIT_RUN, GxB_JIT_C_CONTROL));
  const int status = RUN_ALL_TESTS();
  OK(GrB_finalize());
  MPI_Finalize();
  if (test::live_blocks() != 0) std::fprintf(stderr, "%ld blocks have leaked\n", test::live_blocks());
  return status != 0 || test::live_blocks() != 0;
}

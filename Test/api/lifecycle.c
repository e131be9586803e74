/* Init, finalize and arenas, which need a process of their own. It is C99, so it also shows the header to be. */
#include "check.h"

#ifdef GrB_free
#error "the generic macros need C11"
#endif

void GB_Global_GrB_init_called_set(bool called);

static long live_blocks;

static void* counting_malloc(size_t bytes) {
  live_blocks++;
  return malloc(bytes);
}

static void counting_free(void* block) {
  live_blocks -= block != NULL;
  free(block);
}

static bool running(void) {
  int initialized = -1;
  int finalized = -1;
  OK(GxB_initialized(&initialized));
  OK(GxB_finalized(&finalized));
  CHECK(initialized == !finalized);
  return initialized;
}

static int global(int field) {
  int32_t value = -1;
  OK(GrB_Global_get_INT32(GrB_GLOBAL, &value, field));
  return value;
}

static bool arena_is_set_up(int arena) {
  int flag = -1;
  OK(GxB_arena_initialized(&flag, arena));
  return flag;
}

static void calls_panic_while_stopped(void) {
  unsigned version = 0;
  unsigned subversion = 0;
  int32_t mode = 0;
  GrB_Descriptor descriptor = NULL;
  CHECK(!running());
  OK(GrB_getVersion(&version, &subversion));
  CHECK(version == 2 && subversion == 1);
  CHECK(GxB_Global_Option_get_INT32(GxB_MODE, &mode) == GrB_PANIC);
  CHECK(GrB_Descriptor_new(&descriptor) == GrB_PANIC);
  CHECK(GxB_arena_init(2, malloc, NULL, NULL, free) == GrB_PANIC);
  OK(GrB_Descriptor_free(&descriptor));
  OK(GrB_finalize());
}

static void a_failed_init_leaves_the_library_stopped(void) {
  CHECK(GrB_init(5) == GrB_INVALID_VALUE);
  CHECK(GxB_init(GrB_BLOCKING, NULL, NULL, NULL, free) == GrB_NULL_POINTER);
  CHECK(GxB_init(GrB_BLOCKING, malloc, NULL, NULL, NULL) == GrB_NULL_POINTER);
  CHECK(!running());
}

static void finalize_returns_every_block(void) {
  GrB_Matrix A = NULL;
  void* (*reported)(size_t) = NULL;
  OK(GxB_init(GrB_BLOCKING, counting_malloc, NULL, NULL, counting_free));
  CHECK(running() && global(GrB_BLOCKING_MODE) == GrB_BLOCKING);
  CHECK(GrB_init(GrB_NONBLOCKING) == GrB_INVALID_VALUE);
  CHECK(running() && global(GrB_BLOCKING_MODE) == GrB_BLOCKING);
  OK(GxB_Global_Option_get(GxB_MALLOC_FUNCTION, &reported));
  CHECK(reported == counting_malloc);

  OK(GrB_Matrix_new(&A, GxB_FC64, 10, 10));
  OK(GxB_Matrix_setElement_FC64(A, GxB_CMPLX(1, INFINITY), 1, 2));
  GxB_FC64_t value = 0;
  OK(GxB_Matrix_extractElement_FC64(&value, A, 1, 2));
  CHECK(creal(value) == 1 && isinf(cimag(value)));
  CHECK(live_blocks > 0);
  OK(GrB_Matrix_free(&A));
  OK(GrB_finalize());
  CHECK(live_blocks == 0);
}

static void arenas_are_set_once_and_hold_their_objects(void) {
  enum { kArena = 3 };
  GrB_Type type = NULL;
  GrB_Descriptor descriptor = NULL;
  GrB_Matrix A = NULL;
  void (*reported)(void*) = NULL;
  int32_t value = 0;
  OK(GrB_init(GrB_NONBLOCKING));
  CHECK(arena_is_set_up(0) && !arena_is_set_up(kArena));
  CHECK(GxB_Type_new_arena(&type, 8, NULL, NULL, kArena) == GrB_INVALID_VALUE);
  CHECK(GrB_Global_set_INT32(GrB_GLOBAL, kArena, GxB_ARENA_DATA) == GrB_INVALID_VALUE);
  CHECK(GxB_arena_init(GxB_NARENAS, malloc, NULL, NULL, free) == GrB_INVALID_VALUE);
  CHECK(GxB_arena_init(kArena, NULL, NULL, NULL, free) == GrB_NULL_POINTER);
  OK(GxB_arena_init(kArena, counting_malloc, NULL, NULL, counting_free));
  CHECK(GxB_arena_init(kArena, malloc, NULL, NULL, free) == GrB_INVALID_VALUE);
  OK(GrB_Global_get_VOID(GrB_GLOBAL, &reported, GxB_ARENA_FREE + kArena));
  CHECK(arena_is_set_up(kArena) && reported == counting_free);

  OK(GxB_Type_new_arena(&type, 8, NULL, NULL, kArena));
  OK(GrB_Type_get_INT32(type, &value, GxB_ARENA_HEADER));
  CHECK(value == kArena && live_blocks > 0);

  long before = live_blocks;
  OK(GrB_Matrix_new(&A, GrB_INT32, 10, 10));
  OK(GrB_Matrix_setElement_INT32(A, 7, 1, 2));
  CHECK(live_blocks == before);
  OK(GrB_Matrix_set_INT32(A, kArena, GxB_ARENA_DATA));
  OK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
  OK(GrB_Matrix_extractElement_INT32(&value, A, 1, 2));
  CHECK(value == 7 && live_blocks > before);

  before = live_blocks;
  OK(GrB_Global_set_INT32(GrB_GLOBAL, kArena, GxB_ARENA_HEADER));
  OK(GrB_Descriptor_new(&descriptor));
  CHECK(live_blocks > before);

  OK(GrB_Type_free(&type));
  OK(GrB_Matrix_free(&A));
  OK(GrB_Descriptor_free(&descriptor));
  OK(GrB_finalize());
  CHECK(live_blocks == 0);
}

static void a_new_init_starts_from_the_defaults(void) {
  OK(GrB_init(GrB_NONBLOCKING));
  OK(GxB_arena_init(2, malloc, NULL, NULL, free));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, GxB_BY_COL, GxB_FORMAT));
  OK(GrB_finalize());
  OK(GrB_init(GrB_NONBLOCKING));
  CHECK(global(GxB_FORMAT) == GxB_FORMAT_DEFAULT && global(GxB_ARENA_HEADER) == 0 && !arena_is_set_up(2));
  GB_Global_GrB_init_called_set(false);
  OK(GrB_init(GrB_BLOCKING));
  CHECK(global(GrB_BLOCKING_MODE) == GrB_BLOCKING);
  OK(GrB_finalize());
}

int main(void) {
  calls_panic_while_stopped();
  a_failed_init_leaves_the_library_stopped();
  finalize_returns_every_block();
  calls_panic_while_stopped();
  arenas_are_set_once_and_hold_their_objects();
  a_new_init_starts_from_the_defaults();
  return EXIT_SUCCESS;
}

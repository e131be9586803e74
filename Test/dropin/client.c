/* A program written for SuiteSparse:GraphBLAS 9 or 10, which leans on what compiled clients lean on. It is built
 * against the stand-in's header by the tests, and against the real one by `make dropin`. */
#include <GraphBLAS.h>
#include <stdatomic.h>

#if !defined(GxB_SUITESPARSE_GRAPHBLAS) || GxB_IMPLEMENTATION < GxB_VERSION(9, 0, 0)
#error "clients enable their fast paths only with these macros"
#endif

#define CHECK(condition)                                                      \
  do {                                                                        \
    if (!(condition)) {                                                       \
      fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition); \
      exit(EXIT_FAILURE);                                                     \
    }                                                                         \
  } while (0)
#define OK(call) CHECK((call) == GrB_SUCCESS)

enum { N = 300, kTagBytes = 16 };

/* An allocator whose blocks libc would refuse, and which refuses libc's. */
static const char kTag[kTagBytes] = "client's block";
static atomic_long live_blocks;

static void* tagged_malloc(size_t bytes) {
  char* block = malloc(bytes + kTagBytes);
  if (!block) return NULL;
  live_blocks++;
  return (char*)memcpy(block, kTag, kTagBytes) + kTagBytes;
}

static void tagged_free(void* data) {
  if (!data) return;
  char* block = (char*)data - kTagBytes;
  CHECK(memcmp(block, kTag, kTagBytes) == 0);
  live_blocks--;
  free(block);
}

static bool present(GrB_Index i, GrB_Index j) { return i % 3 != 1 && (i + j) % 7 == 0; }
static int64_t value_at(GrB_Index i, GrB_Index j) { return (int64_t)(i * N + j); }

static int64_t expected_row_sum(GrB_Index i, bool full) {
  int64_t sum = 0;
  for (GrB_Index j = 0; j < N; j++) sum += full || present(i, j) ? value_at(i, j) : 0;
  return sum;
}

static GrB_Matrix sample(int form) {
  GrB_Matrix a = NULL;
  OK(GrB_Matrix_new(&a, GrB_INT64, N, N));
  for (GrB_Index i = 0; i < N; i++) {
    for (GrB_Index j = 0; j < N; j++) {
      if (form == GxB_FULL || present(i, j)) OK(GrB_Matrix_setElement(a, value_at(i, j), i, j));
    }
  }
  OK(GxB_Matrix_Option_set(a, GxB_SPARSITY_CONTROL, form));
  return a;
}

static int64_t row_sum(GrB_Matrix a, GrB_Index row) {
  struct {
    struct GB_Iterator_opaque iterator;
    unsigned char fence[128];
  } stack;
  memset(&stack, 0xA5, sizeof(stack));
  GxB_Iterator it = &stack.iterator;
  OK(GxB_rowIterator_attach(it, a, NULL));
  int64_t sum = 0;
  GrB_Info info = GxB_rowIterator_seekRow(it, row);
  for (; info == GrB_SUCCESS && (GrB_Index)GxB_rowIterator_getRowIndex(it) == row; info = GxB_rowIterator_nextCol(it)) {
    CHECK(GxB_Iterator_get_INT64(it) == value_at(row, GxB_rowIterator_getColIndex(it)));
    sum += GxB_Iterator_get_INT64(it);
  }
  for (size_t k = 0; k < sizeof(stack.fence); k++) CHECK(stack.fence[k] == 0xA5);
  return sum;
}

static GrB_Matrix summed;

static void sum_of_row(void* z, const void* x) {
  GrB_Index entries = 0;
  OK(GrB_Matrix_nvals(&entries, summed));
  *(int64_t*)z = row_sum(summed, *(const int64_t*)x);
}

/* A user's operator iterates over a matrix, from as many threads as the library likes. */
static void call_back_from_an_operator(int form) {
  summed = sample(form);
  GrB_Vector v = NULL;
  GrB_UnaryOp op = NULL;
  OK(GrB_Vector_new(&v, GrB_INT64, N));
  for (int64_t i = 0; i < N; i++) OK(GrB_Vector_setElement(v, i, i));
  OK(GrB_UnaryOp_new(&op, sum_of_row, GrB_INT64, GrB_INT64));
  OK(GrB_apply(v, NULL, NULL, op, v, NULL));
  OK(GrB_Matrix_removeElement(summed, 0, 7));
  CHECK(row_sum(summed, 0) == expected_row_sum(0, form == GxB_FULL) - value_at(0, 7));
  OK(GrB_free(&summed));

  OK(GxB_Vector_Option_set(v, GxB_SPARSITY_CONTROL, form));
  struct GB_Iterator_opaque iterator;
  GxB_Iterator it = &iterator;
  OK(GxB_Vector_Iterator_attach(it, v, NULL));
  int seen = 0;
  for (GrB_Info info = GxB_Vector_Iterator_seek(it, 0); info == GrB_SUCCESS; info = GxB_Vector_Iterator_next(it)) {
    CHECK(GxB_Iterator_get_INT64(it) == expected_row_sum(GxB_Vector_Iterator_getIndex(it), form == GxB_FULL));
    seen++;
  }
  CHECK(seen == N);
  OK(GrB_free(&op));
  OK(GrB_free(&v));
}

static void pack_and_unpack_in_a_loop(void) {
  GrB_Matrix a = sample(GxB_SPARSE);
  GrB_Index *p = NULL, *j = NULL, *first_j = NULL, p_size = 0, j_size = 0, x_size = 0;
  void* x = NULL;
  for (int round = 0; round < 4; round++) {
    OK(GxB_Matrix_unpack_CSR(a, &p, &j, &x, &p_size, &j_size, &x_size, NULL, NULL, NULL));
    if (round == 0) first_j = j;
    CHECK(j == first_j);
    void* mine = memcpy(tagged_malloc(x_size), x, x_size);
    tagged_free(x);
    OK(GxB_Matrix_pack_CSR(a, &p, &j, &mine, p_size, j_size, x_size, false, false, NULL));
    CHECK(!p && !j && !mine && row_sum(a, 3) == expected_row_sum(3, false));
  }
  void* blob = NULL;
  GrB_Index size = 0;
  int32_t version = 0;
  OK(GxB_Matrix_serialize(&blob, &size, a, NULL));
  memcpy(&version, (char*)blob + 12, sizeof(version));
  CHECK(version / 1000000 == GxB_IMPLEMENTATION_MAJOR);
  tagged_free(blob);
  OK(GrB_free(&a));
}

static void get_and_set_variadically(bool expect_weft) {
  int threads = 0, version[3];
  double chunk = 0;
  const char *name = NULL, *date = NULL, *about = NULL;
  OK(GxB_Global_Option_set(GxB_NTHREADS, 3));
  OK(GxB_Global_Option_set(GxB_CHUNK, 2.0));
  OK(GxB_Global_Option_get(GxB_NTHREADS, &threads));
  OK(GxB_Global_Option_get(GxB_CHUNK, &chunk));
  CHECK(threads == 3 && chunk == 2);
  OK(GxB_Global_Option_get(GxB_LIBRARY_NAME, &name));
  OK(GxB_Global_Option_get(GxB_LIBRARY_DATE, &date));
  OK(GxB_Global_Option_get(GxB_LIBRARY_ABOUT, &about));
  OK(GxB_Global_Option_get(GxB_LIBRARY_VERSION, version));
  CHECK(strcmp(name, GxB_IMPLEMENTATION_NAME) == 0 && strcmp(name, "SuiteSparse:GraphBLAS") == 0);
  CHECK(strcmp(date, GxB_IMPLEMENTATION_DATE) == 0);
  CHECK(GxB_VERSION(version[0], version[1], version[2]) == GxB_IMPLEMENTATION);
  CHECK((strstr(about, "Weft") != NULL) == expect_weft);
}

/* Its number differs between the versions. */
static void fail_to_compile(void) {
  GrB_UnaryOp op = NULL;
  OK(GrB_Global_set_INT32(GrB_GLOBAL, GxB_JIT_ON, GxB_JIT_C_CONTROL));
  CHECK(GxB_UnaryOp_new(&op, NULL, GrB_FP64, GrB_FP64, "broken", "void broken(not C") == GxB_JIT_ERROR);
}

/* python-graphblas's tests make such an operator, so only its use is refused. */
static void make_an_operator_of_the_wrong_type(void) {
  GrB_UnaryOp op = NULL;
  GrB_Vector v = NULL;
  float value = 0;
  OK(GrB_Global_set_INT32(GrB_GLOBAL, GxB_JIT_ON, GxB_JIT_C_CONTROL));
  OK(GxB_UnaryOp_new(&op, NULL, GrB_FP32, GrB_FP32, "twice", "void twice(double* z, double* x) { *z = 2 * *x; }"));
  OK(GrB_Vector_new(&v, GrB_FP32, 2));
  OK(GrB_Vector_setElement_FP32(v, 3, 0));
  OK(GrB_Vector_setElement_FP32(v, 4, 1));
  CHECK(GrB_Vector_apply(v, NULL, NULL, op, v, NULL) == GxB_JIT_ERROR);
  OK(GrB_Vector_extractElement_FP32(&value, v, 0));
  CHECK(value == 3);
  OK(GrB_Vector_free(&v));
  OK(GrB_UnaryOp_free(&op));
}

int main(int argc, char** argv) {
  const bool is_weft = argc > 1 && strcmp(argv[1], "--expect-weft") == 0;
  OK(GxB_init(GrB_NONBLOCKING, tagged_malloc, NULL, NULL, tagged_free));
  get_and_set_variadically(is_weft);
  for (int form = GxB_HYPERSPARSE; form <= GxB_FULL; form *= 2) call_back_from_an_operator(form);
  pack_and_unpack_in_a_loop();
  if (is_weft) make_an_operator_of_the_wrong_type();
  fail_to_compile();
  OK(GrB_finalize());
  CHECK(live_blocks == 0);
  printf("The client of version %d ran correctly.\n", GxB_IMPLEMENTATION_MAJOR);
  return EXIT_SUCCESS;
}

/* Every C11 generic macro, on each kind of argument that it tells apart. A wrong choice of function either does not
 * compile, as warnings are errors here, or gives the wrong entries. */
#include "check.h"

enum { N = 3 };
static GrB_Index kFirstTwo[] = {0, 1};
static const GrB_Index kDiagonal[] = {0, 1, 2};

/* Inputs: u = [1, 2, 3], A = diag(u), pair = [7, 8], block = diag(pair), list = [0, 1] and ten = 10. */
static GrB_Vector u, pair, list, w;
static GrB_Matrix A, block, C;
static GrB_Scalar ten;

/* These take the sum of an output, and clear it for the next call. */
static double take_matrix(GrB_Matrix output) {
  double sum = -1;
  OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, output, NULL));
  OK(GrB_Matrix_clear(output));
  return sum;
}

static double take_vector(GrB_Vector output) {
  double sum = -1;
  OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, output, NULL));
  OK(GrB_Vector_clear(output));
  return sum;
}

static double take_scalar(GrB_Scalar output) {
  double value = -1;
  OK(GrB_Scalar_extractElement(&value, output));
  OK(GrB_Scalar_clear(output));
  return value;
}

#define TAKE(output) \
  _Generic((output), GrB_Matrix : take_matrix, GrB_Vector : take_vector, GrB_Scalar : take_scalar)(output)
#define GIVES(sum, call, output, ...) CHECK(call(output, __VA_ARGS__) == GrB_SUCCESS && TAKE(output) == (sum))
#define UNMASKED(sum, call, output, ...) GIVES(sum, call, output, NULL, NULL, __VA_ARGS__, NULL)

/* A monoid insists on the exact type of its identity. */
#define ROUND_TRIP(T, type, op, literal)                       \
  do {                                                         \
    const T in = literal;                                      \
    T out = 0;                                                 \
    GrB_Index count = 1;                                       \
    GrB_Vector v = NULL;                                       \
    GrB_Monoid monoid = NULL;                                  \
    OK(GrB_Vector_new(&v, type, N));                           \
    OK(GrB_Vector_build(v, kDiagonal, &in, 1, NULL));          \
    OK(GrB_Vector_extractTuples(NULL, &out, &count, v));       \
    CHECK(out == in);                                          \
    out = 0;                                                   \
    OK(GrB_Vector_setElement(v, in, 1));                       \
    OK(GrB_Vector_extractElement(&out, v, 1));                 \
    CHECK(out == in);                                          \
    OK(GrB_Monoid_new(&monoid, op, in) | GrB_free(&v));        \
    OK(GrB_free(&monoid));                                     \
    OK(GxB_Monoid_new_arena(&monoid, op, in, 0));              \
    OK(GrB_free(&monoid));                                     \
    OK(GxB_Monoid_terminal_new(&monoid, op, in, in));          \
    OK(GrB_free(&monoid));                                     \
    OK(GxB_Monoid_terminal_new_arena(&monoid, op, in, in, 0)); \
    OK(GrB_free(&monoid));                                     \
  } while (0)

static void every_built_in_type(void) {
  ROUND_TRIP(bool, GrB_BOOL, GrB_LOR, true);
  ROUND_TRIP(int8_t, GrB_INT8, GrB_PLUS_INT8, INT8_MIN);
  ROUND_TRIP(int16_t, GrB_INT16, GrB_PLUS_INT16, INT16_MIN);
  ROUND_TRIP(int32_t, GrB_INT32, GrB_PLUS_INT32, INT32_MIN);
  ROUND_TRIP(int64_t, GrB_INT64, GrB_PLUS_INT64, INT64_MIN);
  ROUND_TRIP(uint8_t, GrB_UINT8, GrB_PLUS_UINT8, UINT8_MAX);
  ROUND_TRIP(uint16_t, GrB_UINT16, GrB_PLUS_UINT16, UINT16_MAX);
  ROUND_TRIP(uint32_t, GrB_UINT32, GrB_PLUS_UINT32, UINT32_MAX);
  ROUND_TRIP(uint64_t, GrB_UINT64, GrB_PLUS_UINT64, UINT64_MAX);
  ROUND_TRIP(float, GrB_FP32, GrB_PLUS_FP32, 0.1F);
  ROUND_TRIP(double, GrB_FP64, GrB_PLUS_FP64, 0.1);
  ROUND_TRIP(GxB_FC32_t, GxB_FC32, GxB_PLUS_FC32, GxB_CMPLXF(0.1, 2));
  ROUND_TRIP(GxB_FC64_t, GxB_FC64, GxB_PLUS_FC64, GxB_CMPLX(0.1, 2));
}

static void elements(void) {
  GrB_Scalar s = NULL;
  int64_t x = 0;
  OK(GrB_Scalar_new(&s, GrB_FP64));
  GIVES(2.5, GrB_Scalar_setElement, s, 2.5);
  GIVES(10, GrB_Vector_setElement, w, ten, 1);
  GIVES(10, GrB_Matrix_setElement, C, ten, 1, 2);
  GIVES(4, GrB_Matrix_setElement, C, 4, 1, 2);
  GIVES(2, GrB_Vector_extractElement, s, u, 1);
  GIVES(3, GrB_Matrix_extractElement, s, A, 2, 2);
  CHECK(GrB_Matrix_extractElement(&x, A, 1, 1) == GrB_SUCCESS && x == 2);
  OK(GxB_Scalar_setElement(s, 6));
  CHECK(GxB_Scalar_extractElement(&x, s) == GrB_SUCCESS && x == 6);

  GIVES(6, GrB_reduce, s, NULL, GrB_PLUS_MONOID_FP64, u, NULL);
  GIVES(6, GrB_reduce, s, NULL, GrB_PLUS_MONOID_FP64, A, NULL);
  GIVES(3, GrB_reduce, s, NULL, GrB_MAX_FP64, u, NULL);
  GIVES(3, GrB_reduce, s, NULL, GrB_MAX_FP64, A, NULL);
  UNMASKED(6, GrB_reduce, w, GrB_PLUS_MONOID_FP64, A);
  UNMASKED(6, GrB_reduce, w, GrB_PLUS_FP64, A);
  OK(GrB_free(&s));
}

static void tuples(void) {
  double values[N] = {4, 5, 6};
  GrB_Index rows[N + 1], cols[N], count = N, row_count = N + 1, col_count = N;
  GIVES(15, GrB_Matrix_build, C, kDiagonal, kDiagonal, values, N, NULL);
  GIVES(30, GrB_Matrix_build, C, kDiagonal, kDiagonal, ten, N);
  GIVES(15, GrB_Matrix_build, C, list, list, pair, NULL, NULL);
  GIVES(20, GrB_Matrix_build, C, list, list, ten, NULL);
  GIVES(30, GrB_Vector_build, w, kDiagonal, ten, N);
  GIVES(15, GrB_Vector_build, w, list, pair, NULL, NULL);
  GIVES(20, GrB_Vector_build, w, list, ten, NULL);

  CHECK(GrB_Matrix_extractTuples(rows, cols, values, &count, A) == GrB_SUCCESS && values[2] == 3);
  CHECK(GrB_Matrix_extractTuples(rows, NULL, (double*)NULL, &count, block) == GrB_SUCCESS && count == 2);
  GrB_Vector out = NULL;
  OK(GrB_Vector_new(&out, GrB_FP64, 0));
  CHECK(GrB_Matrix_extractTuples(NULL, NULL, out, A, NULL) == GrB_SUCCESS && TAKE(out) == 6);
  GIVES(0 + 1 + 2, GrB_Vector_extractTuples, out, NULL, u, NULL);
  OK(GrB_free(&out));

  GrB_Matrix copy = NULL;
  count = N;
  OK(GrB_Matrix_export(rows, cols, values, &row_count, &col_count, &count, GrB_CSR_FORMAT, A));
  OK(GrB_Matrix_import(&copy, GrB_FP64, N, N, rows, cols, values, row_count, col_count, count, GrB_CSR_FORMAT));
  CHECK(TAKE(copy) == 6);
  OK(GrB_free(&copy));
}

#define ON_ONE_SHAPE(output, input)                                                \
  UNMASKED(14, GrB_eWiseMult, output, GrB_TIMES_FP64, input, input);               \
  UNMASKED(12, GrB_eWiseMult, output, GrB_PLUS_MONOID_FP64, input, input);         \
  UNMASKED(14, GrB_eWiseMult, output, GrB_PLUS_TIMES_SEMIRING_FP64, input, input); \
  UNMASKED(14, GrB_eWiseAdd, output, GrB_TIMES_FP64, input, input);                \
  UNMASKED(6, GrB_eWiseAdd, output, GrB_MAX_MONOID_FP64, input, input);            \
  UNMASKED(12, GrB_eWiseAdd, output, GrB_PLUS_TIMES_SEMIRING_FP64, input, input);  \
  UNMASKED(12, GxB_eWiseUnion, output, GrB_PLUS_FP64, input, ten, input, ten);     \
  UNMASKED(-6, GrB_apply, output, GrB_AINV_FP64, input);                           \
  UNMASKED(9, GrB_apply, output, GrB_MINUS_FP64, 5, input);                        \
  UNMASKED(-9, GrB_apply, output, GrB_MINUS_FP64, input, 5.0);                     \
  UNMASKED(24, GrB_apply, output, GrB_MINUS_FP64, ten, input);                     \
  UNMASKED(-24, GrB_apply, output, GrB_MINUS_FP64, input, ten);                    \
  UNMASKED(6, GrB_apply, output, GrB_ROWINDEX_INT64, input, 1);                    \
  UNMASKED(33, GrB_apply, output, GrB_ROWINDEX_INT64, input, ten);                 \
  UNMASKED(5, GrB_select, output, GrB_VALUEGT_FP64, input, 1.5);                   \
  UNMASKED(6, GrB_select, output, GrB_VALUELT_FP64, input, ten);                   \
  UNMASKED(6, GxB_select, output, GxB_LT_THUNK, input, ten);                       \
  GIVES(6, GxB_sort, output, NULL, GrB_GT_FP64, input, NULL)

static void operations(void) {
  ON_ONE_SHAPE(w, u);
  ON_ONE_SHAPE(C, A);
  GrB_Matrix product = NULL;
  OK(GrB_Matrix_new(&product, GrB_FP64, N * N, N * N));
  UNMASKED(36, GrB_kronecker, product, GrB_TIMES_FP64, A, A);
  UNMASKED(22, GrB_kronecker, product, GrB_MAX_MONOID_FP64, A, A);
  UNMASKED(14, GrB_kronecker, product, GrB_PLUS_MIN_SEMIRING_FP64, A, A);
  OK(GrB_free(&product));
}

#define REGIONS(assign)                                       \
  UNMASKED(15, assign, w, pair, kFirstTwo, 2);                \
  UNMASKED(15, assign, w, pair, list);                        \
  UNMASKED(6, assign, w, u, NULL);                            \
  UNMASKED(12, assign, w, 4, GrB_ALL, N);                     \
  UNMASKED(20, assign, w, ten, kFirstTwo, 2);                 \
  UNMASKED(20, assign, w, ten, list);                         \
  UNMASKED(15, assign, C, block, kFirstTwo, 2, kFirstTwo, 2); \
  UNMASKED(15, assign, C, block, list, list);                 \
  UNMASKED(3, assign, C, 0.5F, kFirstTwo, 2, GrB_ALL, N);     \
  UNMASKED(60, assign, C, ten, kFirstTwo, 2, GrB_ALL, N);     \
  UNMASKED(60, assign, C, ten, list, NULL);                   \
  UNMASKED(15, assign, C, pair, kFirstTwo, 2, 1);             \
  UNMASKED(6, assign, C, u, GrB_ALL, N, 1);                   \
  UNMASKED(15, assign, C, pair, list, 1);                     \
  UNMASKED(15, assign, C, pair, 1, kFirstTwo, 2);             \
  UNMASKED(15, assign, C, pair, 1, list)

static void regions(void) {
  REGIONS(GrB_assign);
  REGIONS(GxB_subassign);
  GrB_Vector part = NULL;
  GrB_Matrix corner = NULL;
  OK(GrB_Vector_new(&part, GrB_FP64, 2));
  OK(GrB_Matrix_new(&corner, GrB_FP64, 2, 2));
  UNMASKED(3, GrB_extract, part, u, kFirstTwo, 2);
  UNMASKED(3, GrB_extract, part, u, list);
  UNMASKED(2, GrB_extract, part, A, kFirstTwo, 2, 1);
  UNMASKED(2, GrB_extract, part, A, list, 1);
  UNMASKED(3, GrB_extract, corner, A, kFirstTwo, 2, kFirstTwo, 2);
  UNMASKED(3, GrB_extract, corner, A, list, list);
  OK(GrB_free(&part) | GrB_free(&corner));
}

static void options(void) {
  GrB_Descriptor descriptor = NULL;
  GxB_Context context = NULL;
  int32_t value = 0;
  double chunk = 0;
  OK(GrB_Descriptor_new(&descriptor) | GxB_Context_new(&context));
  OK(GxB_set(descriptor, GrB_INP0, GrB_TRAN));
  CHECK(GxB_get(descriptor, GrB_INP0, &value) == GrB_SUCCESS && value == GrB_TRAN);
  OK(GxB_set(C, GxB_FORMAT, GxB_BY_COL));
  CHECK(GxB_get(C, GxB_FORMAT, &value) == GrB_SUCCESS && value == GxB_BY_COL);
  OK(GxB_set(w, GxB_SPARSITY_CONTROL, GxB_BITMAP));
  CHECK(GxB_get(w, GxB_SPARSITY_STATUS, &value) == GrB_SUCCESS && value == GxB_BITMAP);
  OK(GrB_set(context, 5, GxB_NTHREADS));
  CHECK(GxB_get(context, GxB_NTHREADS, &value) == GrB_SUCCESS && value == 5);
  OK(GxB_set(context, GxB_NTHREADS, 6));
  CHECK(GrB_get(context, &value, GxB_NTHREADS) == GrB_SUCCESS && value == 6);
  OK(GrB_set(GrB_GLOBAL, ten, GxB_CHUNK));
  CHECK(GxB_get(GxB_CHUNK, &chunk) == GrB_SUCCESS && chunk == 10);
  OK(GxB_set(GxB_CHUNK, 20.0));
  GrB_Scalar s = NULL;
  OK(GrB_Scalar_new(&s, GrB_FP64));
  CHECK(GrB_get(GrB_GLOBAL, s, GxB_CHUNK) == GrB_SUCCESS && TAKE(s) == 20);

  double in[GxB_NBITMAP_SWITCH] = {0.5}, out[GxB_NBITMAP_SWITCH] = {0};
  OK(GrB_set(GrB_GLOBAL, (void*)in, GxB_BITMAP_SWITCH, sizeof(in)));
  CHECK(GrB_get(GrB_GLOBAL, (void*)out, GxB_BITMAP_SWITCH) == GrB_SUCCESS && out[0] == 0.5);

  void* blob = NULL;
  GrB_Index size = 0;
  OK(GxB_Matrix_serialize(&blob, &size, A, NULL));
  CHECK(GrB_get(blob, &value, GrB_EL_TYPE_CODE, size) == GrB_SUCCESS && value == GrB_FP64_CODE);
  free(blob);
  OK(GrB_free(&descriptor) | GrB_free(&context) | GrB_free(&s));
}

static void unary(void* z, const void* x) { memcpy(z, x, sizeof(double)); }
static void binary(void* z, const void* x, const void* y) { unary(z, x ? x : y); }
static void indexed(void* z, const void* x, GrB_Index i, GrB_Index j, const void* y) { unary(z, i < j ? x : y); }
static void doubly_indexed(void* z, const void* x, GrB_Index ix, GrB_Index jx, const void* y, GrB_Index iy,
                           GrB_Index jy, const void* theta) {
  indexed(z, x, ix + jx, iy + jy, y ? y : theta);
}

#define LIVES_AND_DIES(object)                                                           \
  do {                                                                                   \
    const char* error = NULL;                                                            \
    char name[GxB_MAX_NAME_LEN] = "";                                                    \
    size_t size = 0;                                                                     \
    OK(GrB_set(object, #object, GrB_NAME));                                              \
    CHECK(GrB_get(object, &size, GrB_NAME) == GrB_SUCCESS && size >= sizeof(#object));   \
    CHECK(GrB_get(object, name, GrB_NAME) == GrB_SUCCESS && strcmp(name, #object) == 0); \
    OK(GrB_wait(object, GrB_MATERIALIZE));                                               \
    CHECK(GrB_error(&error, object) == GrB_SUCCESS && error && !*error);                 \
    OK(GxB_print(object, GxB_SILENT) | GxB_fprint(object, GxB_SILENT, stdout));          \
    CHECK(GrB_free(&object) == GrB_SUCCESS && object == GrB_INVALID_HANDLE);             \
  } while (0)

static void every_kind_of_object(void) {
  GrB_Type type = NULL;
  GrB_UnaryOp unary_op = NULL;
  GrB_BinaryOp binary_op = NULL;
  GrB_IndexUnaryOp index_op = NULL;
  GxB_IndexBinaryOp index_binary_op = NULL;
  GrB_Monoid monoid = NULL;
  GrB_Semiring semiring = NULL;
  GrB_Descriptor descriptor = NULL;
  GxB_Context context = NULL;
  GxB_Container container = NULL;
  GxB_Iterator iterator = NULL;
  GrB_Vector v = NULL;
  double in = 3, out = 0;
  OK(GrB_Type_new(&type, sizeof(double)));
  OK(GrB_UnaryOp_new(&unary_op, unary, type, type) | GrB_BinaryOp_new(&binary_op, binary, type, type, type));
  OK(GrB_IndexUnaryOp_new(&index_op, indexed, type, type, type));
  OK(GxB_IndexBinaryOp_new(&index_binary_op, doubly_indexed, type, type, type, type, NULL, NULL));
  OK(GrB_Monoid_new(&monoid, binary_op, (void*)&in));
  OK(GrB_Semiring_new(&semiring, monoid, binary_op));
  OK(GrB_Descriptor_new(&descriptor) | GxB_Context_new(&context) | GrB_Vector_new(&v, type, N));
  OK(GrB_Vector_setElement(v, (void*)&in, 1));
  CHECK(GrB_Vector_extractElement((void*)&out, v, 1) == GrB_SUCCESS && out == in);

  LIVES_AND_DIES(v);
  LIVES_AND_DIES(C);
  LIVES_AND_DIES(ten);
  LIVES_AND_DIES(context);
  LIVES_AND_DIES(descriptor);
  LIVES_AND_DIES(semiring);
  LIVES_AND_DIES(monoid);
  LIVES_AND_DIES(index_binary_op);
  LIVES_AND_DIES(index_op);
  LIVES_AND_DIES(binary_op);
  LIVES_AND_DIES(unary_op);
  LIVES_AND_DIES(type);
  OK(GxB_print(GxB_TRIL, GxB_SILENT));
  OK(GxB_Container_new(&container) | GxB_Iterator_new(&iterator));
  CHECK((GrB_free(&container) | GrB_free(&iterator)) == GrB_SUCCESS && !container && !iterator);
}

int main(void) {
  const double small[] = {1, 2, 3}, large[] = {7, 8};
  OK(GrB_init(GrB_NONBLOCKING));
  OK(GrB_Vector_new(&u, GrB_FP64, N) | GrB_Vector_new(&w, GrB_FP64, N) | GrB_Matrix_new(&C, GrB_FP64, N, N));
  OK(GrB_Vector_new(&pair, GrB_FP64, 2) | GrB_Vector_new(&list, GrB_UINT64, 2) | GrB_Scalar_new(&ten, GrB_FP64));
  OK(GrB_Vector_build(u, kDiagonal, small, N, NULL) | GrB_Vector_build(pair, kDiagonal, large, 2, NULL));
  OK(GrB_Vector_build(list, kFirstTwo, kFirstTwo, 2, NULL) | GrB_Scalar_setElement(ten, 10));
  OK(GrB_Matrix_diag(&A, u, 0) | GrB_Matrix_diag(&block, pair, 0));

  every_built_in_type();
  elements();
  tuples();
  operations();
  regions();
  options();
  every_kind_of_object();

  OK(GrB_free(&u) | GrB_free(&w) | GrB_free(&pair) | GrB_free(&list) | GrB_free(&A) | GrB_free(&block));
  OK(GrB_finalize());
  return EXIT_SUCCESS;
}

// User operators may have side effects and call the library, and may declare the arguments that they ignore.
#include <atomic>

#include "support/entries.hpp"
#include "support/kernels.hpp"

namespace test {
namespace {

constexpr uint64_t kSize = 300;

std::atomic<int> calls[kSize];
double factor = 0;
GrB_Vector lookup_table = nullptr;

double number(const void* x) { return *static_cast<const double*>(x); }
void put(void* z, double value) { *static_cast<double*>(z) = value; }

Vector counting_up() {
  std::vector<double> values;
  for (uint64_t k = 0; k < kSize; k++) values.push_back(static_cast<double>(k));
  return full_vector_of(GrB_FP64, values);
}

UnaryOp unary(GxB_unary_function function) {
  UnaryOp op;
  OK(GrB_UnaryOp_new(op.out(), function, GrB_FP64, GrB_FP64));
  return op;
}

TEST(ImpureOperators, RunOncePerEntryBeforeTheCallReturns) {
  const SmallTasks small_tasks(4);
  const UnaryOp count = unary([](void*, const void* x) { calls[static_cast<int>(number(x))]++; });
  const Vector u = counting_up();
  for (auto& n : calls) n = 0;
  OK(GrB_Vector_apply(u, nullptr, nullptr, count, u, nullptr));
  for (const auto& n : calls) ASSERT_EQ(n, 1);
}

TEST(ImpureOperators, SeeGlobalsAsTheyWereDuringTheCall) {
  const UnaryOp scale = unary([](void* z, const void* x) { put(z, factor * number(x)); });
  const Vector u = full_vector_of(GrB_FP64, {1, 2});
  for (const double next : {3, 5}) {
    factor = next;
    OK(GrB_Vector_apply(u, nullptr, nullptr, scale, u, nullptr));
  }
  factor = 0;
  EXPECT_EQ(values_of(u), (std::vector<double>{15, 30}));
}

// Sums the squares of the table's first x entries, with a multiply of its own.
void sum_of_squares(void* z, const void* x) {
  const auto count = static_cast<uint64_t>(number(x));
  const uint64_t range[] = {0, count};
  const Vector head = vector_of(GrB_FP64, count + 1), product = vector_of(GrB_FP64, 1);
  OK(GrB_Vector_extract(head, nullptr, nullptr, lookup_table, range, GxB_RANGE, nullptr));
  OK(GrB_vxm(product, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, head, as_matrix(head), nullptr));
  put(z, values_of(product).at(0));
}

TEST(ImpureOperators, MayCallTheLibraryFromWorkerThreads) {
  const SmallTasks small_tasks(4);
  const Vector table = counting_up(), w = counting_up();
  lookup_table = table;
  OK(GrB_Vector_apply(w, nullptr, nullptr, unary(sum_of_squares), w, nullptr));
  for (const auto& [n, sum] : entries_of(w)) ASSERT_EQ(sum, n * (n + 1) * (2 * n + 1) / 6);
}

TEST(ImpureOperators, MayCallTheLibraryInTheMiddleOfAMultiply) {
  const Vector table = counting_up();
  lookup_table = table;
  BinaryOp times;
  OK(GrB_BinaryOp_new(
      times.out(),
      [](void* z, const void* x, const void* y) {
        sum_of_squares(z, x);
        put(z, number(z) * number(y));
      },
      GrB_FP64, GrB_FP64, GrB_FP64));
  Semiring semiring;
  OK(GrB_Semiring_new(semiring.out(), GrB_PLUS_MONOID_FP64, times));
  const Matrix a = matrix_of(GrB_FP64, 90, 90, {{{0, 0}, 2}, {{0, 1}, 3}, {{1, 0}, 1}, {{1, 1}, 4}});
  OK(GrB_mxm(a, nullptr, nullptr, semiring, a, a, nullptr));
  EXPECT_EQ(entries_of(a), (MatrixEntries{{{0, 0}, 24}, {{0, 1}, 71}, {{1, 0}, 32}, {{1, 1}, 123}}));
}

TEST(UserTypes, MayBeLarge) {
  struct Big {
    double parts[1000];
  };
  Type type;
  BinaryOp add;
  Monoid monoid;
  Semiring semiring;
  Big value{};
  OK(GrB_Type_new(type.out(), sizeof(Big)));
  OK(GrB_BinaryOp_new(
      add.out(),
      [](void* z, const void* x, const void* y) {
        for (int k = 0; k < 1000; k++)
          static_cast<Big*>(z)->parts[k] = static_cast<const Big*>(x)->parts[k] + static_cast<const Big*>(y)->parts[k];
      },
      type, type, type));
  OK(GrB_Monoid_new_UDT(monoid.out(), add, &value));
  OK(GrB_Semiring_new(semiring.out(), monoid, add));
  const Matrix a = matrix_of(type, 2, 2);
  for (int k = 0; k < 4; k++) {
    value.parts[999] = k;
    OK(GrB_Matrix_setElement_UDT(a, &value, k / 2, k % 2));
  }
  OK(GrB_mxm(a, nullptr, add, semiring, a, a, nullptr));
  OK(GrB_Matrix_reduce_UDT(&value, nullptr, monoid, a, nullptr));
  EXPECT_EQ(value.parts[999], 30);
}

// ---- Declarations of ignored arguments. Each test also runs on a compiled kernel. ----

template <class Kernels>
class Ignoring : public testing::Test {
  Kernels kernels_;
};
using BothKinds = testing::Types<GenericKernels, CompiledKernels>;
TYPED_TEST_SUITE(Ignoring, BothKinds);

// The operators read every argument into a decimal digit of its own, so each declaration here is a wrong one.
TYPED_TEST(Ignoring, ABinaryOperatorSeesZerosForWhatItDeclared) {
  const Matrix a = matrix_of(GrB_FP64, 1, 2, {{{0, 0}, 1}, {{0, 1}, 3}}),
               b = matrix_of(GrB_FP64, 1, 2, {{{0, 0}, 2}, {{0, 1}, 4}});
  for (const auto& [ignored, expected] : {std::pair<int, double>{0, 34},
                                          {Weft_IGNORES_X, 4},
                                          {Weft_IGNORES_Y, 30},
                                          {Weft_IGNORES_X + Weft_IGNORES_Y, 0}}) {
    BinaryOp op;
    OK(GrB_BinaryOp_new(
        op.out(), [](void* z, const void* x, const void* y) { put(z, 10 * number(x) + number(y)); }, GrB_FP64, GrB_FP64,
        GrB_FP64));
    OK(Weft_BinaryOp_ignores(op, ignored));
    const Matrix c = matrix_of(GrB_FP64, 1, 2);
    OK(GrB_Matrix_eWiseMult_BinaryOp(c, nullptr, nullptr, op, a, b, nullptr));
    EXPECT_EQ(entries_of(c).at({0, 1}), expected) << "ignoring " << ignored;
  }
}

TYPED_TEST(Ignoring, AnIndexUnaryOperatorSeesZerosForWhatItDeclared) {
  const Matrix a = matrix_of(GrB_FP64, 9, 9, {{{0, 0}, 7}, {{2, 3}, 1}});
  for (const auto& [ignored, expected] : {std::pair<int, double>{0, 1234},
                                          {Weft_IGNORES_X, 234},
                                          {Weft_IGNORES_ROW, 1034},
                                          {Weft_IGNORES_COLUMN, 1204},
                                          {Weft_IGNORES_Y, 1230}}) {
    IndexUnaryOp op;
    OK(GrB_IndexUnaryOp_new(
        op.out(),
        [](void* z, const void* x, uint64_t i, uint64_t j, const void* y) {
          put(z, 1000 * number(x) + static_cast<double>(100 * i + 10 * j) + number(y));
        },
        GrB_FP64, GrB_FP64, GrB_FP64));
    OK(Weft_IndexUnaryOp_ignores(op, ignored));
    for (const int orientation : {GrB_ROWMAJOR, GrB_COLMAJOR}) {
      const Matrix c = matrix_of(GrB_FP64, 9, 9);
      for (GrB_Matrix each : {a.get(), c.get()})
        OK(GrB_Matrix_set_INT32(each, orientation, GrB_STORAGE_ORIENTATION_HINT));
      OK(GrB_Matrix_apply_IndexOp_FP64(c, nullptr, nullptr, op, a, 4, nullptr));
      EXPECT_EQ(entries_of(c).at({2, 3}), expected) << "ignoring " << ignored << " in orientation " << orientation;
    }
  }
}

TYPED_TEST(Ignoring, AnIndexBinaryOperatorSeesZerosForWhatItDeclared) {
  const Matrix a = matrix_of(GrB_FP64, 9, 9, {{{0, 0}, 7}, {{2, 3}, 1}}),
               b = matrix_of(GrB_FP64, 9, 9, {{{0, 0}, 7}, {{3, 5}, 4}});
  Scalar theta;
  OK(GrB_Scalar_new(theta.out(), GrB_FP64));
  OK(GrB_Scalar_setElement_FP64(theta, 0));
  for (const auto& [ignored, expected] : {std::pair<int, double>{0, 123435},
                                          {Weft_IGNORES_X + Weft_IGNORES_Y, 23035},
                                          {Weft_IGNORES_ROW, 103405},
                                          {Weft_IGNORES_COLUMN, 120430}}) {
    IndexBinaryOp unbound;
    OK(GxB_IndexBinaryOp_new(
        unbound.out(),
        [](void* z, const void* x, uint64_t ix, uint64_t jx, const void* y, uint64_t iy, uint64_t jy, const void*) {
          put(z, 1e5 * number(x) + 100 * number(y) + static_cast<double>(10000 * ix + 1000 * jx + 10 * iy + jy));
        },
        GrB_FP64, GrB_FP64, GrB_FP64, GrB_FP64, nullptr, nullptr));
    OK(Weft_IndexBinaryOp_ignores(unbound, ignored));
    BinaryOp op;
    Semiring semiring;
    OK(GxB_BinaryOp_new_IndexOp(op.out(), unbound, theta));
    OK(GrB_Semiring_new(semiring.out(), GrB_PLUS_MONOID_FP64, op));
    const Matrix c = matrix_of(GrB_FP64, 9, 9);
    OK(GrB_mxm(c, nullptr, nullptr, semiring, a, b, nullptr));
    EXPECT_EQ(entries_of(c).at({2, 5}), expected) << "ignoring " << ignored;
  }
}

}  // namespace
}  // namespace test

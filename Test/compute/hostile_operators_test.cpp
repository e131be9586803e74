// Operators that write their result early or beyond its end, or that throw, in every build of a kernel.
#include <array>
#include <atomic>
#include <cstring>

#include "lazy/support.hpp"

namespace test {
namespace {

struct Dual {
  double value, slope;
};

void dual_times(void* z, const void* x, const void* y) {
  const auto *a = static_cast<const Dual*>(x), *b = static_cast<const Dual*>(y);
  static_cast<Dual*>(z)->value = a->value * b->value;
  static_cast<Dual*>(z)->slope = a->value * b->slope + a->slope * b->value;
}

void expect_dual_product(const char* text) {
  Type type;
  BinaryOp op;
  Monoid monoid;
  Vector v;
  Dual one{1, 0}, product{};
  OK(GxB_Type_new(type.out(), sizeof(Dual), "Dual", "typedef struct { double value, slope; } Dual;"));
  OK(GxB_BinaryOp_new(op.out(), dual_times, type, type, type, "times", text));
  OK(GrB_Monoid_new_UDT(monoid.out(), op, &one));
  OK(GrB_Vector_new(v.out(), type, 3));
  for (int i = 0; i < 3; i++) {
    Dual factor{2.0 + i, 1};
    OK(GrB_Vector_setElement_UDT(v, &factor, i));
  }
  OK(GrB_Vector_reduce_UDT(&product, nullptr, monoid, v, nullptr));
  EXPECT_EQ(product.value, 24);
  EXPECT_EQ(product.slope, 26);
}

TEST(DualNumbers, MultiplyInGenericKernelsAndOnTheHost) {
  const GenericKernels generic;
  expect_dual_product(nullptr);
  const SmallTasks tasks(2);
  expect_dual_product(nullptr);
}

TEST(DualNumbers, MultiplyInCompiledKernels) {
  const CompiledKernels compiled;
  expect_dual_product(nullptr);
  expect_dual_product(
      "void times(Dual* z, const Dual* x, const Dual* y) {"
      "  z->value = x->value * y->value; z->slope = x->value * y->slope + x->slope * y->value; }");
}

// As python-graphblas's ANY does for an array of three 16-bit numbers.
void copy_too_much(void* z, const void* x, const void* /*y*/) { std::memmove(z, x, 56); }

void expect_first_of_each_row() {
  using Triple = std::array<uint16_t, 3>;
  constexpr uint16_t kRows = 20;
  Type type;
  BinaryOp op;
  Monoid monoid;
  Triple value{};
  OK(GrB_Type_new(type.out(), sizeof(Triple)));
  OK(GrB_BinaryOp_new(op.out(), copy_too_much, type, type, type));
  OK(GrB_Monoid_new_UDT(monoid.out(), op, &value));
  const Matrix a = matrix_of(type, kRows, 3);
  const Vector w = vector_of(type, kRows);
  for (uint16_t i = 0; i < kRows; i++) {
    value = {i, 1, 2};
    for (int j = 0; j < 3; j++) OK(GrB_Matrix_setElement_UDT(a, &value, i, j));
  }
  for (const bool by_column : {false, true}) {
    OK(GrB_Matrix_set_INT32(a, by_column ? GrB_COLMAJOR : GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    OK(GrB_Matrix_reduce_Monoid(w, nullptr, nullptr, monoid, a, nullptr));
    for (uint16_t i = 0; i < kRows; i++) {
      OK(GrB_Vector_extractElement_UDT(&value, w, i));
      EXPECT_EQ(value, (Triple{i, 1, 2}));
    }
  }
  Triple first{};
  OK(GrB_Vector_assign_UDT(w, nullptr, nullptr, &value, GrB_ALL, kRows, nullptr));
  OK(GrB_Vector_reduce_UDT(&first, nullptr, monoid, w, nullptr));
  EXPECT_EQ(first, value);
}

TEST(AMonoidThatCopiesTooMuch, SpoilsNoOtherSum) {
  {
    const GenericKernels generic;
    expect_first_of_each_row();
  }
  const CompiledKernels compiled;
  expect_first_of_each_row();
}

std::atomic<long> calls_left = -1;

// It throws what is not even a std::exception.
void fragile_plus(void* z, const void* x, const void* y) {
  if (calls_left-- == 0) throw 7;
  *static_cast<double*>(z) = *static_cast<const double*>(x) + *static_cast<const double*>(y);
}

class ThrowingOperator : public testing::TestWithParam<bool> {
 protected:
  ThrowingOperator() {
    OK(GrB_BinaryOp_new(op_.out(), fragile_plus, GrB_FP64, GrB_FP64, GrB_FP64));
    OK(GrB_Semiring_new(semiring_.out(), GrB_PLUS_MONOID_FP64, op_));
  }

  // The call fails midway, and when it is made again gives what it does with the built-in PLUS.
  template <class Call>
  void expect_no_trace(const Matrix& c, const Call& call) {
    Matrix expected;
    OK(GrB_Matrix_dup(expected.out(), c));
    OK(call(expected, GrB_PLUS_FP64, GxB_PLUS_PLUS_FP64));
    const MatrixEntries after = entries_of(expected), before = entries_of(c);
    expected.out();
    calls_left = 700;
    EXPECT_EQ(call(c, op_, semiring_), GrB_PANIC);
    EXPECT_EQ(entries_of(c), before);
    OK(call(c, op_, semiring_));
    EXPECT_EQ(entries_of(c), after);
  }

  Matrix whole_numbers(GrB_Index rows, GrB_Index columns, int step) {
    MatrixEntries entries;
    for (GrB_Index cell = 0; cell < rows * columns; cell += step) entries[{cell / columns, cell % columns}] = cell % 7;
    return matrix_of(GrB_FP64, rows, columns, entries);
  }

  const ScopedSetting policy_{Weft_COMPILE, Weft_COMPILE_NOW},
      control_{GxB_JIT_C_CONTROL, GetParam() ? GxB_JIT_ON : GxB_JIT_OFF};
  BinaryOp op_;
  Semiring semiring_;
};

TEST_P(ThrowingOperator, LeavesLaterProductsRight) {
  const Matrix a = whole_numbers(4, 600, 1), b = whole_numbers(600, 20'000, 9973);
  expect_no_trace(matrix_of(GrB_FP64, 4, 20'000), [&](GrB_Matrix c, GrB_BinaryOp, GrB_Semiring semiring) {
    return GrB_mxm(c, nullptr, nullptr, semiring, a, b, nullptr);
  });
}

TEST_P(ThrowingOperator, LeavesAnOutputThatIsWrittenInPlaceAsItWas) {
  for (const GrB_Index n : {1000, 20'000}) {
    const Matrix u = whole_numbers(n, 1, 1), a = whole_numbers(n, 8, 3), x = whole_numbers(8, 1, 1);
    expect_no_trace(whole_numbers(n, 1, 1), [&](GrB_Matrix c, GrB_BinaryOp op, GrB_Semiring) {
      return GrB_Matrix_eWiseMult_BinaryOp(c, nullptr, nullptr, op, c, u, nullptr);
    });
    expect_no_trace(whole_numbers(n, 1, 1), [&](GrB_Matrix c, GrB_BinaryOp op, GrB_Semiring) {
      return GrB_Matrix_apply_BinaryOp2nd_FP64(c, nullptr, nullptr, op, c, 3, nullptr);
    });
    expect_no_trace(whole_numbers(n, 1, 1), [&](GrB_Matrix c, GrB_BinaryOp, GrB_Semiring semiring) {
      return GrB_mxm(c, nullptr, GrB_PLUS_FP64, semiring, a, x, nullptr);
    });
  }
  const Matrix few = whole_numbers(400, 400, 200);
  for (const int step : {1, 2, 100}) {  // full, bitmap and sparse
    expect_no_trace(whole_numbers(400, 400, step), [&](GrB_Matrix c, GrB_BinaryOp op, GrB_Semiring) {
      return GrB_Matrix_assign(c, nullptr, op, few, GrB_ALL, 400, GrB_ALL, 400, nullptr);
    });
  }
}

TEST_P(ThrowingOperator, InADeferredChainFailsOnlyThatRead) {
  const LargeCalls large;
  OK(Weft_BinaryOp_set_pure(op_));
  const Matrix w = whole_numbers(kLength, 1, 1);
  const double before = sum_of(w);
  for (int step = 0; step < 2; step++) OK(GrB_Matrix_apply_BinaryOp2nd_FP64(w, nullptr, nullptr, op_, w, 1, nullptr));
  ASSERT_TRUE(is_deferred(w));
  calls_left = 700;
  EXPECT_EQ(GrB_Matrix_wait(w, GrB_MATERIALIZE), GrB_PANIC);
  EXPECT_EQ(sum_of(w), before + 2 * kLength);
}

INSTANTIATE_TEST_SUITE_P(, ThrowingOperator, testing::Bool(),
                         [](const auto& test) { return test.param ? "Compiled" : "Generic"; });

}  // namespace
}  // namespace test

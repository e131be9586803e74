// What is fused, what is dropped, and what is never deferred.
#include <cstring>
#include <thread>

#include "lazy/support.hpp"
#include "support/allocator.hpp"

namespace test {
namespace {

class Fusion : public testing::Test {
 protected:
  void scale(GrB_Vector to, GrB_Vector from, double alpha) {
    OK(GrB_Vector_apply_BinaryOp2nd_FP64(to, nullptr, nullptr, GrB_TIMES_FP64, from, alpha, nullptr));
  }
  void add(GrB_Vector to, GrB_Vector x, GrB_Vector y, GrB_BinaryOp op = GrB_PLUS_FP64) {
    OK(GrB_Vector_eWiseAdd_BinaryOp(to, nullptr, nullptr, op, x, y, nullptr));
  }
  // Checks that a vector holds f(u, v).
  void expect_values(GrB_Vector result, double (*f)(double, double)) {
    const std::vector<double> found = values_of(result);
    for (GrB_Index i = 0; i < kLength; i++) ASSERT_EQ(found[i], f(us[i], vs[i])) << "at " << i;
  }
  // Runs `program` with and without fusion, and checks that it fused `calls` to the same result.
  void expect_fused(const char* calls, const std::function<std::string()>& program) {
    const Trace trace;
    const std::string fused = program();
    EXPECT_TRUE(Trace::has(calls)) << Trace::text();
    const ScopedSetting off(Weft_FUSE, 0);
    EXPECT_TRUE(fused == program());
  }

  LargeCalls large;
  CompiledKernels compiled;
  model::Random random{1};
  Vector u = random_vector(random), v = random_vector(random), w = vector_of(GrB_FP64, kLength),
         t = vector_of(GrB_FP64, kLength);
  std::vector<double> us = values_of(u), vs = values_of(v);
};

std::string bits(double value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }

TEST_F(Fusion, RunsAChainAsOneKernelAndComputesAnIntermediateIfItIsRead) {
  const uint64_t before = all_launches();
  scale(t, u, 3);
  add(w, t, v);
  EXPECT_EQ(count_of(as_matrix(w)), kLength);
  EXPECT_EQ(all_launches(), before);
  OK(GrB_Vector_assign_FP64(u, nullptr, nullptr, 99, GrB_ALL, kLength, nullptr));
  v = {};
  expect_values(w, [](double x, double y) { return x * 3 + y; });
  EXPECT_EQ(all_launches(), before + 1);
  EXPECT_TRUE(is_deferred(as_matrix(t)));
  expect_values(t, [](double x, double) { return x * 3; });
}

TEST_F(Fusion, DropsResultsThatAreOverwrittenOrFreedUnread) {
  const uint64_t before = all_launches();
  scale(t, u, 3);
  add(w, t, v);
  OK(GrB_Vector_assign_FP64(w, nullptr, nullptr, 1, GrB_ALL, kLength, nullptr));
  t = {};
  EXPECT_EQ(sum_of(as_matrix(w)), kLength);
  EXPECT_EQ(all_launches(), before);
}

TEST_F(Fusion, SharesCommonSubexpressionsAndFoldsConstants) {
  const Vector two = vector_of(GrB_FP64, kLength);
  OK(GrB_Vector_assign_FP64(two, nullptr, nullptr, 1, GrB_ALL, kLength, nullptr));
  add(two, two, two);
  add(t, u, v, GrB_MINUS_FP64);
  add(w, u, v, GrB_MINUS_FP64);
  add(w, w, t, GrB_TIMES_FP64);
  add(w, w, two);
  const Trace trace;
  expect_values(w, [](double x, double y) { return (x - y) * (x - y) + 2; });
  const size_t name = Trace::text().find("kernel=") + 7;
  const char* source = nullptr;
  OK(Weft_kernel_source(&source, Trace::text().substr(name, Trace::text().find(' ', name) - name).c_str()));
  const auto count = [text = std::string(source)](const char* words) {
    int found = 0;
    for (size_t at = 0; (at = text.find(words, at)) != std::string::npos; at++) found++;
    return found;
  };
  EXPECT_EQ(count(".function, "), 3);  // minus, times and plus
  EXPECT_EQ(count("* weft_in"), 2);
}

TEST_F(Fusion, CompilesNoMoreInAThousandTurnsThanInThree) {
  for (const bool reads : {true, false}) {
    const auto turn = [&](int k) {
      scale(t, u, 1.0 / k);
      add(t, t, v, GrB_MAX_FP64);
      OK(GrB_Vector_apply_BinaryOp1st_FP64(w, nullptr, GrB_PLUS_FP64, GrB_MINUS_FP64, k, t, nullptr));
      if (reads) sum_of(as_matrix(w));
    };
    const auto new_kernels = [&](int turns) {
      w = random_vector(random);
      const Weft_Launches before = launches();
      for (int k = 1; k <= turns; k++) turn(k);
      OK(GrB_Vector_wait(w, GrB_COMPLETE));
      EXPECT_GE(launches().fused - before.fused, turns / 2);
      return launches().compiled + launches().disk - before.compiled - before.disk;
    };
    EXPECT_GT(new_kernels(3), 0);
    EXPECT_EQ(new_kernels(1000), 0);
  }
}

TEST_F(Fusion, InterleavesAProductWithTheStepsAfterIt) {
  const Matrix a = random_matrix(random, kLength, 1, 9);
  const Vector constant = vector_of(GrB_FP64, kLength);
  OK(GrB_Vector_assign_FP64(constant, nullptr, nullptr, 0.3, GrB_ALL, kLength, nullptr));
  for (GrB_Vector start : {GrB_Vector{}, v.get(), constant.get()}) {
    GrB_BinaryOp accum = start ? GrB_PLUS_FP64 : nullptr;
    expect_fused("fused=product(stored),GrB_TIMES_FP64,reduce", [&] {
      if (start) OK(GrB_Vector_dup(w.out(), start));
      OK(GrB_mxv(w, nullptr, accum, GrB_PLUS_TIMES_SEMIRING_FP64, a, u, nullptr));
      add(t, w, u, GrB_TIMES_FP64);
      const double sum = sum_of(as_matrix(t));
      return bits(sum) + snapshot(as_matrix(w));
    });
  }
}

TEST_F(Fusion, AssignsAScalarUnderADeferredMask) {
  expect_fused("GrB_LT_FP64,mask(stored)", [&] {
    const Vector negative = vector_of(GrB_BOOL, kLength);
    add(w, u, v);
    OK(GrB_Vector_apply_BinaryOp2nd_FP64(negative, nullptr, nullptr, GrB_LT_FP64, w, 0, nullptr));
    OK(GrB_Vector_assign_FP64(w, negative, nullptr, 0, GrB_ALL, kLength, nullptr));
    expect_values(w, [](double x, double y) { return x + y < 0 ? 0 : x + y; });
    return snapshot(as_matrix(w));
  });
}

TEST_F(Fusion, SumsAMaskedProductOnlyWhereOrderCannotMatter) {
  const Matrix a = random_matrix(random, 300, 0, 40, GrB_INT64);
  for (GrB_Monoid monoid : {GrB_PLUS_MONOID_INT64, GrB_PLUS_MONOID_FP64}) {
    expect_fused(monoid == GrB_PLUS_MONOID_INT64 ? "fused=product(stored),reduce" : "cut=order-of-sum", [&] {
      const Matrix c = matrix_of(GrB_INT64, 300, 300);
      OK(GrB_mxm(c, a, nullptr, GrB_PLUS_TIMES_SEMIRING_INT64, a, a, GrB_DESC_ST1));
      const double sum = sum_of(c, monoid);
      return bits(sum) + snapshot(c);
    });
  }
}

TEST_F(Fusion, SelectsFromAKroneckerProductOrAChainWithoutStoringIt) {
  // Some rows are empty, and some are longer than a task.
  const Matrix a = random_matrix(random, 90, 0, 3), b = random_matrix(random, 120, 0, 70);
  for (GrB_IndexUnaryOp op : {GrB_VALUEGT_FP64, GrB_TRIL}) {
    expect_fused("fused=kronecker,select", [&] {
      const Matrix c = matrix_of(GrB_FP64, 90 * 120, 90 * 120), d = matrix_of(GrB_FP64, 90 * 120, 90 * 120);
      OK(GrB_Matrix_kronecker_BinaryOp(c, nullptr, nullptr, GrB_TIMES_FP64, a, b, nullptr));
      OK(GrB_Matrix_select_FP64(d, nullptr, nullptr, op, c, 9, nullptr));
      return snapshot(d) + snapshot(c);
    });
    expect_fused("fused=GrB_ABS_FP64,select", [&] {
      const Matrix c = matrix_of(GrB_FP64, 120, 120);
      OK(GrB_Matrix_apply(c, nullptr, nullptr, GrB_ABS_FP64, b, nullptr));
      OK(GrB_Matrix_select_FP64(c, nullptr, nullptr, op, c, 2, nullptr));
      return snapshot(c);
    });
  }
}

std::atomic<int> calls_of_halve;
void halve(void* z, const void* x) {
  calls_of_halve++;
  *static_cast<double*>(z) = *static_cast<const double*>(x) / 2;
}

TEST_F(Fusion, DefersAUserOperatorOnlyIfItIsPureAndThenOutlivesIt) {
  UnaryOp op;
  OK(GrB_UnaryOp_new(op.out(), halve, GrB_FP64, GrB_FP64));
  calls_of_halve = 0;
  const Trace trace;
  OK(GrB_Vector_apply(w, nullptr, nullptr, op, u, nullptr));
  EXPECT_EQ(calls_of_halve, kLength);
  EXPECT_TRUE(Trace::has("cut=impure-operator"));

  OK(Weft_UnaryOp_set_pure(op));
  OK(GrB_Vector_apply(w, nullptr, nullptr, op, u, nullptr));
  add(w, w, v);
  EXPECT_EQ(calls_of_halve, kLength);
  op = {};
  expect_values(w, [](double x, double y) { return x / 2 + y; });
  EXPECT_TRUE(Trace::has("fused="));
}

TEST_F(Fusion, FusesUserTypesGivenAsText) {
  Type span;
  BinaryOp between;
  UnaryOp width;
  OK(GxB_Type_new(span.out(), 0, "span", "typedef struct { double x, y; } span;"));
  OK(GxB_BinaryOp_new(between.out(), nullptr, span, GrB_FP64, GrB_FP64, "between",
                      "void between(span* z, const double* x, const double* y) { z->x = *x; z->y = *y; }"));
  OK(GxB_UnaryOp_new(width.out(), nullptr, GrB_FP64, span, "width",
                     "void width(double* z, const span* p) { *z = p->y - p->x; }"));
  OK(Weft_BinaryOp_set_pure(between));
  OK(Weft_UnaryOp_set_pure(width));
  OK(GrB_Vector_new(t.out(), span, kLength));
  OK(GrB_Vector_eWiseMult_BinaryOp(t, nullptr, nullptr, between, u, v, nullptr));
  OK(GrB_Vector_apply(w, nullptr, nullptr, width, t, nullptr));
  t = {}, between = {}, width = {}, span = {};
  const uint64_t before = launches().fused;
  expect_values(w, [](double x, double y) { return y - x; });
  EXPECT_EQ(launches().fused, before + 1);
}

TEST_F(Fusion, ReturnsErrorsAtOnceAndKeepsTheResultBefore) {
  scale(w, u, 3);
  const Vector shorter = vector_of(GrB_FP64, kLength - 1);
  EXPECT_EQ(GrB_Vector_eWiseAdd_BinaryOp(w, nullptr, nullptr, GrB_PLUS_FP64, w, shorter, nullptr),
            GrB_DIMENSION_MISMATCH);
  expect_values(w, [](double x, double) { return x * 3; });
}

TEST_F(Fusion, NeverDefersSmallCallsOrBorrowedArrays) {
  OK(GxB_Global_Option_set_FP64(GxB_CHUNK, 4 * kLength));
  scale(w, u, 3);
  EXPECT_FALSE(is_deferred(as_matrix(w)));
  OK(GxB_Global_Option_set_FP64(GxB_CHUNK, 256));
  void* array = us.data();
  OK(GxB_Vector_load(t, &array, GrB_FP64, kLength, kLength * sizeof(double), GxB_IS_READONLY, nullptr));
  scale(w, t, 3);
  EXPECT_FALSE(is_deferred(as_matrix(w)));
}

TEST_F(Fusion, CapsDepthAndHeldMemory) {
  const Trace trace;
  std::vector<Vector> steps;
  for (int k = 0; k < 40; k++) {
    Vector next = vector_of(GrB_FP64, kLength);
    scale(next, steps.empty() ? u : steps.back(), k % 2 ? 2 : 0.5);
    if (!steps.empty()) OK(GrB_Vector_clear(steps.back()));
    steps.push_back(std::move(next));
  }
  EXPECT_TRUE(Trace::has("cut=too-long"));
  expect_values(steps.back(), [](double x, double) { return x; });
  const ScopedSetting limit(Weft_FUSE_LIMIT, 1);
  scale(t, u, 2);
  scale(w, t, 2);
  EXPECT_TRUE(Trace::has("cut=memory-limit"));
  EXPECT_FALSE(is_deferred(as_matrix(w)));
}

TEST_F(Fusion, LetsGoOfAnArrayThatTheUserTakesBackOrChanges) {
  const Matrix a = random_matrix(random, kLength, 1, 9);
  void *array = counted_malloc(kLength * sizeof(double)), *mine = array;
  std::memcpy(array, us.data(), kLength * sizeof(double));
  GrB_Index bytes = kLength * sizeof(double);
  bool iso = false;
  OK(GxB_Vector_pack_Full(u, &array, bytes, false, nullptr));
  scale(t, u, 3);
  add(w, t, v);
  OK(GxB_Vector_unpack_Full(u, &array, &bytes, &iso, nullptr));
  EXPECT_EQ(array, mine);
  std::memset(array, 0, bytes);
  counted_free(array);
  expect_values(w, [](double x, double y) { return x * 3 + y; });

  OK(GrB_mxv(w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, v, nullptr));
  const uint64_t before = all_launches();
  OK(GrB_Matrix_setElement_FP64(a, 1, 0, 0));
  EXPECT_EQ(all_launches(), before + 1);
}

TEST_F(Fusion, WorksWhileAThreadIsEnding) {
  struct AtEnd {
    std::function<void()> call;
    ~AtEnd() { call(); }
  };
  std::thread([&] {
    thread_local const AtEnd at_end{[&] {  // made before the library's own state, and so destroyed after it
      OK(GrB_Vector_setElement_FP64(u, us[0], 0));
      add(w, t, v);
    }};
    scale(t, u, 3);
  }).join();
  expect_values(w, [](double x, double y) { return x * 3 + y; });
}

TEST_F(Fusion, NoticesARowThatHasBecomeEmpty) {
  MatrixEntries diagonal;
  for (GrB_Index i = 0; i < kLength; i++) diagonal[{i, i}] = static_cast<double>(i);
  const Matrix a = matrix_of(GrB_FP64, kLength, kLength, diagonal);
  for (const GrB_Index removed : {0, 1}) {
    OK(GrB_mxv(w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, v, nullptr));
    EXPECT_EQ(is_deferred(as_matrix(w)), removed == 0);
    EXPECT_EQ(entries_of(w).size(), kLength - removed);
    OK(GrB_Matrix_removeElement(a, 5, 5));
  }
}

TEST_F(Fusion, LetsOnlyOneProductWait) {
  std::vector<Vector> products;
  const uint64_t before = all_launches();
  const Matrix a = random_matrix(random, kLength, 1, 1);
  for (int k = 0; k < 5; k++) {
    products.push_back(vector_of(GrB_FP64, kLength));
    OK(GrB_mxv(products.back(), nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, v, nullptr));
  }
  EXPECT_EQ(all_launches(), before + 4);
}

TEST_F(Fusion, StoresWhatIsCostlyOrNeededAgain) {
  const Trace trace;
  OK(GrB_Vector_apply(t, nullptr, nullptr, GxB_EXP_FP64, u, nullptr));
  sum_of(as_matrix(t));
  EXPECT_TRUE(Trace::has("fused=GxB_EXP_FP64(stored),reduce"));
  scale(t, u, 3);
  const uint64_t before = launches().fused;
  for (int k = 0; k < 3; k++) OK(GrB_Vector_select_FP64(w, nullptr, nullptr, GrB_VALUEGT_FP64, t, k, nullptr));
  EXPECT_EQ(launches().fused, before + 1);
}

TEST_F(Fusion, DoesNotChangeWhetherALaterUnionIsIso) {
  const Matrix a = random_matrix(random, 200, 0, 12);
  for (const int form : {GxB_SPARSE, GxB_BITMAP}) {
    expect_fused("fused=", [&] {
      const Matrix c = matrix_of(GrB_FP64, 200, 200), d = matrix_of(GrB_FP64, 200, 200);
      for (GrB_Matrix matrix : {a.get(), c.get(), d.get()})
        OK(GrB_Matrix_set_INT32(matrix, form, GxB_SPARSITY_CONTROL));
      OK(GrB_Matrix_eWiseMult_BinaryOp(c, a, nullptr, GrB_TIMES_FP64, a, a, GrB_DESC_S));
      sum_of(c);
      OK(GrB_Matrix_eWiseAdd_BinaryOp(d, nullptr, nullptr, GrB_ONEB_FP64, c, a, nullptr));
      OK(GrB_Matrix_assign_FP64(c, a, nullptr, 0.1, GrB_ALL, 200, GrB_ALL, 200, GrB_DESC_S));
      return snapshot(c) + snapshot(d);
    });
  }
}

TEST_F(Fusion, ADeferredOutputIsReplacedWholeUnderItsOwnPattern) {
  const Matrix a = random_matrix(random, 200, 0, 12), c = matrix_of(GrB_FP64, 200, 200);
  const Matrix part = matrix_of(GrB_FP64, 200, 200);
  OK(GrB_Matrix_select_INT64(part, nullptr, nullptr, GrB_TRIL, a, 0, nullptr));
  OK(GrB_Matrix_apply(c, nullptr, nullptr, GrB_AINV_FP64, a, nullptr));
  ASSERT_TRUE(is_deferred(c));
  const Trace trace;
  OK(GrB_Matrix_apply(c, a, nullptr, GxB_ONE_FP64, part, GrB_DESC_S));
  EXPECT_TRUE(Trace::has_step("write=replace"));
  EXPECT_EQ(sum_of(c), count_of(part));
}

TEST_F(Fusion, LetsManyThreadsReadResultsThatShareSteps) {
  for (int round = 0; round < 20; round++) {
    scale(t, u, 3);
    add(w, t, v);
    std::vector<std::thread> readers;
    for (int k = 0; k < 4; k++) {
      readers.emplace_back([&, k] {
        if (k % 2) sum_of(as_matrix(w));
        k == 2 ? expect_values(t, [](double x, double) { return x * 3; })
               : expect_values(w, [](double x, double y) { return x * 3 + y; });
      });
    }
    for (std::thread& reader : readers) reader.join();
  }
}

}  // namespace
}  // namespace test

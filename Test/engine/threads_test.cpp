// Many threads: each large call shares its work among all of them, and none is started twice.
#include <omp.h>

#include <cfenv>
#include <condition_variable>
#include <filesystem>
#include <functional>
#include <mutex>
#include <numeric>
#include <set>
#include <thread>

#include "support/graphs.hpp"
#include "support/kernels.hpp"
#include "support/trace.hpp"

namespace test {
namespace {

constexpr int kThreads = 64;
constexpr double kChunk = 128;
constexpr GrB_Index kSide = 20000, kDegree = 6, kHuge = GrB_Index{1} << 40;

struct Operands {
  const Tuples tuples = random_graph(kSide, kSide, kDegree* kSide);
  const Matrix a = tuples.matrix(kSide, kSide);
  const Matrix b = random_graph(kSide, kSide, kDegree* kSide, 1, 2).matrix(kSide, kSide);
  const Matrix skewed = random_graph(kSide, kSide, kDegree* kSide, 4).matrix(kSide, kSide);
  const Matrix banded = band(kSide, 1, {1, 2, 3, 4, 5, 6}).matrix(kSide, kSide);
  const Matrix few_rows = random_graph(4, kSide, kSide / 2).matrix(4, kSide, GxB_SPARSE);
  const Matrix small = random_graph(8, 8, 4).matrix(8, 8);
  const Vector full = alternating(kSide).vector(kSide), frontier = alternating(kSide, 4).vector(kSide, GxB_SPARSE);
  std::vector<GrB_Index> shuffled = std::vector<GrB_Index>(kSide);

  Operands() {
    for (GrB_Index k = 0; k < kSide; k++) shuffled[k] = k * 7919 % kSide;
  }
};

struct LargeCall {
  const char* name;
  GrB_Index rows, columns;  // of the output; a vector is n-by-1
  std::function<GrB_Info(const Operands&, GrB_Matrix)> run;
};

GrB_Vector vector(GrB_Matrix column) { return reinterpret_cast<GrB_Vector>(column); }

GrB_Info build(GrB_Matrix c, const Tuples& t) {
  return GrB_Matrix_build_FP64(c, t.rows.data(), t.columns.data(), t.values.data(), t.values.size(), GrB_PLUS_FP64);
}

Tuples with_outlier(Tuples tuples, GrB_Index row, GrB_Index column) {
  tuples.add(row, column, 1);
  return tuples;
}

std::vector<LargeCall> large_calls() {
  static const GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_FP64;
  constexpr std::nullptr_t no = nullptr;
  constexpr GrB_Index n = kSide;
  using O = const Operands&;
  using C = GrB_Matrix;
  return {
      {"build", n, n, [](O x, C c) { return build(c, x.tuples); }},
      {"build_with_outlier", kHuge, kHuge, [](O x, C c) { return build(c, with_outlier(x.tuples, kHuge - 1, 5)); }},
      {"transpose", n, n, [](O x, C c) { return GrB_transpose(c, no, no, x.a, no); }},
      {"transpose_skewed", n, n, [](O x, C c) { return GrB_transpose(c, no, no, x.skewed, no); }},
      {"transpose_banded", n, n, [](O x, C c) { return GrB_transpose(c, no, no, x.banded, no); }},
      {"mxv", n, 1, [](O x, C c) { return GrB_mxv(vector(c), no, no, ring, x.a, x.full, no); }},
      {"vxm_full", n, 1, [](O x, C c) { return GrB_vxm(vector(c), no, no, ring, x.full, x.a, no); }},
      {"vxm_frontier", n, 1, [](O x, C c) { return GrB_vxm(vector(c), no, no, ring, x.frontier, x.a, no); }},
      {"few_rows", 4, n, [](O x, C c) { return GrB_mxm(c, no, no, ring, x.few_rows, x.a, no); }},
      {"mxm", n, n, [](O x, C c) { return GrB_mxm(c, no, no, ring, x.a, x.b, no); }},
      {"triangles", n, n, [](O x, C c) { return GrB_mxm(c, x.banded, no, ring, x.banded, x.banded, GrB_DESC_ST1); }},
      {"add", n, n, [](O x, C c) { return GrB_Matrix_eWiseAdd_BinaryOp(c, no, no, GrB_PLUS_FP64, x.a, x.b, no); }},
      {"mult", n, n, [](O x, C c) { return GrB_Matrix_eWiseMult_BinaryOp(c, no, no, GrB_PLUS_FP64, x.a, x.b, no); }},
      {"apply", n, n, [](O x, C c) { return GrB_Matrix_apply(c, no, no, GrB_AINV_FP64, x.a, no); }},
      {"select", n, n, [](O x, C c) { return GrB_Matrix_select_FP64(c, no, no, GrB_VALUEGT_FP64, x.a, 2, no); }},
      {"sum_rows", n, 1,
       [](O x, C c) { return GrB_Matrix_reduce_Monoid(vector(c), no, no, GrB_PLUS_MONOID_FP64, x.a, no); }},
      {"sum_columns", n, 1,
       [](O x, C c) { return GrB_Matrix_reduce_Monoid(vector(c), no, no, GrB_PLUS_MONOID_FP64, x.a, GrB_DESC_T0); }},
      {"extract", n, n,
       [](O x, C c) { return GrB_Matrix_extract(c, no, no, x.a, x.shuffled.data(), n, x.shuffled.data(), n, no); }},
      {"assign", n, n,
       [](O x, C c) { return GrB_Matrix_assign(c, no, no, x.a, x.shuffled.data(), n, x.shuffled.data(), n, no); }},
      {"kronecker", 8 * n, 8 * n,
       [](O x, C c) { return GrB_Matrix_kronecker_BinaryOp(c, no, no, GrB_TIMES_FP64, x.small, x.a, no); }},
      {"sort", n, n, [](O x, C c) { return GxB_Matrix_sort(c, no, GrB_LT_FP64, x.a, no); }},
  };
}

class ManyThreads : public testing::Test {
 protected:
  GenericKernels generic_;
  const ScopedSetting nothing_kept_{Weft_REUSE_LIMIT, 0};
  Operands operands;

  Matrix result_of(const LargeCall& call) const {
    Matrix c = matrix_of(GrB_FP64, call.rows, call.columns);
    OK(call.run(operands, c));
    OK(GrB_Matrix_wait(c, GrB_MATERIALIZE));
    return c;
  }
};

TEST_F(ManyThreads, EachHasAFairShareOfALargeCall) {
  constexpr int kLeastSpeedUp = kThreads / 2;
  constexpr auto kShortPasses = static_cast<int64_t>(12 * kChunk);  // which deserve few threads
  for (const LargeCall& call : large_calls()) {
    const Tuples expected = tuples_of(result_of(call));
    const SmallTasks tasks(kThreads, kChunk);
    // A thread clears a workspace when it first gets a task, and that is then kept. Which threads get one is up to
    // the system, so up to kThreads runs can include such clearing.
    for (int run = 0;; run++) {
      const Trace trace;
      const Matrix c = result_of(call);
      const int64_t fair_span = Trace::touched() / kLeastSpeedUp + kShortPasses;
      if (Trace::span() > fair_span && run < kThreads) continue;
      EXPECT_GE(Trace::touched(), kSide) << call.name;
      EXPECT_LE(Trace::span(), fair_span) << call.name << "\n" << Trace::text();
      EXPECT_TRUE(tuples_of(c) == expected) << call.name;
      break;
    }
  }
}

TEST_F(ManyThreads, OneThreadHasAllOfACall) {
  const SmallTasks tasks(1, kChunk);
  const Trace trace;
  for (const LargeCall& call : large_calls()) result_of(call);
  EXPECT_EQ(Trace::span(), Trace::touched());
}

std::set<std::string> live_threads() {
  std::set<std::string> numbers;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task"))
    numbers.insert(task.path().filename());
  return numbers;
}

TEST_F(ManyThreads, ALoopOfCallsStartsNoneAfterItsFirstTurn) {
  const SmallTasks tasks(kThreads, 16 * kChunk);  // so that the calls deserve teams of many sizes
  const auto turn = [&] {
    for (const LargeCall& call : large_calls()) result_of(call);
  };
  turn();
  const std::set<std::string> first = live_threads();
  EXPECT_GE(first.size(), kThreads);
  turn();
  const std::set<std::string> second = live_threads();
  EXPECT_TRUE(std::includes(first.begin(), first.end(), second.begin(), second.end()));
}

// An operator that holds each thread until so many have come, or until it is clear that they will not.
class Meeting {
 public:
  explicit Meeting(size_t expected) {
    expected_ = expected;
    arrived_.clear();
    OK(GrB_BinaryOp_new(&op, multiply, GrB_FP64, GrB_FP64, GrB_FP64));
    OK(GrB_Semiring_new(&ring, GrB_PLUS_MONOID_FP64, op));
  }
  ~Meeting() {
    GrB_Semiring_free(&ring);
    GrB_BinaryOp_free(&op);
  }
  Meeting(const Meeting&) = delete;
  Meeting& operator=(const Meeting&) = delete;

  static size_t threads() { return arrived_.size(); }

  GrB_BinaryOp op = nullptr;
  GrB_Semiring ring = nullptr;

 private:
  static void multiply(void* z, const void* x, const void* y) {
    *static_cast<double*>(z) = *static_cast<const double*>(x) * *static_cast<const double*>(y);
    std::unique_lock lock(mutex_);
    if (!arrived_.insert(std::this_thread::get_id()).second) return;
    changed_.notify_all();
    changed_.wait_for(lock, std::chrono::seconds(30), [] { return arrived_.size() >= expected_; });
  }

  static inline size_t expected_ = 0;
  static inline std::set<std::thread::id> arrived_;
  static inline std::mutex mutex_;
  static inline std::condition_variable changed_;
};

TEST_F(ManyThreads, AllRunAtOnce) {
  const SmallTasks tasks(kThreads, kChunk);
  const Vector w = vector_of(GrB_FP64, kSide);
  for (const bool pulls : {false, true}) {
    const Meeting meeting(kThreads);
    OK(GrB_mxv(w, nullptr, nullptr, meeting.ring, operands.a, pulls ? operands.full : operands.frontier,
               pulls ? nullptr : GrB_DESC_T0));
    OK(GrB_Vector_wait(w, GrB_MATERIALIZE));
    EXPECT_EQ(Meeting::threads(), kThreads) << pulls;
  }
}

TEST_F(ManyThreads, RoundAsTheirCallerDoes) {
  const SmallTasks tasks(4, kChunk);
  const Vector w = vector_of(GrB_FP64, kSide), tenths = full_vector_of(GrB_FP64, std::vector<double>(kSide, 0.1));
  OK(GrB_Vector_setElement_FP64(tenths, 0, 0));  // so that it is not iso
  std::set<double> products;
  for (const int mode : {FE_UPWARD, FE_DOWNWARD}) {
    const Meeting meeting(4);
    std::fesetround(mode);
    OK(GrB_Vector_apply_BinaryOp2nd_FP64(w, nullptr, nullptr, meeting.op, tenths, 3, nullptr));
    const std::vector<double> values = values_of(w);
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(std::count(values.begin(), values.end(), values[1]), kSide - 1);
    products.insert(values[1]);
  }
  EXPECT_EQ(products.size(), 2);
}

TEST_F(ManyThreads, EndWithTheirCaller) {
  const SmallTasks tasks(8, kChunk);
  const std::set<std::string> before = live_threads();
  std::thread([&] {
    result_of(large_calls()[0]);
    EXPECT_GE(live_threads().size(), before.size() + 8);
  }).join();
  // The system lists a thread for a moment after it has been joined.
  for (int tries = 0; tries < 1000 && live_threads().size() > before.size(); tries++) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  EXPECT_LE(live_threads().size(), before.size());
}

TEST_F(ManyThreads, InsideAnOpenMpRegionOnlyAnEngagedContextHasMoreThanOne) {
  const SmallTasks tasks(kThreads, kChunk);
  const Vector w = vector_of(GrB_FP64, kSide);
  GxB_Context context = nullptr;
  OK(GxB_Context_new(&context));
  OK(GxB_Context_set_INT(context, 5, GxB_CONTEXT_NTHREADS));
  OK(GxB_Context_set_FP64(context, GxB_CONTEXT_CHUNK, kChunk));
  for (const bool engaged : {false, true}) {
    const Meeting meeting(engaged ? 5 : 1);
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == 0) {
      if (engaged) OK(GxB_Context_engage(context));
      OK(GrB_mxv(w, nullptr, nullptr, meeting.ring, operands.a, operands.full, nullptr));
      OK(GrB_Vector_wait(w, GrB_MATERIALIZE));
      if (engaged) OK(GxB_Context_disengage(context));
    }
    EXPECT_EQ(Meeting::threads(), engaged ? 5 : 1);
  }
  OK(GxB_Context_free(&context));
}

TEST(CrowdedKeys, AreSortedAsAnyOthers) {
  std::mt19937_64 random(7);
  // Mostly near one number, and now and then much further.
  const auto draw = [&](GrB_Index limit, GrB_Index centre, int near_bits) {
    const int bits = random() % 50 ? near_bits : static_cast<int>(random() % 60);
    return (centre + (random() & ((GrB_Index{1} << bits) - 1))) % limit;
  };
  const GrB_Index sizes[] = {1, 3, 700, 100000, kHuge, GrB_Index{1} << 60};
  for (int round = 0; round < 200; round++) {
    const GrB_Index rows = sizes[random() % 6], columns = sizes[random() % 6], row = random(), column = random();
    const int row_bits = static_cast<int>(random() % 12), column_bits = static_cast<int>(random() % 12);
    Tuples tuples;
    MatrixEntries expected;
    for (int k = 0; k < 3000; k++) {
      tuples.add(draw(rows, row / 2, row_bits), draw(columns, column / 2, column_bits), k);
      expected[{tuples.rows.back(), tuples.columns.back()}] = k;
    }
    const SmallTasks tasks(7, static_cast<double>(4 << round % 4));
    const Matrix c = matrix_of(GrB_FP64, rows, columns);
    OK(GrB_Matrix_build_FP64(c, tuples.rows.data(), tuples.columns.data(), tuples.values.data(), 3000,
                             GrB_SECOND_FP64));
    ASSERT_TRUE(entries_of(c) == expected) << "round " << round;
  }
}

}  // namespace
}  // namespace test

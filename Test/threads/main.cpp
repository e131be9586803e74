// Many user threads on separate and shared objects, while kernels compile into an empty cache and another thread
// changes the JIT's control. Every result is checked. run.sh runs this under ThreadSanitizer.
// Usage: weft_threads [ROUNDS]
#include <atomic>
#include <barrier>
#include <cstdio>
#include <thread>
#include <weft.hpp>

#include "io/scratch.hpp"

namespace {

using namespace weft;

WEFT_STRUCT(Pair, int32_t sum, count;);

constexpr int kThreads = 8, kJobs = 9;
constexpr Index kVertices = 600;
constexpr double kChunk = 256;  // small enough for calls to be deferred, and to run in parallel
constexpr auto kLength = static_cast<int64_t>(kVertices);

std::atomic<int> failures = 0;

void expect(bool holds, const char* what) {
  if (!holds) std::fprintf(stderr, "FAILED: %s\n", what), failures++;
}

// Each vertex has edges of this weight to the next two. They are left pending, for the first reader to merge.
Matrix<int64_t> ring(int64_t weight) {
  Matrix<int64_t> A(kVertices, kVertices);
  for (Index v = 0; v < 2 * kVertices; v++) A.set(v / 2, (v / 2 + 1 + v % 2) % kVertices, weight);
  return A;
}

// What all threads read at once.
struct Common {
  explicit Common(int64_t edge_weight) : weight(edge_weight), A(ring(weight)) {
    const Vector<double> steps = Vector<double>::full(kVertices, 0).apply(op::row_index);
    doubled = steps * 2.0;
    chain = (doubled + steps).apply(op::negate);
    const Matrix<int64_t> other = ring(weight);
    square = other * other;
  }
  int64_t weight;
  Matrix<int64_t> A;
  // These are deferred, and the vectors share steps, so whichever thread reads one first computes it.
  Vector<double> doubled, chain;  // 2 and -3 times the index
  Matrix<int64_t> square;
};

void make_pair(Pair* z, const int64_t* x) { *z = {static_cast<int32_t>(*x), 1}; }

void run_job(int job, const Common& common, const Monoid<Pair>& shared_sum, const std::string& path) {
  const Matrix<int64_t>& A = common.A;
  const int64_t weight = common.weight;
  switch (job) {
    case 0: return expect((A * A).reduce(op::plus) == 4 * weight * weight * kLength, "the square of a shared matrix");
    case 1: return expect(graph::triangles(A) == kVertices && graph::components(A).reduce(op::max) == 0, "algorithms");
    case 2: {
      Matrix<int64_t> mine = A;
      mine.set(0, 0, 5);
      mine(accumulate(op::times)) = A;
      return expect(mine.reduce(op::plus) == 2 * weight * weight * kLength + 5 && !A.get(0, 0), "writing to a copy");
    }
    case 3: {
      int64_t sum = 0;
      for (const auto& entry : A) sum += entry.value;
      return expect(sum == 2 * weight * kLength && A.entries() == 2 * kVertices, "iterating");
    }
    case 4: {
      const UnaryOp<Pair, int64_t> to_pair("z->sum = (int32_t)*x; z->count = 1;", make_pair);
      Matrix<int64_t> mine = ring(weight);
      mine.set(0, 1, 0);
      const Pair total = mine.apply(to_pair).reduce(shared_sum);
      return expect(total.sum == weight * (2 * kLength - 1) && total.count == 2 * kLength, "user operators");
    }
    case 5: {
      Vector<double> mine = common.chain.apply(op::abs) / 3.0;
      mine += common.chain;
      return expect(mine.reduce(op::plus) == -kLength * (kLength - 1) && common.chain.at(7) == -21, "a shared chain");
    }
    case 6:
      expect(common.doubled.reduce(op::max) == 2 * (kLength - 1) && common.doubled.at(4) == 8, "a shared step");
      return expect(
          common.square.reduce(op::plus) == 4 * weight * weight * kLength && common.square.at(0, 2) == weight * weight,
          "a shared product");
    case 7: A.write(path); return expect(Matrix<int64_t>::read(path) == A, "writing and reading a file");
    default:
      return expect((A * common.chain).reduce(op::plus) == static_cast<double>(-3 * weight * kLength * (kLength - 1)),
                    "times a vector");
  }
}

void set(int field, int32_t value) { check(GrB_Global_set_INT32(GrB_GLOBAL, value, field)); }

void change_controls(const std::atomic<bool>& done) {
  constexpr int kStates[] = {GxB_JIT_OFF, GxB_JIT_ON, GxB_JIT_PAUSE, GxB_JIT_RUN, GxB_JIT_LOAD, GxB_JIT_ON, GxB_JIT_ON};
  for (size_t step = 0; !done; step++) {
    set(GxB_JIT_C_CONTROL, kStates[step % std::size(kStates)]);
    set(Weft_COMPILE, step % 3 ? Weft_COMPILE_NOW : Weft_COMPILE_AUTO);
    Weft_Launches launches;
    check(Weft_launches(&launches));
    check(Weft_cache_list([](const Weft_CachedKernel*, void*) {}, nullptr));
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

// Half of the threads start teams of their own.
GxB_Context engage_context(int thread) {
  GxB_Context context = nullptr;
  check(GxB_Context_new(&context));
  check(GxB_Context_set_INT32(context, GxB_NTHREADS, 1 + thread % 2));
  check(GxB_Context_set_FP64(context, GxB_CHUNK, kChunk));
  check(GxB_Context_engage(context));
  return context;
}

void run_rounds(int rounds, const Monoid<Pair>& sum, const test::Scratch& scratch) {
  Common common(1);
  std::barrier barrier(kThreads, [&]() noexcept { common = Common(common.weight + 1); });
  std::vector<std::thread> threads(kThreads);
  for (int thread = 0; thread < kThreads; thread++) {
    threads[thread] = std::thread([&, thread] {
      GxB_Context context = engage_context(thread);
      const std::string path = scratch.path(std::to_string(thread) + (thread % 4 < 2 ? ".mtx" : ".grb"));
      for (int round = 0; round < rounds; round++) {
        // Threads meet on one job in some rounds, and spread over them in the others.
        for (int k = 0; k < kJobs; k++) run_job((round + k + round % 2 * thread) % kJobs, common, sum, path);
        barrier.arrive_and_wait();
      }
      check(GxB_Context_disengage(context));
      GxB_Context_free(&context);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace

int main(int argc, char** argv) {
  const test::Scratch scratch;
  setenv("WEFT_CACHE", scratch.path("cache").c_str(), 1);
  check(GrB_init(GrB_NONBLOCKING));
  check(GxB_Global_Option_set_FP64(GxB_CHUNK, kChunk));
  // This operator has only the function that is compiled here, which must outlast the JIT being turned off.
  const Monoid<Pair> sum(BinaryOp<Pair>("z->sum = x->sum + y->sum; z->count = x->count + y->count;"), {});
  std::atomic<bool> done = false;
  std::thread controller([&] { change_controls(done); });
  run_rounds(argc > 1 ? std::atoi(argv[1]) : 16, sum, scratch);
  done = true;
  controller.join();

  Weft_Launches launches;
  check(Weft_launches(&launches));
  expect(launches.compiled > 0 && launches.generic > 0, "both compiled and generic kernels ran");
  std::printf("%" PRIu64 " launches compiled their kernel, and %" PRIu64 " were generic\n", launches.compiled,
              launches.generic);
  return failures > 0;
}

// Residency, choosing, falling back, and whole algorithms on a real graph.
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <thread>

#include "device/harness.hpp"
#include "support/allocator.hpp"
#include "support/entries.hpp"
#include "support/settings.hpp"

namespace model {
namespace {

using test::ScopedSetting;
using Values = std::vector<double>;

// Every case here shares this kernel.
GrB_Info subtract(GrB_Vector w, GrB_Vector u, double amount) {
  return GrB_Vector_apply_BinaryOp2nd_FP64(w, nullptr, nullptr, GrB_MINUS_FP64, u, amount, nullptr);
}

test::Vector three() { return test::full_vector_of(GrB_FP64, {10, 20, 30}); }

test::Vector counting_from(double first, size_t size) {
  Values values(size);
  for (size_t k = 0; k < size; k++) values[k] = first + static_cast<double>(k);
  return test::full_vector_of(GrB_FP64, values);
}

// Subtracts 1 from a new vector, checks the result, and returns the trace.
std::string trace_of_a_call() {
  const test::Vector u = three();
  take_trace();
  OK(subtract(u, u, 1));
  REQUIRE(test::values_of(u) == Values{9, 19, 29});
  return take_trace();
}

void data_moves_only_when_needed() {
  const test::Vector u = three(), w = test::vector_of(GrB_FP64, 3);
  const Weft_DeviceCounts before = counts();
  for (int call = 0; call < 3; call++) OK(subtract(w, u, 1));
  for (int call = 0; call < 3; call++) OK(subtract(w, w, 1));
  REQUIRE(counts().launches == before.launches + 6);
  REQUIRE(counts().uploaded_bytes == before.uploaded_bytes + 24 &&
          counts().downloaded_bytes == before.downloaded_bytes);
  for (int look = 0; look < 2; look++) REQUIRE(test::values_of(w) == Values{6, 16, 26});
  OK(subtract(w, w, 1));
  REQUIRE(counts().uploaded_bytes == before.uploaded_bytes + 24 &&
          counts().downloaded_bytes == before.downloaded_bytes + 24);
}

void what_was_deferred_before_finishes_on_the_host() {
  const test::SmallTasks every_call_is_large(1);
  const test::Matrix a = test::matrix_of(GrB_FP64, 3, 3, {{{0, 1}, 2}, {{1, 0}, 3}, {{2, 2}, 4}});
  const test::Vector u = three(), w = three();
  {
    const OnHost host;
    OK(GrB_Matrix_set_INT32(a, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    OK(GrB_mxv(w, nullptr, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, a, u, nullptr));
  }
  REQUIRE(test::property(w, GxB_WILL_WAIT));
  REQUIRE(test::values_of(w) == Values{50, 50, 150});
}

void the_device_sees_the_hosts_writes() {
  const test::Vector u = three(), w = test::vector_of(GrB_FP64, 3);
  test::Vector copy;
  OK(subtract(w, u, 1));
  OK(GrB_Vector_setElement_FP64(u, 11, 0));  // to an array that was uploaded
  OK(subtract(w, u, 1));
  OK(GrB_Vector_dup(copy.out(), w));
  OK(GrB_Vector_setElement_FP64(w, 21, 1));  // to one that the device made, and that is shared
  OK(subtract(w, w, 1));
  OK(GrB_Vector_setElement_FP64(w, 31, 2));  // and to one that is not
  OK(subtract(w, w, 1));
  {
    const OnHost host;  // which would like to work in place
    OK(subtract(w, w, 1));
    OK(GrB_Vector_assign(u, nullptr, GrB_PLUS_FP64, w, GrB_ALL, 3, nullptr));
  }
  OK(subtract(u, u, 1));
  REQUIRE(test::values_of(copy) == Values{10, 19, 29});
  REQUIRE(test::values_of(w) == Values{7, 18, 29});
  REQUIRE(test::values_of(u) == Values{17, 37, 58});
}

void arrays_pass_to_and_from_the_user() {
  const test::Vector u = three(), w = test::vector_of(GrB_FP64, 3);
  OK(subtract(u, u, 1));
  void* values = nullptr;
  GrB_Index bytes = 0;
  OK(GxB_Vector_unpack_Full(u, &values, &bytes, nullptr, nullptr));
  auto* array = static_cast<double*>(values);
  REQUIRE(array[2] == 29);
  OK(GxB_Vector_load(u, &values, GrB_FP64, 3, bytes, GxB_IS_READONLY, nullptr));
  OK(subtract(w, u, 1));
  array[0] = 5;  // a lent array is still the user's
  OK(subtract(w, u, 1));
  REQUIRE(test::values_of(w) == Values{4, 18, 28});
  test::counted_free(array);
}

void threads_fetch_one_result_at_once() {
  const test::Vector u = three();
  OK(subtract(u, u, 1));
  const uint64_t before = counts().downloaded_bytes;
  double seen[3] = {};
  std::vector<std::thread> threads;
  threads.reserve(3);
  for (int k = 0; k < 3; k++) threads.emplace_back([&, k] { GrB_Vector_extractElement_FP64(seen + k, u, k); });
  for (std::thread& thread : threads) thread.join();
  REQUIRE(Values(seen, seen + 3) == Values{9, 19, 29} && counts().downloaded_bytes == before + 24);
}

void the_cpu_steps_in_and_says_why() {
  const auto reason_under = [](int field, int value) {
    const ScopedSetting setting(field, value);
    const std::string trace = trace_of_a_call();
    REQUIRE(!has(trace, "device="));
    return trace;
  };
  REQUIRE(ran(trace_of_a_call(), "apply"));
  REQUIRE(has(reason_under(Weft_DEVICE_MIN_WORK, 4), "why=small-call"));
  REQUIRE(has(reason_under(GxB_JIT_C_CONTROL, GxB_JIT_PAUSE), "fallback=cpu why=control-pause"));

  // The input fits, and the result does not.
  const ScopedSetting limit(Weft_DEVICE_MEMORY, 64);
  const test::Vector u = counting_from(0, 5000), w = test::vector_of(GrB_FP64, 5000);
  const Weft_DeviceCounts before = counts();
  for (int call = 0; call < 2; call++) OK(subtract(u, u, 1));
  REQUIRE(has(take_trace(), "why=out-of-memory") && counts().fallbacks == before.fallbacks + 2);
  const ScopedSetting no_limit(Weft_DEVICE_MEMORY, 0);
  OK(subtract(w, u, 1));
  REQUIRE(ran(take_trace(), "apply") && test::values_of(w)[4999] == 4996);
}

// Three of these vectors fit, and the results are first on the device alone.
void a_full_device_evicts_what_was_used_longest_ago() {
  const ScopedSetting limit(Weft_DEVICE_MEMORY, 128);
  std::vector<test::Vector> vectors;
  const Weft_DeviceCounts before = counts();
  for (int k = 0; k < 6; k++) {
    vectors.push_back(counting_from(k, 5000));
    OK(subtract(vectors[k], vectors[k], 1));
  }
  const uint64_t uploaded = counts().uploaded_bytes;
  OK(subtract(vectors[5], vectors[5], 1));
  REQUIRE(counts().uploaded_bytes == uploaded);
  for (int call = 0; call < 2; call++) OK(subtract(vectors[1], vectors[0], 1));
  REQUIRE(counts().uploaded_bytes == uploaded + 40'000 && counts().fallbacks == before.fallbacks);
  const double lasts[] = {4998, 4997, 5000, 5001, 5002, 5002};
  for (int k = 0; k < 6; k++) REQUIRE(test::values_of(vectors[k])[4999] == lasts[k]);
}

void one_pass_goes_where_its_data_is() {
  const test::Vector here = counting_from(0, 100), there = counting_from(0, 100);
  OK(subtract(there, there, 1));
  const auto trace_under = [](int least, GrB_Vector u) {
    const ScopedSetting setting(Weft_DEVICE_MIN_WORK, least);
    take_trace();
    OK(subtract(u, u, 1));
    return take_trace();
  };
  REQUIRE(has(trace_under(50, here), "why=inputs-on-host"));
  REQUIRE(ran(trace_under(400, there), "apply"));
  REQUIRE(has(trace_under(4000, there), "why=small-call"));
  REQUIRE(ran(trace_under(5, here), "apply"));
}

void triple(void* z, const void* x) { *static_cast<double*>(z) = 3 * *static_cast<const double*>(x); }

void user_text_needs_its_preface() {
  const auto trace_of = [](GrB_UnaryOp op) {
    const test::Vector u = three();
    take_trace();
    OK(GrB_Vector_apply(u, nullptr, nullptr, op, u, nullptr));
    REQUIRE(test::values_of(u) == Values{30, 60, 90});
    return take_trace();
  };
  const auto set_preface = [](const char* text) {
    OK(GrB_Global_set_String(GrB_GLOBAL, const_cast<char*>(text), GxB_JIT_CUDA_PREFACE));
  };
  test::UnaryOp op;
  OK(GrB_UnaryOp_new(op.out(), triple, GrB_FP64, GrB_FP64));
  REQUIRE(has(trace_of(op), "why=operator-has-no-text"));
  // `search` and GROUP are names in the templates too.
  OK(GxB_UnaryOp_new(op.out(), triple, GrB_FP64, GrB_FP64, "triple",
                     "void triple(double* z, const double* x) { *z = search(*x); }"));
  REQUIRE(has(trace_of(op), "why=compile-failed"));
  {
    const ScopedSetting strict(Weft_JIT_STRICT, 1);
    const test::Vector u = three();
    REQUIRE(GrB_Vector_apply(u, nullptr, nullptr, op, u, nullptr) == GxB_JIT_ERROR && has(Weft_last_error(), "search"));
  }
  set_preface("#define GROUP 9.0f\nstatic double search(double x) { return sqrtf(GROUP) * x; }");
  REQUIRE(ran(trace_of(op), "apply"));
  set_preface("");
}

void contexts_choose_for_their_threads() {
  GxB_Context context = nullptr;
  int32_t gpus = 0, ids[64] = {99};
  OK(GrB_Global_get_INT32(GrB_GLOBAL, &gpus, GxB_NGPUS_MAX));
  REQUIRE(gpus > 0);
  OK(GxB_Context_new(&context));
  REQUIRE(GxB_Context_set_VOID(context, ids, GxB_GPU_IDS, sizeof(ids)) == GrB_INVALID_VALUE);
  {
    const ScopedSetting world(GxB_NGPUS, 0);
    REQUIRE(!has(trace_of_a_call(), "device="));
    OK(GxB_Context_engage(context));
    REQUIRE(ran(trace_of_a_call(), "apply"));
  }
  OK(GxB_Context_set_INT(context, 0, GxB_NGPUS));
  REQUIRE(!has(trace_of_a_call(), "device="));
  OK(GxB_Context_free(&context));
  REQUIRE(GrB_Global_set_String(GrB_GLOBAL, const_cast<char*>("metal"), Weft_DEVICE) == GrB_INVALID_VALUE);
  REQUIRE(ran(trace_of_a_call(), "apply"));
}

void a_forked_child_keeps_to_the_cpu() {
  const test::Vector u = three();
  OK(subtract(u, u, 1));
  const pid_t child = fork();
  if (child == 0) {
    double value = 0;
    const bool refused = GrB_Vector_extractElement_FP64(&value, u, 0) == GxB_GPU_ERROR;
    _exit(refused && has(trace_of_a_call(), "why=forked") ? 0 : 1);
  }
  int status = -1;
  REQUIRE(waitpid(child, &status, 0) == child && status == 0 && test::values_of(u)[0] == 9);
}

// The web graph cnr-2000, with every weight 1.
struct WebGraph {
  WebGraph() {
    const char* path = WEFT_SHARED_DIR "/data/matrices/cnr-2000.mtx.gz";
    if (access(path, R_OK) != 0) throw Skipped{std::string("there is no ") + path};
    const OnHost host;
    OK(Weft_Matrix_read(a.out(), GrB_FP64, path));
    OK(GrB_Matrix_nrows(&n, a));
  }
  uint64_t pattern_bytes() const { return 4 * (n + 1 + test::count_of(a)); }

  test::Matrix a;
  GrB_Index n = 0;
};

test::Vector pagerank(const WebGraph& graph, GrB_Vector degrees) {
  constexpr double kDamping = 0.85;
  const auto n = static_cast<double>(graph.n);
  test::Vector rank = test::vector_of(GrB_FP64, graph.n), share = test::vector_of(GrB_FP64, graph.n);
  OK(GrB_Vector_assign_FP64(rank, nullptr, nullptr, 1 / n, GrB_ALL, graph.n, nullptr));
  for (int step = 0; step < 20; step++) {
    OK(GrB_Vector_eWiseMult_BinaryOp(share, nullptr, nullptr, GrB_TIMES_FP64, rank, degrees, nullptr));
    OK(GrB_Vector_assign_FP64(rank, nullptr, nullptr, (1 - kDamping) / n, GrB_ALL, graph.n, nullptr));
    OK(GrB_vxm(rank, nullptr, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, share, graph.a, nullptr));
  }
  return rank;
}

void pagerank_uploads_the_graph_once() {
  const WebGraph graph;
  const test::Vector scale = test::vector_of(GrB_FP64, graph.n);
  Values expected;
  {
    const OnHost host;
    OK(GrB_Matrix_reduce_Monoid(scale, nullptr, nullptr, GrB_PLUS_MONOID_FP64, graph.a, nullptr));
    OK(GrB_Vector_apply_BinaryOp1st_FP64(scale, nullptr, nullptr, GrB_DIV_FP64, 0.85, scale, nullptr));
    expected = test::values_of(pagerank(graph, scale));
  }
  const Weft_DeviceCounts before = counts();
  const test::Vector rank = pagerank(graph, scale);
  const uint64_t up = counts().uploaded_bytes - before.uploaded_bytes,
                 down = counts().downloaded_bytes - before.downloaded_bytes;
  std::printf("         PageRank: the pattern has %lu bytes and the vector %lu; %lu went up and %lu came down\n",
              graph.pattern_bytes(), 9 * graph.n, up, down);
  REQUIRE(counts().launches == before.launches + 60 && counts().fallbacks == before.fallbacks);
  // For shaders the host transposes the graph, and keeps the transpose once it has been needed twice.
  REQUIRE(up < (on_shaders() ? 2 : 1) * graph.pattern_bytes() + 9 * graph.n + 1000 && down < 1000);
  const Values actual = test::values_of(rank);
  REQUIRE(actual.size() == graph.n);
  for (size_t k = 0; k < graph.n; k++) REQUIRE(std::fabs(actual[k] - expected[k]) <= 1e-10 * expected[k]);
}

int64_t count_triangles(const WebGraph& graph) {
  const test::Matrix lower = test::matrix_of(GrB_FP64, graph.n, graph.n),
                     c = test::matrix_of(GrB_INT64, graph.n, graph.n);
  int64_t count = 0;
  OK(GrB_Matrix_select_INT64(lower, nullptr, nullptr, GrB_TRIL, graph.a, -1, nullptr));
  OK(GrB_mxm(c, lower, nullptr, GxB_PLUS_PAIR_INT64, lower, lower, GrB_DESC_ST1));
  OK(GrB_Matrix_reduce_INT64(&count, nullptr, GrB_PLUS_MONOID_INT64, c, nullptr));
  return count;
}

void triangles_upload_the_graph_once() {
  const WebGraph graph;
  int64_t expected = 0;
  {
    const OnHost host;
    OK(GrB_Matrix_eWiseAdd_BinaryOp(graph.a, nullptr, nullptr, GrB_FIRST_FP64, graph.a, graph.a, GrB_DESC_T1));
    expected = count_triangles(graph);
  }
  const Weft_DeviceCounts before = counts();
  for (int run = 0; run < 2; run++) REQUIRE(count_triangles(graph) == expected);
  const uint64_t up = counts().uploaded_bytes - before.uploaded_bytes,
                 down = counts().downloaded_bytes - before.downloaded_bytes;
  std::printf("         %ld triangles, twice: the pattern has %lu bytes; %lu went up and %lu came down\n", expected,
              graph.pattern_bytes(), up, down);
  REQUIRE(expected > 0 && counts().launches == before.launches + 6 && ran(take_trace(), "dot"));
  // The host reads each result's offsets, to choose its form.
  REQUIRE(up - graph.pattern_bytes() < 1000 && down < 4 * 4 * graph.n + 1000);
}

}  // namespace

void show_one_call() {
  const test::Vector u = three();
  test::UnaryOp op;
  OK(GrB_Global_set_String(GrB_GLOBAL, const_cast<char*>("// no { here\nstatic int factor(void);"),
                           GxB_JIT_CUDA_PREFACE));
  OK(GxB_UnaryOp_new(op.out(), triple, GrB_FP64, GrB_FP64, "triple",
                     "void triple(double* z, const double* x) { *z = factor() * *x; }\n"
                     "#define FACTOR 3\nstatic int factor(void) { return FACTOR; }"));
  OK(on_shaders() ? GrB_Vector_apply_BinaryOp2nd_FP64(u, nullptr, nullptr, GrB_TIMES_FP64, u, 3, nullptr)
                  : GrB_Vector_apply(u, nullptr, nullptr, op, u, nullptr));
  std::printf("%sresult=%g\n", take_trace().c_str(), test::values_of(u)[0]);
}

std::vector<Case> runtime_cases() {
  std::vector<Case> cases = {
      {"data moves only when the other side needs it", data_moves_only_when_needed},
      {"the device sees the host's writes", the_device_sees_the_hosts_writes},
      {"what was deferred before finishes on the host", what_was_deferred_before_finishes_on_the_host},
      {"arrays pass to and from the user", arrays_pass_to_and_from_the_user},
      {"threads fetch one result at once", threads_fetch_one_result_at_once},
      {"the CPU steps in, and the trace says why", the_cpu_steps_in_and_says_why},
      {"a full device evicts what was used longest ago", a_full_device_evicts_what_was_used_longest_ago},
      {"one pass over its inputs goes where they are", one_pass_goes_where_its_data_is},
      {"contexts choose for their threads", contexts_choose_for_their_threads},
      {"a forked child keeps to the CPU", a_forked_child_keeps_to_the_cpu},
      {"PageRank on cnr-2000 uploads the graph once", pagerank_uploads_the_graph_once}};
  if (on_shaders()) return cases;
  cases.push_back({"a user's text needs its preface", user_text_needs_its_preface});
  cases.push_back({"counting triangles in cnr-2000 uploads the graph once", triangles_upload_the_graph_once});
  return cases;
}

}  // namespace model

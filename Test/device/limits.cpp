// Devices that lack something, or that fail. processes.sh sets up a driver's test double for each case.
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "device/trial.hpp"

namespace model {
namespace {

std::string trace_of_negation(GrB_Type type, GrB_UnaryOp negate) {
  const test::Vector u = test::full_vector_of(type, {1, 2, 3});
  take_trace();
  OK(GrB_Vector_apply(u, nullptr, nullptr, negate, u, nullptr));
  const std::string trace = take_trace();
  REQUIRE(on_double() || test::values_of(u) == std::vector<double>{-1, -2, -3});
  return trace;
}

void all_but_doubles_run() {
  REQUIRE(has(trace_of_negation(GrB_FP64, GrB_AINV_FP64), "why=no-fp64"));
  Trial t(1);
  const Semiring s = t.semiring(builtin_monoid("PLUS", kFp32), builtin_binary("TIMES", kFp32));
  const Matrix a = t.draw(kFp32, 60, 70, 5, true);
  mxv(t, s, a, 0.7);
  mxm(t, s, a, transpose(a), "hash");

  // A float cannot hold the largest int32_t.
  const test::Vector u = test::full_vector_of(GrB_FP32, {3e9, -3e9, NAN, -2.5}), w = test::vector_of(GrB_INT32, 4);
  OK(GrB_Vector_apply(w, nullptr, nullptr, GrB_IDENTITY_INT32, u, nullptr));
  REQUIRE(ran(take_trace(), "apply") && test::values_of(w) == std::vector<double>{INT32_MAX, INT32_MIN, 0, -2});
}

// The double lets the first calls through, fails one for want of memory, and goes on failing until a block is freed.
void the_pool_is_emptied_for_a_driver() {
  for (int call = 0; call < 4; call++) REQUIRE(has(trace_of_negation(GrB_FP64, GrB_AINV_FP64), "device="));
}

void a_kernel_that_found_no_room_is_tried_again() {
  REQUIRE(has(trace_of_negation(GrB_FP64, GrB_AINV_FP64), "why=driver-out-of-memory"));
  unsetenv("DOUBLE_FAILS");
  REQUIRE(has(trace_of_negation(GrB_FP64, GrB_AINV_FP64), "device=cuda"));
}

void a_lost_device_is_left_alone() {
  REQUIRE(has(trace_of_negation(GrB_FP64, GrB_AINV_FP64), "why=device-error"));
  for (int call = 0; call < 3; call++) REQUIRE(has(trace_of_negation(GrB_FP64, GrB_AINV_FP64), "why=device-lost"));
  const char* list = nullptr;
  OK(Weft_device_list(&list));
  REQUIRE(has(list, "unusable: CUDA cannot finish its work"));
}

test::Vector counting_to(size_t length) {
  std::vector<double> values(length);
  std::iota(values.begin(), values.end(), 0);
  return test::full_vector_of(GrB_FP64, values);
}

std::string trace_of_negating(GrB_Vector u) {
  take_trace();
  OK(GrB_Vector_apply(u, nullptr, nullptr, GrB_AINV_FP64, u, nullptr));
  return take_trace();
}

void an_array_over_the_drivers_limit_evicts_nothing() {
  const test::Vector small = counting_to(100);
  REQUIRE(ran(trace_of_negating(small), "apply"));
  REQUIRE(has(trace_of_negating(counting_to(100'000)), "why=too-large"));
  REQUIRE(has(trace_of_negating(small), "uploaded=0") && counts().downloaded_bytes == 0);
}

// The last call needs two arrays of a megabyte.
void negate_ever_longer_vectors() {
  for (size_t length = 4096; length <= 131'072; length += 4096) {
    REQUIRE(ran(trace_of_negating(counting_to(length)), "apply"));
  }
}

// 16 columns, so 256 products for each row.
void square_a_tall_matrix() {
  const GrB_Index rows = std::strtoull(std::getenv("TALL_ROWS"), nullptr, 10);
  std::vector<GrB_Index> i(16 * rows), j(i.size());
  std::vector<double> x(i.size());
  for (size_t p = 0; p < i.size(); p++) {
    i[p] = p / 16;
    j[p] = p % 16;
    x[p] = static_cast<double>(j[p]);
  }
  const test::Matrix a = test::matrix_of(GrB_FP64, rows, 16), c = test::matrix_of(GrB_FP64, 16, 16);
  OK(GrB_Matrix_set_INT32(a, GxB_SPARSE, GxB_SPARSITY_CONTROL));
  OK(GrB_Matrix_build_FP64(a, i.data(), j.data(), x.data(), x.size(), nullptr));
  OK(GrB_mxm(c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, a, GrB_DESC_T0));
  double corner = 0;
  OK(GrB_Matrix_extractElement_FP64(&corner, c, 15, 14));
  REQUIRE(ran(take_trace(), "hash") && corner == 210 * static_cast<double>(rows));
}

}  // namespace

std::vector<Case> limit_cases() {
  return {{"limit: no FP64", all_but_doubles_run},
          {"limit: memory at first use", the_pool_is_emptied_for_a_driver},
          {"limit: memory for a kernel", a_kernel_that_found_no_room_is_tried_again},
          {"limit: a fatal error", a_lost_device_is_left_alone},
          {"limit: a large buffer", an_array_over_the_drivers_limit_evicts_nothing},
          {"limit: growing vectors", negate_ever_longer_vectors},
          {"limit: a tall matrix", square_a_tall_matrix}};
}

}  // namespace model

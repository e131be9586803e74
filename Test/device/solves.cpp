// Batches of tridiagonal systems on a device, judged by LAPACK.
#include <weft.hpp>

#include "device/harness.hpp"
#include "solve/as_matrices.hpp"

namespace model {
namespace {

// Returns the trace.
std::string solve_and_check(const test::Number& number, const test::Shape& shape, test::Kind kind, int variety = 0) {
  if (!test::Systems::has_lapack()) throw Skipped{"there is no liblapack.so.3"};
  const test::Systems systems(number, shape, kind, variety + 1);
  test::BatchInMatrices batch(systems, variety % 2, variety / 2 % 2 ? GrB_ROWMAJOR : GrB_COLMAJOR);
  take_trace();
  batch.solve();
  std::string trace = take_trace();
  const std::string fault = batch.fault();
  if (!fault.empty()) throw std::runtime_error(std::to_string(shape.size) + " rows: " + fault);
  return trace;
}

void stable_systems_stay_on_the_device() {
  int variety = 0;
  for (const test::Number& number : {test::kDouble, test::kSingle, test::kDoubleComplex}) {
    for (const int64_t size : {1, 2, 8, 9, 61, 256, 1500}) {
      const test::Shape shape = {.size = size, .systems = size > 100 ? 5 : 70};
      REQUIRE(ran(solve_and_check(number, shape, test::Kind::dominant, variety++), "tridiagonal"));
      REQUIRE(ran(solve_and_check(number, shape, test::Kind::laplacian, variety), "tridiagonal"));
    }
  }
  REQUIRE(ran(solve_and_check(test::kDouble, {100, 9, 1, 1, 0}, test::Kind::dominant), "tridiagonal"));
  REQUIRE(ran(solve_and_check(test::kDouble, {100, 9, 1, 0, 1}, test::Kind::dominant), "tridiagonal"));
}

void the_cpu_takes_the_other_systems() {
  using test::Kind;
  for (const Kind kind : {Kind::indefinite, Kind::singular, Kind::with_nan, Kind::mixed}) {
    for (const int64_t size : {30, 700}) {
      REQUIRE(has(solve_and_check(test::kDouble, {size, 20}, kind), "fallback=cpu why=needs-pivoting"));
    }
  }
  REQUIRE(has(solve_and_check(test::kDouble, {30, 20, 1, 2, 2}, Kind::dominant), "why=wide-band"));
  solve_and_check(test::kDouble, {0, 20}, Kind::dominant);
  solve_and_check(test::kDouble, {20, 0}, Kind::dominant);

  // Its ends are free, so it is singular, though rounding leaves cyclic reduction a pivot.
  auto diagonal = weft::Matrix<double>::full(500, 2, 98);
  diagonal.row(0) = 49;
  diagonal.row(499) = 49;
  const auto off = weft::Matrix<double>::full(500, 1, -49);
  std::vector<int64_t> status;
  REQUIRE(weft::Matrix(weft::solve(weft::BatchDiagonals<double>{1, {off, diagonal, off}, false, &status}, diagonal))
              .empty());
  REQUIRE(status == std::vector<int64_t>{500, 500});
}

void repeated_solves_move_no_data() {
  const test::Systems systems(test::kDouble, {64, 64}, test::Kind::dominant, 1);
  test::BatchInMatrices batch(systems, false, GrB_ROWMAJOR);
  batch.solve();
  const Weft_DeviceCounts before = counts();
  for (int step = 0; step < 4; step++) {
    std::swap(batch.b, batch.x);
    batch.solve();
  }
  REQUIRE(counts().uploaded_bytes == before.uploaded_bytes && counts().launches == before.launches + 4);
  REQUIRE(counts().downloaded_bytes - before.downloaded_bytes == 4 * sizeof(uint32_t));
}

WEFT_STRUCT(Dual, double value, slope;);

// The slope of a dual number carries a derivative through the solve.
void a_users_arithmetic_runs_on_the_device() {
  using Op = weft::BinaryOp<Dual>;
  const weft::FieldOperators<Dual> field = {
      Op("z->value = x->value + y->value; z->slope = x->slope + y->slope;"),
      Op("z->value = x->value - y->value; z->slope = x->slope - y->slope;"),
      Op("z->value = x->value * y->value; z->slope = x->value * y->slope + x->slope * y->value;"),
      Op("z->value = x->value / y->value; z->slope = (x->slope - z->value * y->slope) / y->value;"),
      weft::UnaryOp<double, Dual>("*z = fabs(x->value);"),
      {1, 0}};
  using Duals = weft::Matrix<Dual>;
  const Duals off = Duals::full(200, 1, Dual{1, 0}), diagonal = Duals::full(200, 3, Dual{6, 1});
  take_trace();
  const Duals x =
      weft::solve(weft::BatchDiagonals<Dual>{1, {off, diagonal, off}}, Duals::full(200, 3, Dual{1, 0}), field);
  REQUIRE(ran(take_trace(), "tridiagonal"));
  // Far from the ends x is 1 / (diagonal + 2).
  REQUIRE(std::abs(x.at(100, 2).value - 1.0 / 8) < 1e-15 && std::abs(x.at(100, 2).slope + 1.0 / 64) < 1e-15);
}

}  // namespace

std::vector<Case> solve_cases() {
  return {{"stable tridiagonal systems stay on the device", stable_systems_stay_on_the_device},
          {"the CPU takes the other tridiagonal systems", the_cpu_takes_the_other_systems},
          {"repeated tridiagonal solves move no data", repeated_solves_move_no_data},
          {"a user's arithmetic solves tridiagonal systems", a_users_arithmetic_runs_on_the_device}};
}

}  // namespace model

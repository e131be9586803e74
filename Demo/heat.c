/* The heat equation u_t = u_xx + u_yy on the unit square, with u = 0 on its edges, by the alternating direction
 * implicit method. A step is Crank-Nicolson along x and then along y: (1 - rD) u' = (1 + rD) u, where D is the second
 * difference. So each half is one call, for a batch of tridiagonal systems that share a matrix with constant diagonals.
 * Only the strides differ between the two directions, and nothing is transposed or copied. */
#include "demo.h"

#define END_TIME 0.02

/* Two modes, each of which decays at its own rate. */
static double exact(double x, double y, double time) {
  const double pi = acos(-1);
  return exp(-2 * pi * pi * time) * sin(pi * x) * sin(pi * y) +
         exp(-13 * pi * pi * time) * sin(3 * pi * x) * sin(2 * pi * y);
}

/* Returns the largest error at the end, for so many intervals along each side and a quarter as many steps. */
static double solve_heat(int64_t intervals) {
  const int64_t n = intervals - 1, steps = intervals / 4;
  const double h = 1.0 / (double)intervals, r = END_TIME / (double)steps / (2 * h * h);
  double* u = zeroed(n * n, sizeof(double));
  for (int64_t i = 0; i < n; i++) {
    for (int64_t j = 0; j < n; j++) u[i * n + j] = exact(h * (double)(j + 1), h * (double)(i + 1), 0);
  }

  const double implicit[] = {-r, 1 + 2 * r}, explicit[] = {r, 1 - 2 * r};
  const void *left[] = {implicit, implicit + 1, implicit}, *right[] = {explicit, explicit + 1, explicit};
  const Weft_Batch lines = {.type = GrB_FP64, .size = n, .sides = 1, .systems = n};
  const Weft_Band A = {.lower = 1, .upper = 1, .diagonals = left};
  const Weft_Product product = {.band = {.lower = 1, .upper = 1, .diagonals = right}};
  const Weft_Strides along_x = {.row = 1, .system = n}, along_y = {.row = n, .system = 1};
  for (int64_t step = 0; step < steps; step++) {
    OK(Weft_banded_multiply_solve(&lines, u, along_x, &A, &product, u, along_x, NULL));
    OK(Weft_banded_multiply_solve(&lines, u, along_y, &A, &product, u, along_y, NULL));
  }

  double error = 0;
  for (int64_t i = 0; i < n; i++) {
    for (int64_t j = 0; j < n; j++) {
      const double miss = fabs(u[i * n + j] - exact(h * (double)(j + 1), h * (double)(i + 1), END_TIME));
      VERIFY(isfinite(miss));
      error = fmax(error, miss);
    }
  }
  free(u);
  printf("%3" PRId64 " intervals, %2" PRId64 " steps: the largest error is %.2e\n", intervals, steps, error);
  return error;
}

int main(void) {
  OK(GrB_init(GrB_NONBLOCKING));
  /* The method is of second order, so halving both steps must quarter the error. */
  double coarser = solve_heat(32);
  for (int64_t intervals = 64; intervals <= 256; intervals *= 2) {
    const double error = solve_heat(intervals);
    VERIFY(coarser / error > 3.8 && coarser / error < 4.2);
    coarser = error;
  }
  VERIFY(coarser < 1e-4);
  puts("Verified.");
  return GrB_finalize();
}

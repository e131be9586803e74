/* As arguments.h, for the templates that solve. A lane is one of the problems that a kernel works on side by side. */
#ifndef WEFT_KERNELS_SOLVE_ARGUMENTS_H
#define WEFT_KERNELS_SOLVE_ARGUMENTS_H

#include "../frame.h"

/* The arithmetic of a solve, in frame->field. */
struct weft_field {
  void (*plus)(void* z, const void* x, const void* y);
  void (*minus)(void* z, const void* x, const void* y);
  void (*times)(void* z, const void* x, const void* y);
  void (*divide)(void* z, const void* x, const void* y);
  void (*magnitude)(void* z, const void* x);
  const void *zero, *one;
  /* Both are powers of two. A pivot is doubtful if it is below the first, or below that share of its row. */
  double least, share;
  bool is_users;
};

/* A banded template's variant has the lower and then the upper bandwidth, or else ANY_BANDWIDTHS. */
enum {
  BANDWIDTH_BITS = 3,
  BANDWIDTH_MASK = 7,
  WIDEST_NARROW = 6,
  ANY_BANDWIDTHS = 63,
  WITH_SPIKES = 64, /* banded_sweep: the lanes are partitions of one system */
  SHARED_BAND = 128 /* banded_multiply: a diagonal has one value in a row, for all lanes */
};

/* Row r has its lanes side by side, from start + r * pitch. */
struct lane_rows {
  char* start;
  int64_t pitch;
};

/* Memory that will soon be wanted: for each row, the addresses of so many runs, each as long as the row's lanes. */
struct runs_ahead {
  const uintptr_t* starts;
  int64_t per_row;
};
enum { STRIP_BYTES = 128 }; /* of lanes: four vectors are enough to hide the wait for a division */

/* banded_sweep, banded_pivot. Each row of the work array has so many slots of `room` lanes: first the off-diagonals of
 * U, then the right sides, and for banded_pivot its diagonal, which is otherwise 1. The rows just outside the system
 * hold what is known there. */
enum sweep_step { SWEEP_DOWN, SWEEP_UP };
/* The right sides of WITH_SPIKES. There is a spike for each unknown above the partition, and then for each below. */
enum { OWN_SIDE, PROBE_SIDE, FIRST_SPIKE };
struct sweep_task {
  enum sweep_step step;
  int64_t first_row, rows, lanes, room;
  char* work;                        /* its row `first_row` */
  const struct lane_rows* diagonals; /* SWEEP_DOWN: from the lowest, and then b */
  struct lane_rows x;                /* SWEEP_UP: a second place for the solution, unless there are spikes */
  char* held;                        /* banded_pivot: the rows that have yet to be a pivot's */
  int32_t* failed;                   /* set for each lane that needs a safer method */
  struct runs_ahead ahead;
};

/* Row i starts at start + i * pitch. */
struct strided_rows {
  const char* start;
  int64_t pitch;
};

/* banded_join */
struct join_arguments {
  const struct strided_rows* diagonals; /* as in a sweep, but each starts at its first entry */
  int64_t period;                       /* the rows of a partition and a separator */
  const char* tips;                     /* for each partition, each side of its first `upper` and last `lower` rows */
  char* reduced;                        /* each row's band, and then its right side */
  double* floors;                       /* for each row, the largest pivot that may be rounding error */
};

/* banded_factor. Row i of the factors has the columns from i - lower to i + lower + upper; with ANY_BANDWIDTHS then
 * FACTOR_BLOCK - 1 zeros; and then the inverse of its pivot. */
enum { FACTOR_BLOCK = 4 };
enum factor_step { FACTOR, SUBSTITUTE_DOWN, SUBSTITUTE_UP };
struct band_factors {
  char* rows;
  int32_t* swaps;       /* how far below each row its pivot was found */
  char* owed;           /* room for FACTOR_BLOCK * (lower + FACTOR_BLOCK) values */
  const double* floors; /* may be null */
  int64_t size, lower, upper;
  int64_t singular; /* the first row with no pivot, counted from 1; or 0 */
  bool has_swaps;
  bool has_inverses; /* none has overflowed or underflowed */
};
struct factor_task {
  enum factor_step step;
  struct band_factors* factors;
  int64_t first_row, rows, lanes;
  struct lane_rows sides;  /* from row 0; lower + upper rows of zeros follow the last */
  struct runs_ahead ahead; /* SUBSTITUTE_DOWN */
};

/* banded_multiply: y = alpha * (the sum over k of diagonal k times x moved by k steps) + beta * old */
struct band_product_task {
  int64_t rows, lanes, terms;
  const struct lane_rows* diagonals;
  struct lane_rows x, old, y;
  int64_t step;             /* in bytes */
  const void *alpha, *beta; /* null for one, and for zero */
};

/* triangular */
enum { FROM_LAST = 1, BY_COLUMN = 2 };
struct triangular_task {
  const char* b; /* may be x */
  char* x;
  bool unit_diagonal;
};

#endif

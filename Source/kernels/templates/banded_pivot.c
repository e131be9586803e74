/* Gaussian elimination with partial pivoting, as in LAPACK, on many systems at once. Rows are exchanged by selecting
 * and not by branching, so each lane can choose its own pivots in the same vector instructions.
 *
 * LOWER rows are held, each shifted so that it starts at the column that is next to be eliminated. A step takes in one
 * more, and the one of them with the largest first entry becomes a row of U. So U lags by LOWER rows: the host first
 * holds rows of the identity, and ends with rows of zeros. A lane fails at a pivot that is zero or NaN.
 *
 * U is not scaled by its pivots' inverses. One row may be held for thousands of steps, and would gather their rounding
 * errors, which in a matrix with constant diagonals all have the same sign. */
#define REACH (LOWER + UPPER)
#define SIDES 1
#define KEEPS_PIVOT 1
#include "../solve/sweep.h"

/* The values in a row: its band, and its right side. */
#define LENGTH (LOWER + UPPER + 2)
#define ROW_AT(k, j) Z_AT(rows, (k)*LENGTH + (j))
/* A held row has no last entry in its band, so its right side is in that place. */
#define HELD_AT(k, j) Z_AT(sweep->held, ((k) * (LENGTH - 1) + (j)) * sweep->room + t)

INLINE void bring_largest_first(const struct weft_frame* frame, void* rows) {
  ACROSS_BAND for (int k = 1; k <= LOWER; k++) {
    const bool is_larger = magnitude(frame, ROW_AT(k, 0)) > magnitude(frame, ROW_AT(0, 0));
    ACROSS_BAND for (int j = 0; j < LENGTH; j++) swap_if(frame, is_larger, ROW_AT(0, j), ROW_AT(k, j));
  }
}

INLINE void eliminate(const struct weft_frame* frame, const struct sweep_task* sweep, const struct sweep_locals* own,
                      int64_t r, int64_t t) {
  Z_VALUES(rows, (LOWER + 1) * LENGTH);
  ACROSS_BAND for (int k = 0; k < LOWER; k++) {
    ACROSS_BAND for (int j = 0; j < REACH; j++) COPY_Z(ROW_AT(k, j), HELD_AT(k, j));
    COPY_Z(ROW_AT(k, REACH), own->zero);
    COPY_Z(ROW_AT(k, LENGTH - 1), HELD_AT(k, REACH));
  }
  ACROSS_BAND for (int j = 0; j < LENGTH; j++) COPY_Z(ROW_AT(LOWER, j), LANE_AT(own->given[j], r, t));
  bring_largest_first(frame, rows);

  sweep->failed[t] |= !(magnitude(frame, rows) > 0);
  if (IS_USERS_FIELD && sweep->failed[t]) return;

  ACROSS_BAND for (int k = 1; k <= LOWER; k++) {
    Z_VALUE(multiplier);
    DIVIDE(multiplier, ROW_AT(k, 0), rows);
    ACROSS_BAND for (int j = 1; j < LENGTH; j++) {
      subtract_product(frame, ROW_AT(k, j), multiplier, ROW_AT(0, j));
      COPY_Z(HELD_AT(k - 1, j - 1), ROW_AT(k, j));
    }
  }
  COPY_Z(PIVOT_AT(r, t), rows);
  ACROSS_BAND for (int j = 1; j < LENGTH; j++) COPY_Z(WORK_AT(r, j - 1, t), ROW_AT(0, j));
}

/* Gaussian elimination with no pivoting, which for three diagonals is the Thomas algorithm, on many systems at once.
 * One system is a chain of divisions that each wait for the last; across systems the same steps are vector
 * instructions.
 *
 * It is backward stable wherever no term that is subtracted from a row is much larger than that row, as in dominant
 * and most positive definite matrices (Higham, Accuracy and Stability of Numerical Algorithms, chapter 9). So each lane
 * watches its terms, and fails if one is too large. It also fails at a pivot that may be nothing but rounding error,
 * which leaves it to a slower method to say whether the matrix is singular.
 *
 * WITH_SPIKES has more right sides, which are all zero but for the rows outside: see compute/solve/partition.cpp. */
#include "../solve/sweep.h"

#define MOST_GROWTH 4

/* Takes the rows above out of one row's band, and returns whether that has left it a pivot to trust. */
INLINE bool reduce_row(const struct weft_frame* frame, const struct sweep_task* sweep, struct slots slots, void* band,
                       int64_t r, int64_t t, weft_real least, weft_real share) {
  weft_real norm = magnitude(frame, band), growth = 0;
  ACROSS_BAND for (int k = 1; k <= LOWER + UPPER; k++) norm = most(norm, magnitude(frame, Z_AT(band, k)));
  ACROSS_BAND for (int k = 0; k < LOWER; k++) {
    ACROSS_BAND for (int j = 0; j < UPPER; j++) {
      Z_VALUE(term);
      TIMES(term, Z_AT(band, k), WORK_AT(r - LOWER + k, j, t));
      growth = most(growth, magnitude(frame, term));
      subtract(frame, Z_AT(band, k + 1 + j), term);
    }
  }
  return (growth / MOST_GROWTH <= norm) & (magnitude(frame, Z_AT(band, LOWER)) > most(least, share * norm));
}

/* The probe gets 1 or -1 in each row, in no order, as the other sides get rounding errors. */
INLINE void probe_noise(const struct weft_frame* frame, void* noise, int64_t row) {
  const uint64_t mixed = (uint64_t)row * (uint64_t)row * 0x9e3779b97f4a7c15;
  COPY_Z(noise, frame->field->one);
  if (mixed >> 63) MINUS(noise, frame->field->zero, frame->field->one);
}

INLINE void sweep_down(const struct weft_frame* frame, const struct sweep_task* sweep, struct slots slots) {
  CONSTANTS;
  const weft_real least = (weft_real)frame->field->least, share = (weft_real)frame->field->share;
  const int terms = LOWER + UPPER + 1, sides = slots.sides == 1 ? 1 : FIRST_SPIKE + LOWER;
  struct lane_rows given[2 * WIDEST_NARROW + 2];
  ACROSS_BAND for (int k = 0; k <= terms; k++) given[k] = sweep->diagonals[k];

  for (int64_t r = 0; r < sweep->rows; r++) {
    Z_VALUE(noise);
    if (sides > 1) probe_noise(frame, noise, sweep->first_row + r);
    CELLS_ARE_INDEPENDENT
    for (int64_t t = 0; t < sweep->lanes; t++) {
      if (IS_USERS_FIELD && sweep->failed[t]) continue;
      Z_VALUES(band, LOWER + UPPER + 1);
      ACROSS_BAND for (int k = 0; k < terms; k++) COPY_Z(Z_AT(band, k), LANE_AT(given[k], r, t));
      sweep->failed[t] |= !reduce_row(frame, sweep, slots, band, r, t, least, share);
      if (IS_USERS_FIELD && sweep->failed[t]) continue;

      Z_VALUE(inverse);
      DIVIDE(inverse, one, Z_AT(band, LOWER));
      ACROSS_BAND for (int j = 0; j < UPPER; j++) TIMES(WORK_AT(r, j, t), inverse, Z_AT(band, LOWER + 1 + j));
      ACROSS_BAND for (int side = 0; side < sides; side++) {
        Z_VALUE(rest);
        Z_VALUE(y);
        COPY_Z(rest, side == OWN_SIDE ? LANE_AT(given[terms], r, t) : zero);
        ACROSS_BAND for (int k = 0; k < LOWER; k++) {
          subtract_product(frame, rest, Z_AT(band, k), SIDE_AT(r - LOWER + k, side, t));
        }
        TIMES(y, inverse, rest);
        if (side == PROBE_SIDE) subtract(frame, y, noise);
        if (side >= FIRST_SPIKE) flush_spike(frame, y, zero, least);
        COPY_Z(SIDE_AT(r, side, t), y);
      }
    }
  }
}

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  const struct sweep_task sweep[1] = {*(const struct sweep_task*)task->own};
  const struct slots slots = {UPPER, VARIANT & WITH_SPIKES ? FIRST_SPIKE + LOWER + UPPER : 1};
  if (sweep->step == SWEEP_DOWN) {
    sweep_down(frame, sweep, slots);
  } else {
    sweep_up(frame, sweep, slots);
  }
}

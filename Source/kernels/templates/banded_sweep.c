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
#define REACH UPPER
#define SIDES (VARIANT & WITH_SPIKES ? FIRST_SPIKE + LOWER + UPPER : 1)
#define KEEPS_PIVOT 0
#include "../solve/sweep.h"

/* Takes the rows above out of one row's band, and returns whether that has left it a pivot to trust. */
INLINE bool reduce_row(const struct weft_frame* frame, const struct sweep_task* sweep, const struct sweep_locals* own,
                       void* band, int64_t r, int64_t t) {
  weft_real norm = magnitude(frame, band), growth = 0;
  ACROSS_BAND for (int k = 1; k <= LOWER + UPPER; k++) norm = most(norm, magnitude(frame, Z_AT(band, k)));
  ACROSS_BAND for (int k = 0; k < LOWER; k++) {
    ACROSS_BAND for (int j = 0; j < UPPER; j++) {
      Z_VALUE(term);
      TIMES(term, Z_AT(band, k), WORK_AT(r - LOWER + k, j, t));
      growth = k + j == 0 ? magnitude(frame, term) : most(growth, magnitude(frame, term));
      subtract(frame, Z_AT(band, k + 1 + j), term);
    }
  }
  return (growth / MOST_GROWTH <= norm) & (magnitude(frame, Z_AT(band, LOWER)) > most(own->least, own->share * norm));
}

/* The probe gains 1 or -1 in each row, in no order, as the other sides gain rounding errors. */
INLINE void add_noise(const struct weft_frame* frame, const struct sweep_locals* own, void* probe, uint64_t row) {
  Z_VALUE(noise);
  MINUS(noise, own->zero, own->one);
  if (row * row * 0x9e3779b97f4a7c15 >> 63) COPY_Z(noise, own->one);
  subtract(frame, probe, noise);
}

INLINE void eliminate(const struct weft_frame* frame, const struct sweep_task* sweep, const struct sweep_locals* own,
                      int64_t r, int64_t t) {
  const int terms = LOWER + UPPER + 1, sides = SIDES == 1 ? 1 : FIRST_SPIKE + LOWER;
  Z_VALUES(band, LOWER + UPPER + 1);
  ACROSS_BAND for (int k = 0; k < terms; k++) COPY_Z(Z_AT(band, k), LANE_AT(own->given[k], r, t));
  sweep->failed[t] |= !reduce_row(frame, sweep, own, band, r, t);
  if (IS_USERS_FIELD && sweep->failed[t]) return;

  Z_VALUE(inverse);
  DIVIDE(inverse, own->one, Z_AT(band, LOWER));
  ACROSS_BAND for (int j = 0; j < UPPER; j++) TIMES(WORK_AT(r, j, t), inverse, Z_AT(band, LOWER + 1 + j));
  ACROSS_BAND for (int side = 0; side < sides; side++) {
    Z_VALUE(rest);
    Z_VALUE(y);
    COPY_Z(rest, side == OWN_SIDE ? LANE_AT(own->given[terms], r, t) : own->zero);
    ACROSS_BAND for (int k = 0; k < LOWER; k++)
        subtract_product(frame, rest, Z_AT(band, k), SIDE_AT(r - LOWER + k, side, t));
    TIMES(y, inverse, rest);
    if (side == PROBE_SIDE) add_noise(frame, own, y, sweep->first_row + r);
    if (side >= FIRST_SPIKE) flush_spike(frame, own, y);
    COPY_Z(SIDE_AT(r, side, t), y);
  }
}

/* What the two eliminations on lanes share: the work array of solve_arguments.h, the loops, and the sweep back up. A
 * template defines REACH, the off-diagonals of its U, SIDES, and whether it KEEPS_PIVOT; and after
 * including this, `eliminate`. */
#ifndef WEFT_KERNELS_SWEEP_H
#define WEFT_KERNELS_SWEEP_H

#include "field.h"

#define WORK_AT(r, slot, t) Z_AT(sweep->work, ((r) * (REACH + SIDES + KEEPS_PIVOT) + (slot)) * sweep->room + (t))
#define SIDE_AT(r, side, t) WORK_AT(r, REACH + (side), t)
#define PIVOT_AT(r, t) WORK_AT(r, REACH + SIDES, t)

/* What every step needs, in local variables, so that no store can alias it. */
struct sweep_locals {
  struct lane_rows given[2 * WIDEST_NARROW + 2];
  weft_real least, share;
  const void *zero, *one;
};

/* Takes row r of lane t. */
INLINE void eliminate(const struct weft_frame* frame, const struct sweep_task* sweep, const struct sweep_locals* own,
                      int64_t r, int64_t t);

/* A spike decays along its partition, and would be slow to compute once it was subnormal. */
INLINE void flush_spike(const struct weft_frame* frame, const struct sweep_locals* own, void* spike) {
  if (magnitude(frame, spike) < own->least) COPY_Z(spike, own->zero);
}

INLINE void substitute(const struct weft_frame* frame, const struct sweep_task* sweep, const struct sweep_locals* own,
                       int64_t r, int64_t t) {
  ACROSS_BAND for (int side = 0; side < SIDES; side++) {
    const bool is_from_below = side >= FIRST_SPIKE + LOWER;
    Z_VALUE(x);
    COPY_Z(x, is_from_below ? own->zero : SIDE_AT(r, side, t));
    ACROSS_BAND for (int j = REACH; j > 0; j--)
        subtract_product(frame, x, WORK_AT(r, j - 1, t), SIDE_AT(r + j, side, t));
    if (KEEPS_PIVOT) {
      Z_VALUE(rest);
      COPY_Z(rest, x);
      divide_on_left(frame, x, PIVOT_AT(r, t), rest);
    }
    if (is_from_below) flush_spike(frame, own, x);
    COPY_Z(SIDE_AT(r, side, t), x);
    if (SIDES == 1) COPY_Z(LANE_AT(sweep->x, r, t), x);
  }
}

INLINE void sweep_strip(const struct weft_frame* frame, const struct sweep_task* sweep, const struct sweep_locals* own,
                        enum sweep_step step, int64_t r, int64_t first, int64_t lanes) {
  CELLS_ARE_INDEPENDENT
  for (int64_t t = first; t < first + lanes; t++) {
    if (IS_USERS_FIELD && sweep->failed[t]) continue;
    if (step == SWEEP_DOWN) {
      eliminate(frame, sweep, own, r, t);
    } else {
      substitute(frame, sweep, own, r, t);
    }
  }
}

/* Memory is asked for a little at a time, between strips. In a burst it would not overlap with the arithmetic. */
INLINE void sweep_row(const struct weft_frame* frame, const struct sweep_task* sweep, const struct sweep_locals* own,
                      enum sweep_step step, int64_t r) {
  const int64_t strip = larger(STRIP_BYTES / Z_SIZE, 1);
  int64_t first = 0;
  for (; first + strip <= sweep->lanes; first += strip) {
    prefetch_runs(sweep->ahead, r, first * (int64_t)Z_SIZE);
    sweep_strip(frame, sweep, own, step, r, first, strip);
  }
  sweep_strip(frame, sweep, own, step, r, first, sweep->lanes - first);
}

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  const struct sweep_task sweep[1] = {*(const struct sweep_task*)task->own};
  Z_VALUE(zero);
  Z_VALUE(one);
  COPY_Z(zero, frame->field->zero);
  COPY_Z(one, frame->field->one);
  struct sweep_locals own[1];
  own->least = (weft_real)frame->field->least;
  own->share = (weft_real)frame->field->share;
  own->zero = zero;
  own->one = one;
  if (sweep->step == SWEEP_UP) {
    for (int64_t r = sweep->rows - 1; r >= 0; r--) sweep_row(frame, sweep, own, SWEEP_UP, r);
    return;
  }
  ACROSS_BAND for (int k = 0; k < LOWER + UPPER + 2; k++) own->given[k] = sweep->diagonals[k];
  for (int64_t r = 0; r < sweep->rows; r++) sweep_row(frame, sweep, own, SWEEP_DOWN, r);
}

#endif

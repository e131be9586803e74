/* What the two eliminations on lanes share: the work array of solve_arguments.h, and the sweep back up through it. */
#ifndef WEFT_KERNELS_SWEEP_H
#define WEFT_KERNELS_SWEEP_H

#include "field.h"

/* The slots of a row of the work array. */
struct slots {
  int reach, sides;
};

#define WORK_AT(r, slot, t) Z_AT(sweep->work, ((r) * (slots.reach + slots.sides) + (slot)) * sweep->room + (t))
#define SIDE_AT(r, side, t) WORK_AT(r, slots.reach + (side), t)

/* A spike decays along its partition, and would be slow to compute once it was subnormal. */
INLINE void flush_spike(const struct weft_frame* frame, void* spike, const void* zero, weft_real least) {
  if (magnitude(frame, spike) < least) COPY_Z(spike, zero);
}

INLINE void sweep_up(const struct weft_frame* frame, const struct sweep_task* sweep, struct slots slots) {
  CONSTANTS;
  const weft_real least = (weft_real)frame->field->least;
  for (int64_t r = sweep->rows - 1; r >= 0; r--) {
    CELLS_ARE_INDEPENDENT
    for (int64_t t = 0; t < sweep->lanes; t++) {
      if (IS_USERS_FIELD && sweep->failed[t]) continue;
      ACROSS_BAND for (int side = 0; side < slots.sides; side++) {
        Z_VALUE(x);
        COPY_Z(x, side < FIRST_SPIKE + LOWER ? SIDE_AT(r, side, t) : zero);
        ACROSS_BAND for (int j = slots.reach; j > 0; j--) {
          subtract_product(frame, x, WORK_AT(r, j - 1, t), SIDE_AT(r + j, side, t));
        }
        if (side >= FIRST_SPIKE + LOWER) flush_spike(frame, x, zero, least);
        COPY_Z(SIDE_AT(r, side, t), x);
      }
    }
  }
}

#endif

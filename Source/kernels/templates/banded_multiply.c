/* A banded matrix times vectors, in lanes. The sums for a strip of lanes are kept in a local array. */
#include "../solve/field.h"

#define STRIP (Z_SIZE <= 16 ? 64 / (int)Z_SIZE : 1)

INLINE void multiply_strip(const struct weft_frame* frame, const struct band_product_task* task,
                           const struct lane_rows* diagonals, int64_t r, int64_t first, int lanes) {
  const int64_t terms = IS_NARROW ? LOWER + UPPER + 1 : task->terms;
  const int across = VARIANT & SHARED_BAND ? 0 : 1;
  const char* x = (const char*)LANE_AT(task->x, r, first);
  Z_VALUES(sums, STRIP);
  for (int t = 0; t < lanes; t++) TIMES(Z_AT(sums, t), LANE_AT(diagonals[0], r, across * (first + t)), Z_AT(x, t));
  for (int64_t k = 1; k < terms; k++) {
    for (int t = 0; t < lanes; t++) {
      add_product(frame, Z_AT(sums, t), LANE_AT(diagonals[k], r, across * (first + t)), Z_AT(x + k * task->step, t));
    }
  }
  for (int t = 0; task->alpha && t < lanes; t++) {
    Z_VALUE(scaled);
    TIMES(scaled, task->alpha, Z_AT(sums, t));
    COPY_Z(Z_AT(sums, t), scaled);
  }
  for (int t = 0; task->beta && t < lanes; t++) {
    add_product(frame, Z_AT(sums, t), task->beta, LANE_AT(task->old, r, first + t));
  }
  for (int t = 0; t < lanes; t++) COPY_Z(LANE_AT(task->y, r, first + t), Z_AT(sums, t));
}

void KERNEL(const struct weft_frame* frame, struct weft_task* shared_task) {
  const struct band_product_task task[1] = {*(const struct band_product_task*)shared_task->own};
  for (int64_t r = 0; r < task->rows; r++) {
    int64_t first = 0;
    for (; first + STRIP <= task->lanes; first += STRIP) multiply_strip(frame, task, task->diagonals, r, first, STRIP);
    for (; first < task->lanes; first++) multiply_strip(frame, task, task->diagonals, r, first, 1);
  }
}

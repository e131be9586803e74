/* A times a diagonal matrix, or with SCALES_ROWS the reverse. B is that diagonal, as one full row. Every sum has one
 * term, so C has A's pattern. Tasks walk A. */
#include "../arguments.h"
#include "../vocabulary.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  if (!(VARIANT & (SCALES_ROWS | BY_POSITION)) && !is_dense(A)) {
    const struct row slots = task_slots(A, task);
    for (int64_t p = slots.begin; p < slots.end; p++) {
      COMBINE(Z_AT(C->values, p), p, column_at(A, slots, p), 0, 0, 0, 0);
    }
    return;
  }
  for (int64_t k = task->first, last = task->last; k < last; k++) {
    const struct row a = task_part(A, stored_row(A, k), task);
    const int64_t i = row_number(A, k);
    for (struct walk at = start_walk(a); advance(A, &at);) {
      const int64_t j = column_at(A, a, at.p), d = VARIANT & SCALES_ROWS ? i : j;
      COMBINE(Z_AT(C->values, at.p), at.p, d, i, j, d, d);
    }
  }
}

/* C = op(A, scalar) on A's pattern: apply in all its forms, and casts. B is the scalar. */
#include "../plans.h"
#include "../vocabulary.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  Y_VALUE(y);
  LOAD_B(y, 0);
  const int64_t rows = VARIANT & BY_POSITION ? task->last - task->first : 1;
  for (int64_t k = task->first; k < task->first + rows; k++) {
    const struct row slots = VARIANT & BY_POSITION ? task_part(A, stored_row(A, k), task) : task_slots(A, task);
    const int64_t i = VARIANT & BY_POSITION ? row_number(A, k) : 0;
    for (int64_t p = slots.begin; p < slots.end; p++) {
      if (!is_present(A, p)) continue;
      __attribute__((unused)) const int64_t j = VARIANT & BY_POSITION ? column_at(A, slots, p) : 0;
      X_VALUE(x);
      Z_VALUE(z);
      LOAD_A(x, p);
      APPLY(z, x, y, i, j, i, j);
      Z_TO_C(C_AT(C->values, p), z);
    }
  }
}

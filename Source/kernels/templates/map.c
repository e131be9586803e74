/* op(A, scalar) for each entry: apply in all its forms, casts, and select's verdicts. B is the scalar. task->values
 * takes the result for the task's first slot. */
#include "../plans.h"
#include "../vocabulary.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  Y_VALUE(y);
  LOAD_B(y, 0);
  char* values = task->values;
  const struct row all = task_slots(A, task);
  const int64_t rows = VARIANT & BY_POSITION ? task->last - task->first : 1;
  for (int64_t k = task->first, last = k + rows; k < last; k++) {
    const struct row slots = VARIANT & BY_POSITION ? task_part(A, stored_row(A, k), task) : all;
    __attribute__((unused)) const int64_t i = VARIANT & BY_POSITION ? row_number(A, k) : 0;
    for (struct walk at = start_walk(slots); advance(A, &at);) {
      __attribute__((unused)) const int64_t j = VARIANT & BY_POSITION ? column_at(A, slots, at.p) : 0;
      X_VALUE(x);
      Z_VALUE(z);
      LOAD_A(x, at.p);
      APPLY(z, x, y, i, j, i, j);
      Z_TO_C(C_AT(values, at.p - all.begin), z);
    }
  }
}

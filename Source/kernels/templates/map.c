/* op(A, scalar) for each entry: apply in all its forms, casts, select's verdicts, and fused chains. B is the scalar.
 * task->values takes the result for the task's first slot. Unless positions matter, A is one row of slots. The results
 * for a bitmap's holes may be overwritten. */
#include "../arguments.h"
#include "../blend.h"

#define MAP_SLOT(p, i, j)                   \
  do {                                      \
    X_VALUE(x);                             \
    Z_VALUE(z);                             \
    CHAIN_STEPS(x, p);                      \
    APPLY(z, x, y, i, j, i, j);             \
    Z_TO_C(C_AT(values, (p)-all.begin), z); \
  } while (0)

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  CHAIN_OPERANDS;
  Y_VALUE(y);
  LOAD_B(y, 0);
  char* values = task->values;
  const struct row all = task_slots(A, task);
  if (!(VARIANT & BY_POSITION) && A->form == WEFT_FULL) {
    CHAIN_LOOP
    for (int64_t p = all.begin; p < all.end; p++) MAP_SLOT(p, 0, 0);
    return;
  }
  if (CAN_BLEND && !(VARIANT & (BY_POSITION | FUSED)) && A->form == WEFT_BITMAP && is_crowded(A)) {
    CELLS_ARE_INDEPENDENT
    for (int64_t p = all.begin; p < all.end; p++) {
      X_VALUE(x);
      Z_VALUE(z);
      LOAD_A_OR_ZERO(x, p, A->bitmap[p]);
      APPLY(z, x, y, 0, 0, 0, 0);
      Z_TO_C(C_AT(values, p - all.begin), z);
    }
    return;
  }
  for (int64_t k = task->first, last = task->last; k < last; k++) {
    const struct row slots = task_part(A, stored_row(A, k), task);
    __attribute__((unused)) const int64_t i = row_number(A, k);
    for (struct walk at = start_walk(slots); advance(A, &at);) MAP_SLOT(at.p, i, column_at(A, slots, at.p));
  }
}

/* Sums some slots of A into task->values. The count is 1 if there was an entry. The operator is the identity on the
 * monoid's type. */
#include "../arguments.h"
#include "../vocabulary.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  const struct reduce_task* own = task->own;
  A->values = own->values;
  A->bitmap = own->bitmap;
  Z_VALUE(sum);
  Z_VALUE(term);
  START_SUM(sum);
  int64_t p = 0;
  const int64_t last = own->slots;
  bool seen = false;
  if (HAS_NEUTRAL && !ADD_IS_ANY && A->form != WEFT_BITMAP && last - p >= 4 * REDUCE_LANES) {
    /* Separate lanes vectorise, and their fixed order gives every build the same bits. */
    Z_VALUES(lanes, REDUCE_LANES);
    for (int lane = 0; lane < REDUCE_LANES; lane++) START_SUM(Z_AT(lanes, lane));
    for (; p + REDUCE_LANES <= last; p += REDUCE_LANES) {
      for (int lane = 0; lane < REDUCE_LANES; lane++) ADD_PRODUCT(Z_AT(lanes, lane), true, p + lane, 0, 0, 0, 0);
    }
    for (int lane = 0; lane < REDUCE_LANES; lane++) ADD(sum, Z_AT(lanes, lane));
    seen = true;
  }
  const struct row rest = {p, last, 0};
  for (struct walk at = start_walk(rest); !(seen && IS_FINAL(sum)) && advance(A, &at);) {
    COMBINE(term, at.p, 0, 0, 0, 0, 0);
    ADD_TERM(sum, term, seen);
    seen = true;
  }
  if (seen) COPY_Z(task->values, sum);
  task->count = seen;
}

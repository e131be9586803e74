/* Build's duplicates: values[slots[q]] = op(that value, repeats[q]) for q in [first, last), in order. scratch[0] is
 * the slots and scratch[1] the repeats. A, B and C all have the operator's result type. */
#include "../vocabulary.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  const int64_t* slots = task->scratch[0];
  A->values = task->values;
  B->values = task->scratch[1];
  for (int64_t q = task->first, last = task->last; q < last; q++) {
    COMBINE_INTO(C_AT(A->values, slots[q]), slots[q], q, 0, 0);
  }
}

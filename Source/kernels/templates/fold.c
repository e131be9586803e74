/* values[slots[q]] = op(that value, terms[q]) for each q in order, where the values are task->values. It serves build's
 * duplicates, and accumulating into entries that a sparse matrix has. A and C have the values' type, and B the terms'.
 */
#include "../arguments.h"
#include "../vocabulary.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  const struct fold_task own = *(const struct fold_task*)task->own;
  A->values = task->values;
  B->values = (char*)own.terms;
  for (int64_t q = 0; q < own.count; q++) COMBINE_INTO(C_AT(A->values, own.slots[q]), own.slots[q], q, 0, 0);
}

/* The Kronecker product. A and B are both sparse or both full, and C's stored row k pairs A's k / B.stored_rows with
 * B's k % B.stored_rows. A task computes a range of C's slots into its own arrays. */
#include "../arguments.h"
#include "../vocabulary.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  const struct kronecker_task* own = task->own;
  const int64_t low = own->begin, high = own->end;
  void* indices = task->indices;
  char* values = task->values;
  for (int64_t k = task->first, slot = low; slot < high; k++) {
    const int64_t ka = k / B->stored_rows, kb = k % B->stored_rows;
    const struct row a = stored_row(A, ka), b = stored_row(B, kb);
    const int64_t length = b.end - b.begin, done = slot - row_start(C, k);
    if (length == 0) continue;
    __attribute__((unused)) const int64_t ia = row_number(A, ka), ib = row_number(B, kb);
    for (int64_t p = a.begin + done / length, q = b.begin + done % length; p < a.end && slot < high; p++, q = b.begin) {
      const int64_t ja = column_at(A, a, p);
      for (const int64_t end = smaller(b.end, q + high - slot); q < end; q++, slot++) {
        const int64_t jb = column_at(B, b, q);
        if (!is_dense(C)) set_index(indices, C->wide, slot - low, ja * B->columns + jb);
        if (C_ISO) continue;
        Z_VALUE(z);
        COMBINE(z, p, q, ia, ja, ib, jb);
        Z_TO_C(C_AT(values, slot - low), z);
      }
    }
  }
}

/* The Kronecker product under a sparse structural mask. Tasks walk the mask, and look up each entry's two factors. */
#include "../vocabulary.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  const struct weft_matrix* mask = &M->matrix;
  int64_t count = 0;
  for (int64_t r = task->first; r < task->last; r++) {
    const int64_t ia = row_number(mask, r) / B->rows, ib = row_number(mask, r) % B->rows;
    const struct row m = task_part(mask, stored_row(mask, r), task), whole_b = find_row(B, ib);
    struct row a = find_row(A, ia);
    for (int64_t t = m.begin; t < m.end; t++) {
      const int64_t j = column_at(mask, m, t), ja = j / B->columns, jb = j % B->columns;
      struct row b = whole_b;
      const int64_t p = next_entry(A, &a, ja), q = p < 0 ? -1 : next_entry(B, &b, jb);
      if (q < 0) continue;
      if (!C_ISO) {
        Z_VALUE(z);
        COMBINE(z, p, q, ia, ja, ib, jb);
        Z_TO_C(C_AT(task->values, count), z);
      }
      set_index(task->indices, C->wide, count++, j);
    }
    task->ends[r - task->first] = count;
  }
  task->count = count;
}

/* A * B row by row, straight into a bitmap, for results that will be fairly dense. The mask is dense or absent.
 * task->values and task->indices are the values and the (cleared) bitmap of the task's first row. */
#include "../plans.h"
#include "../prefetch.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* shared_task) {
  OPERANDS;
  const struct weft_task task[1] = {*shared_task};
  const int64_t columns = C->columns, entries = row_start(A, A->stored_rows);
  int64_t count = 0, cursor = 0;
  for (int64_t r = task->first; r < task->last; r++) {
    const int64_t i = row_number(A, r), base = (r - task->first) * columns;
    int8_t* restrict present = (int8_t*)task->indices + base;
    char* restrict sums = (char*)Z_AT(task->values, C_ISO ? 0 : base);
    const struct row a = task_part(A, stored_row(A, r), task);
    struct row mask = mask_row(M, i, &cursor);
    for (int64_t j = 0; j < columns; j++) START_SUM(Z_AT(sums, j));
    for (int64_t p = a.begin; p < a.end; p++) {
      prefetch_row(frame, A, B, p, entries);
      if (!is_present(A, p)) continue;
      const int64_t k = column_at(A, a, p);
      const struct row b = find_row(B, k);
      for (int64_t q = b.begin; q < b.end; q++) {
        const int64_t j = column_at(B, b, q);
        if (!is_present(B, q) || (!C_ISO && !mask_allows(M, &mask, j))) continue;
        ADD_PRODUCT(Z_AT(sums, j), present[j], p, q, i, k, j);
        present[j] = 1;
      }
    }
    /* With no values to spare, the mask is cheaper once for each column than once for each product. */
    for (int64_t j = 0; j < columns; j++) {
      if (C_ISO) present[j] &= (int8_t)mask_allows(M, &mask, j);
      count += present[j];
    }
  }
  shared_task->count = count;
}

/* C<M> = A * B row by row, for sparse A and B under a sparse structural mask. Sums build up in the mask's own slots,
 * so the result comes out in order. Tasks walk the mask. */
#include "../marks.h"
#include "../prefetch.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* shared_task) {
  OPERANDS;
  const struct weft_task task[1] = {*shared_task};
  const struct weft_matrix* mask = &M->matrix;
  const uint32_t* places = workspace(task)->places;
  bool* seen = workspace(task)->seen;
  const int64_t entries = row_start(A, A->stored_rows);
  int64_t count = 0, cursor = 0;
  for (int64_t r = task->first; r < task->last; r++) {
    const int64_t i = row_number(mask, r);
    const struct row m = task_part(mask, stored_row(mask, r), task), a = next_row(A, i, &cursor);
    const int64_t length = a.begin < a.end ? m.end - m.begin : 0;
    char* sums = (char*)Z_AT(task->values, C_ISO ? 0 : count);
    for (int64_t t = 0; t < length; t++) START_SUM(Z_AT(sums, t));
    if ((VARIANT & WITH_MARKS) && length) mark_row(task, mask, m, true);

    for (int64_t p = a.begin; length && p < a.end; p++) {
      prefetch_row(frame, A, B, p, entries);
      const int64_t k = column_at(A, a, p);
      struct row b = task_part(B, find_row(B, k), task);
      if (b.end - b.begin > (VARIANT & WITH_MARKS ? SEARCH_RATIO : 1) * length) {
        for (int64_t t = 0; t < length; t++) {
          const int64_t j = column_at(mask, m, m.begin + t), q = next_entry(B, &b, j);
          if (q < 0) continue;
          ADD_PRODUCT(Z_AT(sums, t), seen[t], p, q, i, k, j);
          seen[t] = true;
        }
      } else if (VARIANT & WITH_MARKS) {
        for (int64_t start = b.begin; start < b.end; start += PROBE_BATCH) {
          uint32_t found[PROBE_BATCH + 16];
          for (int64_t hit = 0, hits = find_marked(frame, task, B, start, b.end, found); hit < hits; hit++) {
            const int64_t q = start + found[hit], j = column_at(B, b, q), t = places[j];
            ADD_PRODUCT(Z_AT(sums, t), seen[t], p, q, i, k, j);
            seen[t] = true;
          }
        }
      } else {
        struct row rest = m;
        for (int64_t q = b.begin; q < b.end; q++) {
          const int64_t j = column_at(B, b, q), t = next_entry(mask, &rest, j) - m.begin;
          if (t < 0) continue;
          ADD_PRODUCT(Z_AT(sums, t), seen[t], p, q, i, k, j);
          seen[t] = true;
        }
      }
    }

    if ((VARIANT & WITH_MARKS) && length) unmark_row(task, mask, m);
    for (int64_t t = 0; t < length; t++) {
      if (!C_ISO) __builtin_memmove(Z_AT(task->values, count), Z_AT(sums, t), Z_SIZE);
      set_index(task->indices, C->wide, count, column_at(mask, m, m.begin + t));
      count += seen[t];
      seen[t] = false;
    }
    task->ends[r - task->first] = count;
  }
  shared_task->count = count;
}

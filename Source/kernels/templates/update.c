/* Writes B's entries into a dense C where the mask allows: op(A, B) where the dense A has an entry, else B's alone.
 * Without an A they overwrite. Counts the entries that C gains. */
#include "../unmatched.h"

enum { CELLS_AHEAD = 16 };

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  if (VARIANT & IN_PLACE) A->values = C->values; /* so that the compiler knows */
  int64_t gained = 0, cursor = 0;
  for (int64_t k = task->first, last = task->last; k < last; k++) {
    const int64_t i = row_number(B, k), base = i * C->columns;
    const struct row b = task_part(B, stored_row(B, k), task);
    struct row mask = mask_row(M, i, &cursor);
    /* Every cell of a full B is a candidate, so a bitmap that lists the allowed ones is the shorter walk. */
    const bool walks_mask = B->form == WEFT_FULL && M->matrix.form == WEFT_BITMAP && !M->complement;
    for (struct walk at = start_walk(b); advance(walks_mask ? &M->matrix : B, &at);) {
      const int64_t q = at.p, j = column_at(B, b, q), cell = is_dense(B) ? q : base + j;
      if (!is_dense(B) && !C_ISO && q + CELLS_AHEAD < b.end) {
        __builtin_prefetch(C_AT(C->values, base + column_at(B, b, q + CELLS_AHEAD)), 1);
      }
      if (!mask_allows(M, &mask, j)) continue;
      if (A->form != WEFT_ABSENT && is_present(A, cell)) {
        COMBINE_INTO(C_AT(C->values, cell), cell, q, i, j);
      } else {
        only_b(frame, B, C_AT(C->values, cell), q, i, j);
        if (C->form != WEFT_BITMAP) continue;
        gained += !C->bitmap[cell];
        C->bitmap[cell] = 1;
      }
    }
  }
  task->count = gained;
}

/* Writes the values of B's entries into a dense C: op(A, B) where the dense A has an entry, else B's alone. Tasks walk
 * B. C's bitmap is left to the host. */
#include "../blend.h"
#include "../unmatched.h"

enum { CELLS_AHEAD = 16 };

INLINE void update_every_cell(const struct weft_frame* frame, const struct weft_matrix* A, const struct weft_matrix* B,
                              const struct weft_matrix* C, struct row cells) {
  CELLS_ARE_INDEPENDENT
  for (int64_t p = cells.begin; p < cells.end; p++) {
    Z_VALUE(z);
    C_VALUES(value, 1);
    COMBINE_CELL(z, p);
    Z_TO_C(value, z);
    if (A->form == WEFT_BITMAP) {
      B_VALUE(stored);
      C_VALUES(alone, 1);
      blend(stored, cell_at(B, p), B_ENTRY(p), NULL, B_SIZE);
      B_TO_C(alone, stored);
      blend(value, A->bitmap[p], value, alone, C_SIZE);
    }
    blend(C_AT(C->values, p), cell_at(B, p), value, C_AT(C->values, p), C_SIZE);
  }
}

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  if (VARIANT & IN_PLACE) A->values = C->values; /* so that the compiler knows */
  if (CAN_BLEND && !(VARIANT & WITH_FILL) && is_dense(B) && (B->form == WEFT_FULL || is_crowded(B))) {
    update_every_cell(frame, A, B, C, task_slots(B, task));
    return;
  }
  for (int64_t k = task->first, last = task->last; k < last; k++) {
    const int64_t i = row_number(B, k), base = i * C->columns;
    const struct row b = task_part(B, stored_row(B, k), task);
    for (struct walk at = start_walk(b); advance(B, &at);) {
      const int64_t q = at.p, j = column_at(B, b, q), cell = is_dense(B) ? q : base + j;
      if (!is_dense(B) && q + CELLS_AHEAD < b.end) {
        __builtin_prefetch(C_AT(C->values, base + column_at(B, b, q + CELLS_AHEAD)), 1);
      }
      if (is_present(A, cell)) {
        COMBINE_INTO(C_AT(C->values, cell), cell, q, i, j);
      } else {
        only_b(frame, B, C_AT(C->values, cell), q, i, j);
      }
    }
  }
}

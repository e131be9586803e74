/* op(A, B) where both have an entry. Tasks walk A. If C is dense, then so are A and B, and C has its bitmap already. */
#include "../arguments.h"
#include "../blend.h"

enum { GALLOP_RATIO = 16 };

static void intersect_dense(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  if (CAN_BLEND && C->form == WEFT_BITMAP && is_crowded(A) && is_crowded(B)) {
    const struct row cells = task_slots(A, task);
    CELLS_ARE_INDEPENDENT
    for (int64_t p = cells.begin; p < cells.end; p++) {
      Z_VALUE(z);
      COMBINE_CELL(z, p);
      Z_TO_C(C_AT(C->values, p), z);
    }
    return;
  }
  const int64_t rows = VARIANT & BY_POSITION ? task->last - task->first : 1;
  for (int64_t i = task->first; i < task->first + rows; i++) {
    const struct row cells = VARIANT & BY_POSITION ? task_part(A, stored_row(A, i), task) : task_slots(A, task);
    for (struct walk at = start_walk(cells); advance(C, &at);) {
      COMBINE_INTO(C_AT(C->values, at.p), at.p, at.p, i, at.p - cells.base);
    }
  }
}

static void intersect_sparse(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  void* indices = task->indices;
  char* values = task->values;
  int64_t count = 0, cursor = 0;
  for (int64_t k = task->first, last = task->last; k < last; k++) {
    const int64_t i = row_number(A, k);
    const struct row a = task_part(A, stored_row(A, k), task);
    struct row b = task_part(B, next_row(B, i, &cursor), task);
    if (is_dense(B) || b.end - b.begin > GALLOP_RATIO * (a.end - a.begin)) {
      for (int64_t p = a.begin; p < a.end; p++) {
        const int64_t j = column_at(A, a, p), q = next_entry(B, &b, j);
        if (q < 0) continue;
        COMBINE_INTO(C_AT(values, count), p, q, i, j);
        set_index(indices, C->wide, count++, j);
      }
    } else {
      for (int64_t p = a.begin, q = b.begin; p < a.end && q < b.end;) {
        const int64_t ja = column_at(A, a, p), jb = column_at(B, b, q);
        if (ja == jb) {
          COMBINE_INTO(C_AT(values, count), p, q, i, ja);
          set_index(indices, C->wide, count++, ja);
        }
        /* Signs, because a compiler would turn comparisons back into an unpredictable branch. */
        p += (int64_t)((uint64_t)(ja - jb - 1) >> 63);
        q += (int64_t)((uint64_t)(jb - ja - 1) >> 63);
      }
    }
    task->ends[k - task->first] = count;
  }
  task->count = count;
}

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  if (C_FORM >= WEFT_BITMAP) {
    intersect_dense(frame, task);
  } else {
    intersect_sparse(frame, task);
  }
}

/* A times the vector B: a dot product for each stored row of A that the mask allows. B, the mask and C are single
 * rows, and C has a cell for each stored row. A slice of a long row leaves its sum in task->values instead. */
#include "../plans.h"
#include "../vocabulary.h"

enum { LANES = 4, LONG_ROW = 32, SLOTS_AHEAD = 256 };

/* Misses on the vector leave the hardware little room to stream the matrix, unless it is asked to. */
INLINE void prefetch_streams(const struct weft_frame* frame, const struct weft_matrix* A, int64_t p) {
  if (!is_dense(A)) __builtin_prefetch(index_address(A->indices, A->wide, p + SLOTS_AHEAD));
  if (READS_A && !A_ISO) __builtin_prefetch(A_AT(A->values, p + SLOTS_AHEAD));
}

INLINE bool row_sum(const struct weft_frame* frame, void* result, int64_t i, struct row a, struct row b) {
  OPERANDS;
  Z_VALUE(sum);
  START_SUM(sum);
  int64_t p = a.begin;
  bool seen = false;
  const bool every_term =
      HAS_NEUTRAL && !C_ISO && !ADD_IS_ANY && A->form != WEFT_BITMAP && B->form == WEFT_FULL && Z_SIZE > 1;
  if (every_term) {
    prefetch_streams(frame, A, p);
    if (a.end - p >= LONG_ROW) {
      /* Several sums hide the latency of an addition. */
      Z_VALUES(lanes, LANES);
      for (int lane = 0; lane < LANES; lane++) START_SUM(Z_AT(lanes, lane));
      for (; p + LANES <= a.end; p += LANES) {
        prefetch_streams(frame, A, p);
        for (int lane = 0; lane < LANES; lane++) {
          const int64_t k = column_at(A, a, p + lane);
          ADD_PRODUCT(Z_AT(lanes, lane), true, p + lane, k, i, k, 0);
        }
      }
      for (int lane = 0; lane < LANES; lane++) ADD(sum, sum, Z_AT(lanes, lane));
    }
    for (; p < a.end; p++) {
      ADD_PRODUCT(sum, true, p, column_at(A, a, p), i, column_at(A, a, p), 0);
    }
    seen = a.begin < a.end;
  } else {
    for (struct walk at = start_walk(a); advance(A, &at);) {
      const int64_t k = column_at(A, a, at.p), q = next_entry(B, &b, k);
      if (q < 0) continue;
      ADD_PRODUCT(sum, seen, at.p, q, i, k, 0);
      seen = true;
      if (IS_FINAL(sum)) break;
    }
  }
  if (seen && !C_ISO) COPY_Z(result, sum);
  return seen;
}

void KERNEL(const struct weft_frame* frame, struct weft_task* shared_task) {
  OPERANDS;
  const struct weft_task task[1] = {*shared_task};
  const struct row b = stored_row(B, 0);
  int64_t count = 0, cursor = 0;
  struct row mask = mask_row(M, 0, &cursor);
  for (int64_t k = task->first; k < task->last; k++) {
    const int64_t i = row_number(A, k);
    Z_VALUE(sum);
    const bool found = mask_allows(M, &mask, i) && row_sum(frame, sum, i, task_part(A, stored_row(A, k), task), b);
    count += found;
    if (task->sliced) {
      if (found && !C_ISO) COPY_Z(task->values, sum);
    } else if (VARIANT & INTO_C) {
      if (found) ADD(Z_AT(C->values, i), Z_AT(C->values, i), sum);
    } else {
      C->bitmap[k] = (int8_t)found;
      if (found && !C_ISO) COPY_Z(Z_AT(C->values, k), sum);
    }
  }
  shared_task->count = count;
}

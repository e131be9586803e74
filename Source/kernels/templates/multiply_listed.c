/* One row of A * B as a list of columns and sums in no order, for a caller that keeps only a few of them. A is sparse.
 * A column's terms are added in the order of A's entries, as multiply_rows.c adds them.
 *
 * Each column has a sum, which is neutral between rows, and a state. The host leaves columns out by marking them
 * EXCLUDED, and puts those back itself. */
#include "../arguments.h"
#include "../prefetch.h"

INLINE bool same_bits(const void* x, const void* y, size_t size) { return __builtin_memcmp(x, y, size) == 0; }

/* Fewer products than columns: each column is listed as it is first met. */
INLINE int64_t list_as_met(const struct weft_frame* frame, const struct weft_task* task, int64_t i, struct row a) {
  OPERANDS;
  const struct listed_task own = *(const struct listed_task*)task->own;
  uint8_t* restrict states = own.states;
  char* restrict sums = own.sums;
  uint32_t* restrict columns = task->indices;
  char* restrict values = task->values;
  const int64_t entries = row_start(A, A->stored_rows);
  int64_t count = 0;
  for (int64_t p = a.begin; p < a.end; p++) {
    prefetch_row(frame, A, B, p, entries);
    const int64_t k = column_at(A, a, p);
    const struct row b = find_row(B, k);
    for (struct walk at = start_walk(b); advance(B, &at);) {
      const int64_t j = column_at(B, b, at.p);
      const uint8_t state = states[j];
      ADD_PRODUCT(Z_AT(sums, j), state & MET, p, at.p, i, k, j);
      states[j] = state | MET;
      columns[count] = (uint32_t)j;
      count += state == 0;
    }
  }
  Z_VALUE(neutral);
  START_SUM(neutral);
  for (int64_t t = 0; t < count; t++) {
    const int64_t j = columns[t];
    COPY_Z(Z_AT(values, t), Z_AT(sums, j));
    if (HAS_NEUTRAL) COPY_Z(Z_AT(sums, j), neutral);
    states[j] = 0;
  }
  return count;
}

/* More products than columns: a last pass over them all finds the sums. One that is no longer neutral has had a term,
 * so a product touches only one array. */
INLINE int64_t list_by_scan(const struct weft_frame* frame, const struct weft_task* task, int64_t i, struct row a) {
  OPERANDS;
  const struct listed_task own = *(const struct listed_task*)task->own;
  uint8_t* restrict states = own.states;
  char* restrict sums = own.sums;
  uint32_t* restrict columns = task->indices;
  char* restrict values = task->values;
  const bool sum_tells = HAS_NEUTRAL && !is_dense(B);
  const int64_t entries = row_start(A, A->stored_rows);
  Z_VALUE(neutral);
  START_SUM(neutral);
  for (int64_t p = a.begin; p < a.end; p++) {
    prefetch_row(frame, A, B, p, entries);
    const int64_t k = column_at(A, a, p);
    const struct row b = find_row(B, k);
    for (struct walk at = start_walk(b); advance(B, &at);) {
      const int64_t j = column_at(B, b, at.p);
      ADD_PRODUCT(Z_AT(sums, j), states[j] & MET, p, at.p, i, k, j);
      if (!sum_tells || __builtin_expect(same_bits(Z_AT(sums, j), neutral, Z_SIZE), 0)) states[j] |= MET;
    }
  }
  int64_t count = 0;
  for (int64_t j = 0; j < B->columns; j++) {
    const int state = states[j] | (sum_tells && !same_bits(Z_AT(sums, j), neutral, Z_SIZE) ? MET : 0);
    columns[count] = (uint32_t)j;
    COPY_Z(Z_AT(values, count), Z_AT(sums, j));
    count += state == MET;
  }
  for (int64_t j = 0; HAS_NEUTRAL && j < B->columns; j++) COPY_Z(Z_AT(sums, j), neutral);
  __builtin_memset(states, 0, B->columns);
  return count;
}

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  const int64_t i = row_number(A, task->first);
  const struct row a = stored_row(A, task->first);
  task->count = task->bound < B->columns ? list_as_met(frame, task, i, a) : list_by_scan(frame, task, i, a);
}

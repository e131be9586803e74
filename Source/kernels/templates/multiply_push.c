/* A * B row by row, straight into a bitmap, for results that will be fairly dense. The mask is dense or absent. */
#include "../arguments.h"
#include "../prefetch.h"

enum { SUMS_AHEAD = 24 };

/* A loop over memcmp is not vectorised. */
INLINE bool same_bits(const void* x, const void* y, size_t size) {
  uint64_t one = 0, other = 0;
  if (size != sizeof one) return __builtin_memcmp(x, y, size) == 0;
  __builtin_memcpy(&one, x, sizeof one);
  __builtin_memcpy(&other, y, sizeof other);
  return one == other;
}

#define IS_NEUTRAL(sum) same_bits(sum, neutral, Z_SIZE)

void KERNEL(const struct weft_frame* frame, struct weft_task* shared_task) {
  OPERANDS;
  const struct weft_task task[1] = {*shared_task};
  const struct push_task to = *(const struct push_task*)task->own;
  const int64_t columns = C->columns, entries = row_start(A, A->stored_rows);
  const int64_t b_entries = row_start(B, B->stored_rows);
  /* A sum that is no longer neutral has had a term, which saves a second cache miss for nearly every product. */
  const bool sum_tells = HAS_NEUTRAL && !C_ISO && Z_SIZE >= 4 && !is_dense(B);
  Z_VALUE(neutral);
  START_SUM(neutral);
  int64_t count = 0, cursor = 0;
  for (int64_t r = task->first; r < task->last; r++) {
    const int64_t i = row_number(A, r), base = (r - task->first) * columns;
    int8_t* restrict present = to.bitmap + base;
    char* restrict sums = (char*)Z_AT(to.sums, C_ISO ? 0 : base);
    const struct row a = task_part(A, stored_row(A, r), task);
    struct row mask = mask_row(M, i, &cursor);
    for (int64_t j = 0; j < columns; j++)
      if (HAS_NEUTRAL && !C_ISO) COPY_Z(Z_AT(sums, j), neutral);
    for (struct walk from = start_walk(a); advance(A, &from);) {
      prefetch_row(frame, A, B, from.p, entries);
      const int64_t k = column_at(A, a, from.p);
      const struct row b = find_row(B, k);
      for (struct walk at = start_walk(b); advance(B, &at);) {
        const int64_t j = column_at(B, b, at.p);
        if (!is_dense(B) && !C_ISO && at.p + SUMS_AHEAD < b_entries) {
          __builtin_prefetch(Z_AT(sums, column_at(B, b, at.p + SUMS_AHEAD)));
        }
        if (!C_ISO && !mask_allows(M, &mask, j)) continue;
        ADD_PRODUCT(Z_AT(sums, j), present[j], from.p, at.p, i, k, j);
        if (!sum_tells || __builtin_expect(IS_NEUTRAL(Z_AT(sums, j)), 0)) present[j] = 1;
      }
    }
    /* An iso C computes no products, so its mask is cheaper asked once for each column than for each of those. */
    for (int64_t j = 0; j < columns; j++) {
      if (C_ISO) present[j] &= (int8_t)mask_allows(M, &mask, j);
      if (sum_tells) present[j] |= !IS_NEUTRAL(Z_AT(sums, j));
      count += present[j];
    }
  }
  shared_task->count = count;
}

/* C<M> = A * B' for a full A and B, under a sparse structural mask, which is also C's pattern. Each dot product is kept
 * as SAMPLE_LANES sums, which are added in pairs, and then the terms left over. A row has at least that many. */
#include "../arguments.h"
#include "../blend.h"

enum { BYTES_AHEAD = 4096, MOST_ENTRIES_AHEAD = 8 };

/* Meanwhile it fetches row `later` of B, at the same pace. */
INLINE void dot(const struct weft_frame* frame, void* result, int64_t i, int64_t j, int64_t later) {
  OPERANDS;
  const int64_t length = A->columns, p = i * length, q = j * length;
  __builtin_prefetch(B_ENTRY(later * length));
  __builtin_prefetch(B_ENTRY(later * length + length - 1));
  Z_VALUES(sums, SAMPLE_LANES);
  ROLLED for (int64_t t = 0; t < SAMPLE_LANES; t++) COMBINE(Z_AT(sums, t), p + t, q + t, i, t, t, j);
  int64_t k = SAMPLE_LANES;
  for (; k + SAMPLE_LANES <= length; k += SAMPLE_LANES) {
    __builtin_prefetch(B_ENTRY(later * length + k));
    ROLLED for (int64_t t = 0; t < SAMPLE_LANES; t++)
        ADD_PRODUCT(Z_AT(sums, t), true, p + k + t, q + k + t, i, k + t, j);
  }
  for (int t = 0; t < SAMPLE_LANES / 2; t++) ADD(Z_AT(sums, t), Z_AT(sums, t + SAMPLE_LANES / 2));
  for (int t = 0; t < SAMPLE_LANES / 4; t++) ADD(Z_AT(sums, t), Z_AT(sums, t + SAMPLE_LANES / 4));
  ADD(sums, Z_AT(sums, 1));
  for (; k < length; k++) ADD_PRODUCT(sums, true, p + k, q + k, i, k, j);
  COPY_Z(result, sums);
}

/* A task is the mask's slots [first, last). */
void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  const struct weft_matrix* mask = &M->matrix;
  const int64_t first = task->first, last = task->last;
  const int64_t ahead = smaller(BYTES_AHEAD / (B->columns * (int64_t)B_SIZE) + 1, MOST_ENTRIES_AHEAD);
  int64_t r = search(mask->offsets, mask->wide, 0, mask->stored_rows, first + 1) - 1;
  for (int64_t t = first; t < last; r++) {
    for (const int64_t end = smaller(row_start(mask, r + 1), last); t < end; t++) {
      const int64_t later = index_at(mask->indices, mask->wide, smaller(t + ahead, last - 1));
      dot(frame, Z_AT(C->values, t), row_number(mask, r), index_at(mask->indices, mask->wide, t), later);
    }
  }
}

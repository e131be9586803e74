/* A (not a bitmap) times a full B. C has a row for each stored row of A, and empty rows are left alone. The sums for
 * VARIANT columns at a time are kept in a local array; a ragged last block overlaps the one before. */
#include "../vocabulary.h"

enum { AHEAD = 12, CACHE_LINE = 64 };

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  const int width = VARIANT;
  const int64_t columns = C->columns, entries = row_start(A, A->stored_rows), low = task->low, high = task->high;
  for (int64_t r = task->first, last = task->last; r < last; r++) {
    const struct row a = stored_row(A, r);
    __attribute__((unused)) const int64_t i = row_number(A, r);
    for (int64_t block = low; a.begin < a.end && block < high; block += width) {
      const int64_t j = smaller(block, columns - width);
      Z_VALUES(sums, width);
      for (int t = 0; t < width; t++) START_SUM(Z_AT(sums, t));
      for (int64_t p = a.begin; p < a.end; p++) {
        if (!is_dense(A) && READS_B && !B_ISO && p + AHEAD < entries) {
          const char* next = (const char*)B_AT(B->values, column_at(A, a, p + AHEAD) * columns + j);
          for (size_t byte = 0; byte <= width * B_SIZE; byte += CACHE_LINE) __builtin_prefetch(next + byte);
        }
        const int64_t k = column_at(A, a, p), q = k * columns + j;
        for (int t = 0; t < width; t++) ADD_PRODUCT(Z_AT(sums, t), p > a.begin, p, q + t, i, k, j + t);
      }
      if (j == block) {
        __builtin_memcpy(Z_AT(C->values, r * columns + j), sums, width * Z_SIZE);
      } else {
        Z_VALUES(spilled, width); /* indexed by a variable, which would keep `sums` out of registers */
        __builtin_memcpy(spilled, sums, width * Z_SIZE);
        __builtin_memcpy(Z_AT(C->values, r * columns + block), Z_AT(spilled, block - j), (columns - block) * Z_SIZE);
      }
    }
  }
}

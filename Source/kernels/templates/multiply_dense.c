/* A (not a bitmap) times a dense B. C has a row for each stored row of A. The sums for a strip of VARIANT columns at a
 * time are kept in a local array; a ragged last strip overlaps the one before.
 *
 * If C is full, then so is B, and empty rows are left alone. Otherwise C's bitmap starts clear, and a dense mask may
 * say which sums are wanted. A strip is then at most 8 wide, so that its cells are the bytes of one word. Under ANY, it
 * ends once each wanted sum has had a term. */
#include "../blend.h"

enum { AHEAD = 12, LONG_ROW = 32, CACHE_LINE = 64 };

INLINE void prefetch_strip(const struct weft_frame* frame, const struct weft_matrix* A, const struct weft_matrix* B,
                           int64_t p, int64_t j) {
  if (is_dense(A) || p + AHEAD >= A->entries) return;
  const int64_t q = index_at(A->indices, A->wide, p + AHEAD) * B->columns + j;
  if (B->form == WEFT_BITMAP) __builtin_prefetch(B->bitmap + q);
  if (!READS_B || B_ISO) return;
  for (size_t byte = 0; byte <= VARIANT * B_SIZE; byte += CACHE_LINE)
    __builtin_prefetch((char*)B_AT(B->values, q) + byte);
}

/* The cells of a strip, with column t in byte t. */
INLINE uint64_t strip_cells(const int8_t* cells, int width) {
  uint64_t word = 0;
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  __builtin_memcpy(&word, cells, width);
#else
  for (int t = 0; t < width; t++) word |= (uint64_t)cells[t] << 8 * t;
#endif
  return word;
}

#define CELL(word, t) ((word) >> 8 * (uint64_t)(t)&1)

/* Adds up the strip that starts at column j, and returns the wanted cells that have had a term. */
INLINE uint64_t sum_strip(const struct weft_frame* frame, void* sums, uint64_t wanted, int64_t i, struct row a,
                          int64_t j) {
  OPERANDS;
  const int width = VARIANT;
  Z_VALUE(neutral);
  START_SUM(neutral);
  for (int t = 0; t < width; t++) START_SUM(Z_AT(sums, t));
  uint64_t seen = B->form == WEFT_FULL ? wanted : 0;
  for (int64_t p = a.begin; p < a.end; p++) {
    prefetch_strip(frame, A, B, p, j);
    const int64_t k = column_at(A, a, p), q = k * B->columns + j;
    if (B->form == WEFT_FULL) {
      for (int t = 0; t < width; t++) ADD_PRODUCT(Z_AT(sums, t), p > a.begin, p, q + t, i, k, j + t);
    } else {
      const uint64_t cells = strip_cells(B->bitmap + q, width) & wanted;
      if (CAN_ADD_NEUTRAL) {
        ROLLED for (int64_t t = 0; t < width; t++)
            ADD_PRODUCT_OR_NEUTRAL(Z_AT(sums, t), p, q + t, CELL(cells, t), neutral);
      } else if (!C_ISO) {
        for (uint64_t left = cells; left; left &= left - 1) {
          const int t = __builtin_ctzll(left) / 8;
          ADD_PRODUCT(Z_AT(sums, t), CELL(seen, t), p, q + t, i, k, j + t);
        }
      }
      seen |= cells;
    }
    if ((C_ISO || ADD_IS_ANY) && seen == wanted) break;
  }
  return seen;
}

/* A's row has one entry, as in an outer product: C's is a scaled copy of a row of B. Returns how many cells it fills.
 */
INLINE int64_t scale_row(const struct weft_frame* frame, int64_t r, int64_t low, int64_t high) {
  OPERANDS;
  const struct row a = stored_row(A, r);
  const int64_t i = row_number(A, r), k = column_at(A, a, a.begin), shift = (r - k) * C->columns;
  const struct row b = slice_row(B, stored_row(B, k), low, high);
  int64_t count = 0;
  if (B->form == WEFT_BITMAP) __builtin_memcpy(C->bitmap + shift + b.begin, B->bitmap + b.begin, high - low);
  if (CAN_BLEND && B->form == WEFT_BITMAP && is_crowded(B)) {
    X_VALUE(x);
    LOAD_A(x, a.begin);
    CELLS_ARE_INDEPENDENT
    for (int64_t q = b.begin; q < b.end; q++) {
      Y_VALUE(y);
      LOAD_B_OR_ZERO(y, q, B->bitmap[q]);
      APPLY(Z_AT(C->values, shift + q), x, y, 0, 0, 0, 0);
      count += B->bitmap[q];
    }
    return count;
  }
  for (struct walk at = start_walk(b); advance(B, &at); count++) {
    COMBINE(Z_AT(C->values, shift + at.p), a.begin, at.p, i, k, k, at.p - b.base);
  }
  return count;
}

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  const int width = VARIANT;
  const int64_t columns = C->columns, low = task->low, high = task->high;
  int64_t count = 0;
  for (int64_t r = task->first, last = task->last; r < last; r++) {
    const struct row a = stored_row(A, r);
    const int64_t i = row_number(A, r);
    if (a.end - a.begin == 1 && high - low >= LONG_ROW && C->form == B->form && M->matrix.form == WEFT_ABSENT) {
      count += scale_row(frame, r, low, high);
      continue;
    }
    for (int64_t block = low; a.begin < a.end && block < high; block += width) {
      const int64_t j = smaller(block, columns - width), overlap = block - j;
      uint64_t wanted = 0;
      for (int t = 0; C->form == WEFT_BITMAP && t < width; t++) {
        const bool allowed = M->matrix.form == WEFT_ABSENT || is_true(M, i * columns + j + t) != M->complement;
        wanted |= (uint64_t)allowed << 8 * t;
      }
      if (C->form == WEFT_BITMAP && !wanted) continue;
      Z_VALUES(sums, width);
      const uint64_t seen = sum_strip(frame, sums, wanted, i, a, j);
      for (int t = 0; C->form == WEFT_BITMAP && t < width; t++) {
        if (t < overlap) continue;
        C->bitmap[r * columns + j + t] = (int8_t)CELL(seen, t);
        count += (int64_t)CELL(seen, t);
      }
      if (C_ISO) continue;
      if (overlap == 0) {
        __builtin_memcpy(Z_AT(C->values, r * columns + j), sums, width * Z_SIZE);
      } else {
        Z_VALUES(spilled, width); /* indexed by a variable, which would keep `sums` out of registers */
        __builtin_memcpy(spilled, sums, width * Z_SIZE);
        __builtin_memcpy(Z_AT(C->values, r * columns + block), Z_AT(spilled, overlap), (width - overlap) * Z_SIZE);
      }
    }
  }
  task->count = count;
}

/* Row-wise multiplication jumps to a row of B for each entry of A. A's indices say where, well in advance. */
#ifndef WEFT_KERNELS_PREFETCH_H
#define WEFT_KERNELS_PREFETCH_H

#include "vocabulary.h"

enum { ROWS_AHEAD = 12 };

/* For slot p of the sparse `list`, which has `entries` entries: B's offsets first, and later the row that they give. */
INLINE void prefetch_row(const struct weft_frame* frame, const struct weft_matrix* list, const struct weft_matrix* B,
                         int64_t p, int64_t entries) {
  if (B->form != WEFT_SPARSE || is_dense(list) || p + 2 * ROWS_AHEAD >= entries) return;
  __builtin_prefetch(index_address(B->offsets, B->wide, index_at(list->indices, list->wide, p + 2 * ROWS_AHEAD)));
  const int64_t q = row_start(B, index_at(list->indices, list->wide, p + ROWS_AHEAD));
  const char* indices = index_address(B->indices, B->wide, q);
  __builtin_prefetch(indices);
  __builtin_prefetch(indices + 48);
  if (!READS_B || B_ISO) return;
  __builtin_prefetch(B_AT(B->values, q));
  __builtin_prefetch((const char*)B_AT(B->values, q) + 64);
}

#endif

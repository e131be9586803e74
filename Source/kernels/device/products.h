/* Walking the products of one row of A * B, and hashing their columns. */
#include "operands.h"

/* before[p] counts the products of A's slots before p. Threads take products, not slots, so they share a row evenly
 * whatever the lengths of B's rows, and neighbours read neighbouring entries of B. */
struct walk {
  uint32_t next, end, stride; /* products */
  uint32_t p, last;           /* slots of A */
  uint32_t k, q, j;           /* the product is A(i, k) * B(k, j), from slots p and q */
};

INLINE struct walk start_walk(struct matrix a, GLOBAL const uint32_t* before, uint32_t i, uint32_t lane,
                              uint32_t lanes) {
  const struct walk at = {before[a.offsets[i]] + lane, before[a.offsets[i + 1]], lanes, a.offsets[i], a.offsets[i + 1]};
  return at;
}

INLINE bool advance(struct walk* at, struct matrix a, struct matrix b, GLOBAL const uint32_t* before) {
  if (at->next >= at->end) return false;
  if (before[at->p + 1] <= at->next) at->p = search(before, at->p + 2, at->last, at->next + 1) - 1;
  at->k = a.indices[at->p];
  at->q = b.offsets[at->k] + (at->next - before[at->p]);
  at->j = b.indices[at->q];
  at->next += at->stride;
  return true;
}

/* Sets `slot` to where column j is in a table of 2^bits keys, which has a free one, and `fresh` if it has just been
 * put there. A macro, because the table may be in either memory. */
#define INSERT(SPACE, slot, fresh, keys, bits, j)                                            \
  for (slot = (j)*0x9e3779b1U >> (32 - (bits));; slot = (slot + 1) & ((1U << (bits)) - 1)) { \
    uint32_t key = PEEK(SPACE, uint32_t, (keys) + slot);                                     \
    if (key == NONE) key = SWAP_32((keys) + slot, NONE, j);                                  \
    fresh = key == NONE;                                                                     \
    if (fresh || key == (j)) break;                                                          \
  }

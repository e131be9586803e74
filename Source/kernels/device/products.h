/* Walking the products of one row of A * B, and hashing their columns. */
#include "operands.h"

/* before[p] counts the products of A's slots before p. Threads take products, not slots, so they share a row evenly
 * whatever the lengths of B's rows, and neighbours read neighbouring entries of B. */
struct walk {
  uint32_t next, end, stride; /* products */
  uint32_t p, last;           /* slots of A */
};

INLINE struct walk start_walk(struct matrix a, GLOBAL const uint32_t* before, uint32_t i, uint32_t lane,
                              uint32_t lanes) {
  const struct walk at = {before[a.offsets[i]] + lane, before[a.offsets[i + 1]], lanes, a.offsets[i], a.offsets[i + 1]};
  return at;
}

/* Finding a product takes a chain of reads, so a thread finds several at once. Each is A(i, k) * B(k, j), from slots p
 * and q. Those from `count` on repeat the last. */
#define BATCH 4
#define FOR_BATCH(n) UNROLLED for (uint32_t n = 0; n < BATCH; n++)
struct batch {
  uint32_t count, p[BATCH], k[BATCH], q[BATCH], j[BATCH];
};

INLINE bool advance(struct walk* at, struct batch* found, struct matrix a, struct matrix b,
                    GLOBAL const uint32_t* before) {
  if (at->next >= at->end) return false;
  uint32_t product = at->next;
  found->count = 0;
  FOR_BATCH(n) {
    if (at->next < at->end) {
      product = at->next;
      at->next += at->stride;
      found->count++;
      if (before[at->p + 1] <= product) at->p = search(before, at->p + 2, at->last, product + 1) - 1;
    }
    found->p[n] = at->p;
    found->q[n] = product - before[at->p];
  }
  FOR_BATCH(n) found->k[n] = a.indices[found->p[n]];
  FOR_BATCH(n) found->q[n] += b.offsets[found->k[n]];
  FOR_BATCH(n) found->j[n] = b.indices[found->q[n]];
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

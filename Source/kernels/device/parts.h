/* Sums that several threads have a part in. No atomics are needed, so any monoid will do, and the order of the terms
 * depends only on the sizes. */
#include "values.h"

struct part {
  uint32_t cell; /* of the result */
  uint32_t seen; /* whether the sum has had a term */
  weft_z sum;
};

INLINE struct part empty_part(uint32_t cell) {
  const struct part empty = {cell};
  return empty;
}

INLINE void add_term(struct part* part, weft_z term) {
  if (part->seen) {
    ADD(&part->sum, &term);
  } else {
    part->sum = term;
  }
  part->seen = 1;
}

INLINE void absorb(struct part* part, struct part other) {
  if (other.seen && other.cell == part->cell) add_term(part, other.sum);
}

/* Writes a cell of a bitmap, and returns 1 if that is an entry. */
INLINE uint32_t store_part(struct matrix c, struct part part) {
  c.bitmap[part.cell] = part.seen;
  if (!C_ISO && part.seen) ((GLOBAL weft_z*)c.values)[part.cell] = part.sum;
  return part.seen;
}

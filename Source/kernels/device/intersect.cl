/* op(A, B) where both have an entry. C has A's slots, and its bitmap, if it has one, says which were matched. */
#include "values.h"

DEVICE_KERNEL void weft_intersect(MATRIX(a), MATRIX(b), MATRIX(c), struct constants given) {
  UNPACK(a);
  UNPACK(b);
  UNPACK(c);
  const struct range rows = tile_rows(a);
  FOR_TILE(p, a.slots) {
    const uint32_t i = row_of(a, rows, p), j = column_of(a, i, p), q = is_present(a, p) ? find(b, i, j) : NONE;
    if (c.bitmap) c.bitmap[p] = q != NONE;
    if (q != NONE) combine_into(c, p, &given, a, b, p, q, i, j);
  }
}

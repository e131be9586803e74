/* op(A, B) where either has an entry. One with no partner is cast, or meets a constant. */
#include "values.h"

INLINE void unite_into(struct matrix c, uint32_t slot, const struct constants* given, struct matrix a, struct matrix b,
                       uint32_t p, uint32_t q, uint32_t i, uint32_t j) {
  if (C_ISO) return;
  if (WEFT_TAKES_CONSTANTS || (p != NONE && q != NONE)) {
    combine_into(c, slot, given, a, b, p, q, i, j);
    return;
  }
  weft_c result;
  if (p != NONE) {
    const weft_a entry = ((GLOBAL const weft_a*)a.values)[p * a.step];
    A_TO_C(&result, &entry);
  } else {
    const weft_b entry = ((GLOBAL const weft_b*)b.values)[q * b.step];
    B_TO_C(&result, &entry);
  }
  C_VALUES(c)[slot] = result;
}

DEVICE_KERNEL void weft_merge_dense(MATRIX(a), MATRIX(b), MATRIX(c), struct constants given) {
  UNPACK(a);
  UNPACK(b);
  UNPACK(c);
  const struct range rows = tile_rows(c);
  FOR_TILE(cell, c.slots) {
    const uint32_t i = row_of(c, rows, cell), j = column_of(c, i, cell), p = find(a, i, j), q = find(b, i, j);
    if (c.bitmap) c.bitmap[cell] = p != NONE || q != NONE;
    if (p != NONE || q != NONE) unite_into(c, cell, &given, a, b, p, q, i, j);
  }
}

/* All three are compressed. alone[q] counts the entries before B's slot q that A lacks, so each entry finds its slot in
 * C by one search, and long rows are shared out like any others. */
DEVICE_KERNEL void weft_merge(MATRIX(a), MATRIX(b), MATRIX(c), struct constants given, GLOBAL const uint32_t* alone) {
  UNPACK(a);
  UNPACK(b);
  UNPACK(c);
  FOR_TILE(i, c.rows + 1) c.offsets[i] = a.offsets[i] + alone[b.offsets[i]];
  struct range rows = tile_rows(a);
  FOR_TILE(p, a.slots) {
    const uint32_t i = row_of(a, rows, p), j = a.indices[p], q = place_of(b, i, j), slot = p + alone[q];
    c.indices[slot] = j;
    unite_into(c, slot, &given, a, b, p, q < b.offsets[i + 1] && b.indices[q] == j ? q : NONE, i, j);
  }
  rows = tile_rows(b);
  FOR_TILE(q, b.slots) {
    if (alone[q + 1] == alone[q]) continue;
    const uint32_t i = row_of(b, rows, q), j = b.indices[q], slot = place_of(a, i, j) + alone[q];
    c.indices[slot] = j;
    unite_into(c, slot, &given, a, b, NONE, q, i, j);
  }
}

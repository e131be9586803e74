/* op(A, scalar) for each entry: apply in all its forms, casts, and select's verdicts. */
#include "values.h"

DEVICE_KERNEL void weft_map(MATRIX(a), MATRIX(c), struct constants given) {
  UNPACK(a);
  UNPACK(c);
  struct range rows = {0, 0};
  if (WEFT_POSITIONAL) rows = tile_rows(a);
  FOR_TILE(p, a.slots) {
    if (!is_present(a, p)) continue;
    const uint32_t i = WEFT_POSITIONAL ? row_of(a, rows, p) : 0, j = WEFT_POSITIONAL ? column_of(a, i, p) : 0;
    combine_into(c, p, &given, a, a, p, NONE, i, j);
  }
}

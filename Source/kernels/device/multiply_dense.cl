/* A compressed matrix A times a dense matrix B, into the bitmap C. A's merge path (see multiply_pull.cl) is cut into
 * equal pieces, and a thread takes one piece for one column. So neighbours read one entry of A, and along a row of B.
 */
#include "carries.h"

/* B(k, j) is in slot k * down + j * across. */
DEVICE_KERNEL void weft_dense(MATRIX(a), MATRIX(b), MATRIX(c), struct constants given, uint32_t down, uint32_t across,
                              uint32_t piece_steps, uint32_t pieces, GLOBAL const uint32_t* starts,
                              GLOBAL struct part* carries, GLOBAL uint32_t* entries) {
  UNPACK(a);
  UNPACK(b);
  UNPACK(c);
  const uint32_t piece = GLOBAL_ID / c.columns, j = GLOBAL_ID % c.columns;
  uint32_t found = 0;
  if (piece < pieces) {
    const uint32_t last_row = starts[piece + 1];
    const uint32_t last_slot = least((piece + 1) * piece_steps, a.rows + a.slots) - last_row;
    uint32_t p = piece * piece_steps - starts[piece];
    for (uint32_t i = starts[piece]; i <= last_row; i++) {
      struct part mine = empty_part(i * c.columns + j);
      for (const uint32_t end = i < last_row ? a.offsets[i + 1] : last_slot; p < end; p++) {
        const uint32_t k = a.indices[p], q = k * down + j * across;
        if (is_present(b, q)) add_term(&mine, combine(&given, a, b, p, q, i, k, k, j));
      }
      if (i < last_row) {
        found += store_part(c, mine);
      } else {
        carries[j * pieces + piece] = mine;
      }
    }
  }
  add_to_counter(entries, found);
}

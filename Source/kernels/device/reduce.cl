/* Each group sums a share of A's entries into a part of cell 0. The operator is the identity on the monoid's type. */
#include "carries.h"

DEVICE_KERNEL void weft_reduce(MATRIX(a), struct constants given, uint32_t threads, GLOBAL struct part* carries) {
  SCAN_ROOM;
  UNPACK(a);
  struct part mine = empty_part(0);
  for (uint32_t p = GLOBAL_ID; p < a.slots; p += threads) {
    if (is_present(a, p)) add_term(&mine, combine(&given, a, a, p, 0, 0, 0, 0, 0));
  }
  scan_parts(&mine, room, totals);
  if (THREAD == GROUP - 1) carries[GROUP_ID] = mine;
}

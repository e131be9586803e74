/* Adding up the parts of cells across a group, and then across groups. A cell's parts are neighbours. */
#include "parts.h"

#define SCAN_ROOM SHARED struct part room[GROUP], totals[GROUP / 32]

/* Adds to each thread's part those of the earlier threads for the same cell, and returns the previous thread's. */
INLINE struct part scan_parts(struct part* mine, LOCAL struct part* room, LOCAL struct part* totals) {
  for (uint32_t distance = 1; distance < 32; distance *= 2) {
    struct part other = *mine;
    READ_LANE(other, (LANE - distance) % 32, room);
    if (LANE >= distance) absorb(mine, other);
  }
  if (LANE == 31) totals[WARP] = *mine;
  BARRIER();
  struct part earlier = empty_part(NONE);
  for (uint32_t warp = 0; warp < WARP; warp++) {
    struct part next = totals[warp];
    absorb(&next, earlier);
    earlier = next;
  }
  absorb(mine, earlier);
  struct part previous = *mine;
  READ_LANE(previous, (LANE - 1) % 32, room);
  if (LANE == 0) previous = earlier;
  return previous;
}

/* Adds the parts that an earlier launch left to their cells of C. A cell whose parts go on into the next group is left
 * in `carries`, for another round. */
DEVICE_KERNEL void weft_carry(MATRIX(c), GLOBAL const struct part* parts, uint32_t count, GLOBAL struct part* carries,
                              GLOBAL uint32_t* entries) {
  SCAN_ROOM;
  UNPACK(c);
  struct part mine = empty_part(NONE);
  if (GLOBAL_ID < count) mine = parts[GLOBAL_ID];
  scan_parts(&mine, room, totals);
  uint32_t gained = 0;
  if (mine.seen && (GLOBAL_ID + 1 == count || parts[GLOBAL_ID + 1].cell != mine.cell)) {
    gained = !c.bitmap[mine.cell];
    if (!C_ISO && !gained) add_term(&mine, ((GLOBAL weft_z*)c.values)[mine.cell]);
    store_part(c, mine);
    mine.seen = 0;
  }
  if (THREAD == GROUP - 1) carries[GROUP_ID] = mine;
  add_to_counter(entries, gained);
}

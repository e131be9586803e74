/* A * B' at the entries of a mask, all compressed. C has the mask's slots, and a bitmap of zeros.
 *
 * The entries come in bins of about equal work. A team of lanes reads along the shorter of the two rows, searches the
 * longer, and then adds up its parts. */
#include "parts.h"

/* This bin is `count` slots of the mask, from list[first]. `lanes` is a power of two, up to 32. */
DEVICE_KERNEL void weft_dot(MATRIX(a), MATRIX(b), MATRIX(c), struct constants given, GLOBAL const uint32_t* mask_rows,
                            GLOBAL const uint32_t* list, uint32_t first, uint32_t count, uint32_t lanes) {
  SHARED struct part room[GROUP];
  UNPACK(a);
  UNPACK(b);
  UNPACK(c);
  const uint32_t item = GROUP_ID * (GROUP / lanes) + THREAD / lanes, lane = THREAD % lanes;
  struct part mine = empty_part(item < count ? list[first + item] : NONE);
  if (item < count) {
    const uint32_t i = mask_rows[mine.cell], j = c.indices[mine.cell];
    const struct range x = {a.offsets[i], a.offsets[i + 1]}, y = {b.offsets[j], b.offsets[j + 1]};
    const bool reads_a = x.last - x.first <= y.last - y.first;
    GLOBAL const uint32_t* shorter = reads_a ? a.indices : b.indices;
    GLOBAL const uint32_t* longer = reads_a ? b.indices : a.indices;
    const uint32_t read_end = reads_a ? x.last : y.last, search_end = reads_a ? y.last : x.last;
    uint32_t t = reads_a ? y.first : x.first;
    for (uint32_t s = (reads_a ? x.first : y.first) + lane; s < read_end; s += lanes) {
      const uint32_t k = shorter[s];
      t = search(longer, t, search_end, k);
      if (t == search_end) break;
      if (longer[t] != k) continue;
      add_term(&mine, combine(&given, a, b, reads_a ? s : t, reads_a ? t : s, i, k, k, j));
      if (C_ISO || ADD_IS_ANY) break;
    }
  }
  for (uint32_t distance = lanes / 2; distance > 0; distance /= 2) {
    struct part other = mine;
    READ_LANE(other, LANE ^ distance, room);
    absorb(&mine, other);
  }
  if (lane == 0 && mine.seen) store_part(c, mine);
}

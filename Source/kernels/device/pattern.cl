/* Counting, masking and moving entries, for values of any type. */
#include "operands.h"

/* Sums stop at the largest number, so that the host can see an overflow. */
INLINE uint32_t capped_sum(uint32_t a, uint32_t b) { return a + b < a ? NONE : a + b; }

INLINE void move_value(GLOBAL char* to, uint32_t slot, GLOBAL const char* from, uint32_t p, uint32_t size) {
  to += (uint64_t)slot * size;
  from += (uint64_t)p * size;
  if (size % 4 == 0) {
    for (uint32_t k = 0; k < size / 4; k++) ((GLOBAL uint32_t*)to)[k] = ((GLOBAL const uint32_t*)from)[k];
  } else {
    for (uint32_t k = 0; k < size; k++) to[k] = from[k];
  }
}

/* Sets sums[0..count] to the total of what precedes each in its tile, and totals[g] to that of tile g. The terms are
 * the flags, or without those what `sums` held. */
DEVICE_KERNEL void weft_scan(GLOBAL const int8_t* flags, GLOBAL uint32_t* sums, uint32_t count,
                             GLOBAL uint32_t* totals) {
  SHARED uint32_t items[TILE], room[GROUP], warps[GROUP / 32];
  for (uint32_t k = THREAD, p = GROUP_ID * TILE + THREAD; k < TILE; k += GROUP, p += GROUP) {
    items[k] = p >= count ? 0 : flags ? (uint32_t)flags[p] : sums[p];
  }
  BARRIER();
  uint32_t sum = 0;
  for (uint32_t k = 0; k < WEFT_TILE_ITEMS; k++) sum = capped_sum(sum, items[THREAD * WEFT_TILE_ITEMS + k]);
  for (uint32_t distance = 1; distance < 32; distance *= 2) {
    uint32_t other = sum;
    READ_LANE(other, (LANE - distance) % 32, room);
    if (LANE >= distance) sum = capped_sum(sum, other);
  }
  if (LANE == 31) warps[WARP] = sum;
  READ_LANE(sum, (LANE - 1) % 32, room);
  BARRIER();
  if (LANE == 0) sum = 0;
  for (uint32_t warp = 0; warp < WARP; warp++) sum = capped_sum(sum, warps[warp]);
  for (uint32_t k = THREAD * WEFT_TILE_ITEMS; k < (THREAD + 1) * WEFT_TILE_ITEMS; k++) {
    const uint32_t item = items[k];
    items[k] = sum;
    sum = capped_sum(sum, item);
  }
  if (THREAD == GROUP - 1) totals[GROUP_ID] = sum;
  BARRIER();
  FOR_TILE(p, count + 1) sums[p] = items[p - GROUP_ID * TILE];
}

/* The rest of a scan, once the tiles' totals have had theirs. */
DEVICE_KERNEL void weft_finish_scan(GLOBAL uint32_t* sums, uint32_t count, GLOBAL const uint32_t* totals) {
  FOR_TILE(p, count + 1) sums[p] = capped_sum(sums[p], totals[GROUP_ID]);
}

DEVICE_KERNEL void weft_count(GLOBAL const int8_t* flags, uint32_t count, GLOBAL uint32_t* total) {
  uint32_t found = 0;
  FOR_TILE(p, count) found += flags[p];
  add_to_counter(total, found);
}

/* Flags the entries of A that the mask M allows. Its values have `size` bytes, or 0 if it is structural. If they are
 * floating-point numbers of `real` bytes, their signs do not count. */
DEVICE_KERNEL void weft_allow(MATRIX(a), MATRIX(m), uint32_t size, uint32_t real, uint32_t complement,
                              GLOBAL int8_t* flags) {
  UNPACK(a);
  UNPACK(m);
  const struct range rows = tile_rows(a);
  FOR_TILE(p, a.slots) {
    const uint32_t i = row_of(a, rows, p), q = find(m, i, column_of(a, i, p));
    uint32_t bits = q != NONE && size == 0;
    for (uint32_t k = 0; q != NONE && k < size; k++) {
      bits |= m.values[(uint64_t)q * m.step * size + k] & (real && k % real == real - 1 ? 0x7f : 0xff);
    }
    flags[p] = is_present(a, p) && (bits != 0) != (complement != 0);
  }
}

/* Compresses A into C. slots[p] counts the entries kept before slot p; without it, all are kept. */
DEVICE_KERNEL void weft_compress(MATRIX(a), MATRIX(c), GLOBAL const uint32_t* slots, uint32_t size) {
  UNPACK(a);
  UNPACK(c);
  FOR_TILE(i, a.rows + 1) {
    const uint32_t p = a.offsets ? a.offsets[i] : i * a.columns;
    c.offsets[i] = slots ? slots[p] : p;
  }
  FOR_TILE(p, a.slots) {
    const uint32_t slot = slots ? slots[p] : p;
    if (slots && slots[p + 1] == slot) continue;
    c.indices[slot] = a.offsets ? a.indices[p] : p % a.columns;
    move_value(c.values, slot, a.values, p, size);
  }
}

/* Spreads one compressed row into C, which has a bitmap of zeros. */
DEVICE_KERNEL void weft_spread(MATRIX(a), MATRIX(c), uint32_t size) {
  UNPACK(a);
  UNPACK(c);
  FOR_TILE(p, a.slots) {
    c.bitmap[a.indices[p]] = 1;
    move_value(c.values, a.indices[p], a.values, p, size);
  }
}

/* to[p] = from[sources[p]], or without sources from[0]. */
DEVICE_KERNEL void weft_gather(GLOBAL char* to, GLOBAL const char* from, GLOBAL const uint32_t* sources, uint32_t count,
                               uint32_t size) {
  FOR_TILE(p, count) move_value(to, p, from, sources ? sources[p] : 0, size);
}

/* The offsets of all rows, from those of the `stored` ones in a hyperlist. */
DEVICE_KERNEL void weft_expand(GLOBAL uint32_t* all, uint32_t rows, GLOBAL const uint32_t* offsets,
                               GLOBAL const uint32_t* hyper, uint32_t stored) {
  FOR_TILE(i, rows + 1) all[i] = offsets[search(hyper, 0, stored, i)];
}

/* A compressed matrix A times a dense vector B, into the bitmap C, by merge path (Merrill and Garland, 2016).
 *
 * The path is A's entries in order, with one more step at the end of each row. Every group takes the same number of
 * steps, and so does every thread, however the entries are spread among rows. A group forms its products with
 * coalesced reads, and its threads then add them up from the group's memory. */
#include "carries.h"

#define PATH (GROUP * WEFT_PATH_ITEMS)

/* starts[g] counts the rows that end before group g's steps. `allowed` is null, or has a byte for each row. */
DEVICE_KERNEL void weft_pull(MATRIX(a), MATRIX(b), MATRIX(c), struct constants given, GLOBAL const int8_t* allowed,
                             GLOBAL const uint32_t* starts, GLOBAL struct part* carries, GLOBAL uint32_t* entries) {
  SHARED weft_z terms[PATH];
  SHARED int8_t has_term[PATH];
  SHARED uint16_t ends[PATH]; /* the step at which each row ends */
  SCAN_ROOM;
  UNPACK(a);
  UNPACK(b);
  UNPACK(c);
  const uint32_t first_row = starts[GROUP_ID], ended = starts[GROUP_ID + 1] - first_row;
  const uint32_t first_slot = GROUP_ID * PATH - first_row, steps = least(PATH, a.rows + a.slots - GROUP_ID * PATH);
  const struct range rows = {first_row, least(first_row + ended, a.rows - 1)};

  const uint32_t count = steps - ended;
  const bool wants_all = !allowed && !b.bitmap && !WEFT_POSITIONAL;
  if (wants_all && count > 0 && !C_ISO) {
    /* With no branch between them, a thread's reads are all under way at once. Spare ones repeat the last entry. */
    uint32_t columns[WEFT_PATH_ITEMS];
    weft_z products[WEFT_PATH_ITEMS];
#define SLOT(item) (first_slot + least((item)*GROUP + THREAD, count - 1))
    UNROLLED for (uint32_t item = 0; item < WEFT_PATH_ITEMS; item++) columns[item] = a.indices[SLOT(item)];
    UNROLLED for (uint32_t item = 0; item < WEFT_PATH_ITEMS; item++) {
      products[item] = combine(&given, a, b, SLOT(item), columns[item], 0, 0, 0, 0);
    }
    UNROLLED for (uint32_t item = 0; item < WEFT_PATH_ITEMS; item++) terms[item * GROUP + THREAD] = products[item];
  } else if (!wants_all) {
    for (uint32_t e = THREAD; e < count; e += GROUP) {
      const uint32_t p = first_slot + e, i = allowed || WEFT_POSITIONAL ? row_of(a, rows, p) : 0;
      const bool is_allowed = !allowed || allowed[i];
      const uint32_t k = is_allowed ? a.indices[p] : 0;
      const bool wanted = is_allowed && is_present(b, k);
      has_term[e] = wanted;
      if (!C_ISO && wanted) terms[e] = combine(&given, a, b, p, k, i, k, k, 0);
    }
  }
  for (uint32_t r = THREAD; r < ended; r += GROUP) ends[r] = a.offsets[first_row + r + 1] - first_slot + r;
  BARRIER();

  const uint32_t first_step = THREAD * WEFT_PATH_ITEMS;
  uint32_t r = 0;
  for (uint32_t high = ended; r < high;) {
    const uint32_t middle = (r + high) / 2;
    if (ends[middle] < first_step) {
      r = middle + 1;
    } else {
      high = middle;
    }
  }
  /* The first row that ends here may have begun in earlier threads, so it waits for their parts. */
  struct part mine = empty_part(first_row + r), waiting = empty_part(NONE);
  uint32_t found = 0;
  uint32_t next_end = r < ended ? ends[r] : NONE;
  UNROLLED for (uint32_t item = 0; item < WEFT_PATH_ITEMS; item++) {
    const uint32_t at = first_step + item;
    if (at == next_end) {
      if (waiting.cell == NONE) {
        waiting = mine;
      } else {
        found += store_part(c, mine);
      }
      mine = empty_part(first_row + ++r);
      next_end = r < ended ? ends[r] : NONE;
    } else if (at < steps && (wants_all || has_term[at - r])) {
      add_term(&mine, C_ISO ? mine.sum : terms[at - r]);
    }
  }
  absorb(&waiting, scan_parts(&mine, room, totals));
  if (waiting.cell != NONE) found += store_part(c, waiting);
  if (THREAD == GROUP - 1) carries[GROUP_ID] = mine;
  add_to_counter(entries, found);
}

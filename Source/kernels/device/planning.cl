/* What products need besides their values: transposing, and measuring and binning the work. */
#include "operands.h"

/* Counts A's entries in each column. Given the offsets of its transpose T, it also puts them there, in any order
 * within a row, with the slot that each came from. */
DEVICE_KERNEL void weft_by_column(MATRIX(a), MATRIX(t), GLOBAL uint32_t* counts, GLOBAL uint32_t* sources) {
  UNPACK(a);
  UNPACK(t);
  const struct range rows = tile_rows(a);
  FOR_TILE(p, a.slots) {
    const uint32_t j = a.indices[p], place = ADD_32(counts + j, 1U);
    if (!sources) continue;
    t.indices[t.offsets[j] + place] = row_of(a, rows, p);
    sources[t.offsets[j] + place] = p;
  }
}

/* One pass of a merge sort within each row of more than `skipped` entries: sorted runs of `run` indices are merged,
 * `fan` at a time. An index finds its place by counting the smaller ones in each run. Sources may be null. */
DEVICE_KERNEL void weft_sort(MATRIX(a), GLOBAL const uint32_t* sources, GLOBAL uint32_t* to_indices,
                             GLOBAL uint32_t* to_sources, uint32_t run, uint32_t fan, uint32_t skipped) {
  UNPACK(a);
  const struct range rows = tile_rows(a);
  FOR_TILE(p, a.slots) {
    const uint32_t i = row_of(a, rows, p), begin = a.offsets[i], end = a.offsets[i + 1];
    if (end - begin <= skipped) continue;
    const uint32_t j = a.indices[p];
    uint32_t slot = p;
    if (end - begin > run) {
      slot = begin + (p - begin) / run / fan * fan * run;
      for (uint32_t k = 0, low = slot; k < fan && low < end; k++, low += run) {
        slot += search(a.indices, low, least(low + run, end), j) - low;
      }
    }
    to_indices[slot] = j;
    if (sources) to_sources[slot] = sources[p];
  }
}

/* Cuts A's merge path (see multiply_pull.cl) every `steps` steps: starts[k] counts the rows that end before cut k. */
DEVICE_KERNEL void weft_cut_path(MATRIX(a), uint32_t steps, uint32_t pieces, GLOBAL uint32_t* starts) {
  UNPACK(a);
  if (GLOBAL_ID > pieces) return;
  uint32_t low = 0;
  for (uint32_t high = a.rows; low < high;) {
    const uint32_t middle = (low + high) / 2;
    if (a.offsets[middle + 1] + middle < GLOBAL_ID * steps) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  starts[GLOBAL_ID] = low;
}

/* The products that each entry of A takes part in. */
DEVICE_KERNEL void weft_count_products(MATRIX(a), MATRIX(b), GLOBAL uint32_t* counts) {
  UNPACK(a);
  UNPACK(b);
  FOR_TILE(p, a.slots) counts[p] = b.offsets[a.indices[p] + 1] - b.offsets[a.indices[p]];
}

/* Parts the rows of a product C between the groups' tables and long_rows.cl. A row is long if it has over `longest`
 * columns, or over `heaviest` products for each, since a table's threads go by its size. One that is not gets its columns
 * in `sizes`, and one that is gets its products in `long_work`. Before C has offsets, a row's columns are only bounded,
 * so every row may yet prove long. `most` is raised to the products of any row that is or may be. */
DEVICE_KERNEL void weft_part_rows(MATRIX(a), MATRIX(c), GLOBAL const uint32_t* before, uint32_t longest,
                                  uint32_t heaviest, GLOBAL uint32_t* sizes, GLOBAL uint32_t* long_work,
                                  GLOBAL uint32_t* most) {
  UNPACK(a);
  UNPACK(c);
  const uint32_t in_smallest_table = 24;
  FOR_TILE(i, a.rows) {
    const uint32_t products = before[a.offsets[i + 1]] - before[a.offsets[i]];
    const uint32_t size = c.offsets ? c.offsets[i + 1] - c.offsets[i] : least(least(products, c.columns), longest);
    const bool is_long = size > longest || products / (size < in_smallest_table ? in_smallest_table : size) > heaviest;
    sizes[i] = is_long ? 0 : size;
    long_work[i] = is_long || !c.offsets ? products : 0;
    if (is_long || products > longest) MAX_32(most, products);
  }
}

/* For each entry of the mask M, its row, and the length of the shorter of the two rows that meet there. */
DEVICE_KERNEL void weft_dot_work(MATRIX(a), MATRIX(b), MATRIX(m), GLOBAL uint32_t* mask_rows, GLOBAL uint32_t* work) {
  UNPACK(a);
  UNPACK(b);
  UNPACK(m);
  const struct range rows = tile_rows(m);
  FOR_TILE(p, m.slots) {
    const uint32_t i = mask_rows[p] = row_of(m, rows, p), j = m.indices[p];
    work[p] = least(a.offsets[i + 1] - a.offsets[i], b.offsets[j + 1] - b.offsets[j]);
  }
}

/* An item with any work goes to the first bin b, from `lowest`, for which that is at most three quarters of 2^b. Each
 * bin's counter goes up by its items. With a list, the counters start where their bins do, and the items are listed. */
DEVICE_KERNEL void weft_bin(GLOBAL const uint32_t* work, uint32_t count, uint32_t lowest, GLOBAL uint32_t* counters,
                            GLOBAL uint32_t* list) {
  SHARED uint32_t places[WEFT_BINS];
  if (THREAD < WEFT_BINS) places[THREAD] = 0;
  BARRIER();
  const uint32_t amount = GLOBAL_ID < count ? work[GLOBAL_ID] : 0;
  /* Not a loop: PoCL 3.1 takes a counter that starts alike in all threads to end alike too. */
  const uint32_t bin = 32 - LEADING_ZEROS((amount + (amount + 2) / 3 - 1) | ((1U << lowest) - 1));
  const uint32_t place = amount > 0 ? ADD_32(places + bin, 1U) : 0;
  BARRIER();
  if (THREAD < WEFT_BINS && places[THREAD] > 0) places[THREAD] = ADD_32(counters + THREAD, places[THREAD]);
  BARRIER();
  if (list && amount > 0) list[places[bin] + place] = GLOBAL_ID;
}

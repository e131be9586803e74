/* The columns of the rows of A * B that one group cannot take. Each kernel takes the rows from list[first], and has
 * a share of scratch memory for each. It adds their lengths to `lengths`, and if C has indices also lists them there. */
#include "products.h"

/* A row has `groups` groups and a table of 2^bits free keys. Its columns are listed in any order. */
DEVICE_KERNEL void weft_hash_columns(MATRIX(a), MATRIX(b), MATRIX(c), GLOBAL const uint32_t* before,
                                     GLOBAL const uint32_t* list, uint32_t first, uint32_t groups, uint32_t bits,
                                     GLOBAL uint32_t* tables, GLOBAL uint32_t* lengths) {
  UNPACK(a);
  UNPACK(b);
  UNPACK(c);
  const uint32_t item = GROUP_ID / groups, i = list[first + item];
  GLOBAL uint32_t* keys = tables + ((uint64_t)item << bits);
  struct walk at = start_walk(a, before, i, GROUP_ID % groups * GROUP + THREAD, groups * GROUP);
  for (struct batch found; advance(&at, &found, a, b, before);) {
    FOR_BATCH(n) {
      uint32_t slot;
      bool fresh;
      INSERT(GLOBAL, slot, fresh, keys, bits, found.j[n]);
      if (!fresh) continue;
      const uint32_t place = ADD_32(lengths + i, 1U);
      if (c.indices) c.indices[c.offsets[i] + place] = found.j[n];
    }
  }
}

/* A row has `groups` groups, and `words` words of clear bits, in which its columns are marked. */
DEVICE_KERNEL void weft_mark_columns(MATRIX(a), MATRIX(b), GLOBAL const uint32_t* before, GLOBAL const uint32_t* list,
                                     uint32_t first, uint32_t groups, uint32_t words, GLOBAL uint32_t* marks) {
  UNPACK(a);
  UNPACK(b);
  const uint32_t item = GROUP_ID / groups;
  struct walk at = start_walk(a, before, list[first + item], GROUP_ID % groups * GROUP + THREAD, groups * GROUP);
  for (struct batch found; advance(&at, &found, a, b, before);) {
    FOR_BATCH(n) {
      /* A row may have few columns, and atomics on one word take turns. */
      GLOBAL uint32_t* word = marks + item * words + found.j[n] / 32;
      const uint32_t bit = 1U << found.j[n] % 32;
      if (!(PEEK(GLOBAL, uint32_t, word) & bit)) OR_32(word, bit);
    }
  }
}

/* One group reads a row's marks, and each thread a run of them. So the columns are listed in order. */
DEVICE_KERNEL void weft_read_marks(MATRIX(c), GLOBAL const uint32_t* list, uint32_t first, uint32_t words,
                                   GLOBAL const uint32_t* marks, GLOBAL uint32_t* lengths) {
  SHARED uint32_t counts[GROUP];
  UNPACK(c);
  const uint32_t i = list[first + GROUP_ID], run = (words + GROUP - 1) / GROUP;
  const uint32_t begin = least(THREAD * run, words), end = least(begin + run, words);
  GLOBAL const uint32_t* own = marks + GROUP_ID * words;
  uint32_t count = 0, place = 0;
  for (uint32_t w = begin; w < end; w++) count += COUNT_BITS(own[w]);
  counts[THREAD] = count;
  BARRIER();
  for (uint32_t other = 0; other < THREAD; other++) place += counts[other];
  if (THREAD == GROUP - 1) lengths[i] += place + count;
  if (c.indices) {
    GLOBAL uint32_t* to = c.indices + c.offsets[i] + place;
    for (uint32_t w = begin; w < end; w++) {
      for (uint32_t word = own[w]; word; word &= word - 1) *to++ = w * 32 + 31 - LEADING_ZEROS(word & -word);
    }
  }
}

/* A * B by rows, all compressed, with a hash table for each row (after Nagasaka, Nukada and Matsuoka, 2017).
 *
 * Rows come in bins, by the size of table that they need. A group's memory is cut into tables of that size, and its
 * threads into as many teams. A first pass counts each row's columns; a second adds up the products, sorts the table
 * and writes it out. For a row that is too long for that, planning.cl lists the columns. */
#include "products.h"
#include "values.h"

/* A value that fits in a word is added by compare and swap. For any other, each column belongs to one thread. */
#if WEFT_Z_BYTES == 8 && HAS_SWAP_64
typedef uint64_t word;
#define SWAP_WORD SWAP_64
#define SHARES_COLUMNS 1
#else
typedef uint32_t word;
#define SWAP_WORD SWAP_32
#define SHARES_COLUMNS (WEFT_Z_BYTES == 1 || WEFT_Z_BYTES == 2 || WEFT_Z_BYTES == 4)
#endif

/* The word with `term` added to the value that starts at bit `shift`. Devices are little-endian. */
INLINE word with_term(word old, uint32_t shift, weft_z term) {
  union {
    word bits;
    weft_z sum;
  } value;
  value.bits = old >> shift;
  weft_z sum = value.sum;
  ADD(&sum, &term);
  value.sum = sum;
  return old ^ ((value.bits ^ (old >> shift)) << shift);
}

#if SHARES_COLUMNS
#define PER_WORD (sizeof(word) / sizeof(weft_z))
#define ADD_AT(SPACE, sums, slot, term)                                                              \
  do {                                                                                               \
    SPACE word* address = (SPACE word*)(sums) + (slot) / PER_WORD;                                   \
    const uint32_t shift = (slot) % PER_WORD * 8 * sizeof(weft_z);                                   \
    for (word old = PEEK(SPACE, word, address);;) {                                                  \
      const word expected = old;                                                                     \
      if ((old = SWAP_WORD(address, expected, with_term(expected, shift, term))) == expected) break; \
    }                                                                                                \
  } while (0)
#else
#define ADD_AT(SPACE, sums, slot, term)         \
  do {                                          \
    weft_z sum = ((SPACE weft_z*)(sums))[slot]; \
    ADD(&sum, &term);                     \
    ((SPACE weft_z*)(sums))[slot] = sum;        \
  } while (0)
#endif

#define FOR_MY_PRODUCTS(at, i, lane, lanes)                                                                      \
  for (struct walk at = SHARES_COLUMNS ? start_walk(a, before, i, lane, lanes) : start_walk(a, before, i, 0, 1); \
       advance(&at, a, b, before);)                                                                              \
    if (SHARES_COLUMNS || at.j % (lanes) == (lane))

/* This bin is `count` rows, from list[first], with tables of 2^bits slots.
 *
 * With `lengths` it only counts. A row that fills more than three quarters of its table has overflowed: it gets no
 * length, and keeps its `work`, which is cleared for the others. */
DEVICE_KERNEL void weft_rows(MATRIX(a), MATRIX(b), MATRIX(c), struct constants given, GLOBAL const uint32_t* before,
                             GLOBAL const uint32_t* list, uint32_t first, uint32_t count, uint32_t bits,
                             GLOBAL uint32_t* lengths, GLOBAL uint32_t* work) {
  SHARED uint32_t keys[WEFT_TABLE], filled[GROUP];
  SHARED uint64_t sum_words[C_ISO ? 2 : WEFT_TABLE * sizeof(weft_z) / 8];
  LOCAL weft_z* sums = (LOCAL weft_z*)sum_words;
  UNPACK(a);
  UNPACK(b);
  UNPACK(c);
  const uint32_t size = 1U << bits, limit = size / 4 * 3, teams = WEFT_TABLE >> bits, lanes = GROUP / teams;
  const uint32_t team = THREAD / lanes, lane = THREAD % lanes, item = GROUP_ID * teams + team, base = team * size;
  const uint32_t i = item < count ? list[first + item] : NONE;

  weft_z start;
  LOAD_CONSTANT(start, given.x);
  for (uint32_t slot = THREAD; slot < WEFT_TABLE; slot += GROUP) {
    keys[slot] = NONE;
    if (!C_ISO) sums[slot] = start;
  }
  filled[THREAD] = 0;
  BARRIER();

  if (i != NONE) {
    FOR_MY_PRODUCTS(at, i, lane, lanes) {
      /* Each lane may add one more column after the limit, and there is room for those. */
      if (C_ISO && PEEK(LOCAL, uint32_t, filled + team) > limit) break;
      uint32_t slot;
      bool fresh;
      INSERT(LOCAL, slot, fresh, keys + base, bits, at.j);
      if (C_ISO && fresh) ADD_32(filled + team, 1U);
      if (C_ISO) continue;
      const weft_z term = combine(&given, a, b, at.p, at.q, i, at.k, at.k, at.j);
      ADD_AT(LOCAL, sums, base + slot, term);
    }
  }
  BARRIER();

  /* A bitonic sort of every table at once, which puts the free slots last. */
  uint32_t run = 2, gap = 1;
  do {
    for (uint32_t pair = THREAD; pair < (lengths ? 0 : WEFT_TABLE / 2); pair += GROUP) {
      const uint32_t low = 2 * pair - (pair & (gap - 1)), high = low + gap, x = keys[low], y = keys[high];
      if (x == y || (x < y) == ((low & run & (size - 1)) == 0)) continue;
      keys[low] = y;
      keys[high] = x;
      if (C_ISO) continue;
      const weft_z moved = sums[low];
      sums[low] = sums[high];
      sums[high] = moved;
    }
    gap = gap > 1 ? gap / 2 : (run *= 2) / 2;
    BARRIER();
  } while (!lengths && run <= size);

  if (i != NONE && !lengths) {
    for (uint32_t slot = lane, p = c.offsets[i] + lane; p < c.offsets[i + 1]; slot += lanes, p += lanes) {
      c.indices[p] = keys[base + slot];
      if (!C_ISO) ((GLOBAL weft_z*)c.values)[p] = sums[base + slot];
    }
  } else if (i != NONE && lane == 0 && filled[team] <= limit) {
    lengths[i] = filled[team];
    work[i] = 0;
  }
}

#if !C_ISO
/* Adds the products of the rows from list[first] into C, which has its columns and the start of each sum. A row has
 * `groups` groups. */
DEVICE_KERNEL void weft_long_rows(MATRIX(a), MATRIX(b), MATRIX(c), struct constants given,
                                  GLOBAL const uint32_t* before, GLOBAL const uint32_t* list, uint32_t first,
                                  uint32_t groups) {
  UNPACK(a);
  UNPACK(b);
  UNPACK(c);
  if (!SHARES_COLUMNS && GROUP_ID % groups > 0) return; /* each thread reads the whole row, so more would not help */
  const uint32_t i = list[first + GROUP_ID / groups], lane = GROUP_ID % groups * GROUP + THREAD;
  const uint32_t lanes = SHARES_COLUMNS ? groups * GROUP : GROUP;
  FOR_MY_PRODUCTS(at, i, lane, lanes) {
    const weft_z term = combine(&given, a, b, at.p, at.q, i, at.k, at.k, at.j);
    const uint32_t slot = place_of(c, i, at.j);
    ADD_AT(GLOBAL, c.values, slot, term);
  }
}
#endif

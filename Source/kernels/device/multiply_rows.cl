/* A * B by rows, all compressed, with a hash table for each row (after Nagasaka, Nukada and Matsuoka, 2017).
 *
 * Rows come in bins, by the size of table that they need. A group's memory is cut into tables of that size, and its
 * threads into as many teams. A first pass counts each row's columns; a second adds up the products, and writes
 * each sum to the place that its column's rank gives. For a row that is too long for that, or has too many
 * products for one team, long_rows.cl lists the columns. */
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

#ifdef WEFT_ATOMIC_SUM /* the type in which the device itself can add, and many threads need not try again */
#define ADD_AT(SPACE, sums, slot, term) atomicAdd((WEFT_ATOMIC_SUM*)(sums) + (slot), (WEFT_ATOMIC_SUM)(term))
#elif SHARES_COLUMNS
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

#define IS_MINE(j, lane, lanes) (SHARES_COLUMNS || (j) % (lanes) == (lane))

INLINE struct walk my_walk(struct matrix a, GLOBAL const uint32_t* before, uint32_t i, uint32_t lane, uint32_t lanes) {
  return SHARES_COLUMNS ? start_walk(a, before, i, lane, lanes) : start_walk(a, before, i, 0, 1);
}

#define TERM(found, n, i) combine(&given, a, b, found.p[n], found.q[n], i, found.k[n], found.k[n], found.j[n])

/* The threads that share one table, and its row of the result, which is NONE past the end of the bin. */
struct team {
  uint32_t number, lane, lanes, base, row;
};

/* The bin is `count` rows, from list[first], with tables of 2^bits slots. */
INLINE struct team my_team(GLOBAL const uint32_t* list, uint32_t first, uint32_t count, uint32_t bits) {
  const uint32_t teams = WEFT_TABLE >> bits, lanes = GROUP / teams, number = THREAD / lanes;
  const uint32_t item = GROUP_ID * teams + number;
  const struct team team = {number, THREAD % lanes, lanes, number << bits, item < count ? list[first + item] : NONE};
  return team;
}

#if C_ISO
/* A row that fills more than three quarters of its table has overflowed: it gets no length, and keeps its `work`,
 * which is cleared for the others. */
LARGE_KERNEL void weft_row_lengths(MATRIX(a), MATRIX(b), GLOBAL const uint32_t* before, GLOBAL const uint32_t* list,
                                   uint32_t first, uint32_t count, uint32_t bits, GLOBAL uint32_t* lengths,
                                    GLOBAL uint32_t* work) {
  SHARED uint32_t keys[WEFT_TABLE], filled[GROUP];
  UNPACK(a);
  UNPACK(b);
  const struct team my = my_team(list, first, count, bits);
  const uint32_t limit = 3U << (bits - 2);
  for (uint32_t slot = THREAD; slot < WEFT_TABLE; slot += GROUP) keys[slot] = NONE;
  filled[THREAD] = 0;
  BARRIER();
  if (my.row != NONE) {
    struct walk at = start_walk(a, before, my.row, my.lane, my.lanes);
    struct batch found;
    for (bool overflowed = false; !overflowed && advance(&at, &found, a, b, before);) {
      FOR_BATCH(n) {
        /* Each lane may add one more column after the limit, and there is room for those. */
        overflowed = PEEK(LOCAL, uint32_t, filled + my.number) > limit;
        if (overflowed || n >= found.count) continue;
        uint32_t slot;
        bool fresh;
        INSERT(LOCAL, slot, fresh, keys + my.base, bits, found.j[n]);
        if (fresh) ADD_32(filled + my.number, 1U);
      }
    }
  }
  BARRIER();
  if (my.row != NONE && my.lane == 0 && filled[my.number] <= limit) {
    lengths[my.row] = filled[my.number];
    work[my.row] = 0;
  }
}
#endif

/* A table's columns are ranked by a counting sort: they fall into buckets of equal width, and each then counts the
 * smaller ones in its bucket. Every lane looks after so many slots, and so many buckets. */
#define OWN_SLOTS (WEFT_TABLE / GROUP)
#define OWN_BUCKETS (OWN_SLOTS < 4 ? 1 : OWN_SLOTS / 4)
/* Teams start at different slots, since those of one warp would otherwise all use the same banks of memory. */
#define OWN_SLOT(n) (my.base + my.lane + ((n) + my.number) % OWN_SLOTS * my.lanes)
#define FOR_OWN_COLUMNS(n) UNROLLED for (uint32_t n = 0; n < OWN_SLOTS; n++) if (columns[n] != NONE)

LARGE_KERNEL void weft_rows(MATRIX(a), MATRIX(b), MATRIX(c), struct constants given, GLOBAL const uint32_t* before,
                            GLOBAL const uint32_t* list, uint32_t first, uint32_t count, uint32_t bits) {
  SHARED uint32_t keys[WEFT_TABLE], buckets[GROUP * OWN_BUCKETS], of_lanes[GROUP], lowest[GROUP], highest[GROUP];
  SHARED uint64_t sum_words[C_ISO ? 2 : WEFT_TABLE * sizeof(weft_z) / 8];
  LOCAL weft_z* sums = (LOCAL weft_z*)sum_words;
  UNPACK(a);
  UNPACK(b);
  UNPACK(c);
  const struct team my = my_team(list, first, count, bits);

  weft_z start;
  LOAD_CONSTANT(start, given.x);
  for (uint32_t slot = THREAD; slot < WEFT_TABLE; slot += GROUP) {
    keys[slot] = NONE;
    if (!C_ISO) sums[slot] = start;
  }
  for (uint32_t bucket = THREAD; bucket < GROUP * OWN_BUCKETS; bucket += GROUP) buckets[bucket] = 0;
  lowest[THREAD] = NONE;
  highest[THREAD] = 0;
  BARRIER();

  if (my.row != NONE) {
    uint32_t low = NONE, high = 0;
    struct batch found;
    for (struct walk at = my_walk(a, before, my.row, my.lane, my.lanes); advance(&at, &found, a, b, before);) {
      weft_z terms[BATCH];
      FOR_BATCH(n) terms[n] = !C_ISO && IS_MINE(found.j[n], my.lane, my.lanes) ? TERM(found, n, my.row) : start;
      FOR_BATCH(n) {
        const uint32_t j = found.j[n];
        if (n >= found.count || !IS_MINE(j, my.lane, my.lanes)) continue;
        uint32_t slot;
        bool fresh;
        INSERT(LOCAL, slot, fresh, keys + my.base, bits, j);
        if (!C_ISO) ADD_AT(LOCAL, sums, my.base + slot, terms[n]);
        low = least(low, j);
        high = j > high ? j : high;
      }
    }
    MIN_32(lowest + my.number, low);
    MAX_32(highest + my.number, high);
  }
  BARRIER();

  const uint32_t leader = THREAD - my.lane, low = lowest[my.number];
  const uint32_t shift = 32 - LEADING_ZEROS((highest[my.number] - low) / (my.lanes * OWN_BUCKETS));
  LOCAL uint32_t* ends = buckets + leader * OWN_BUCKETS;
  uint32_t columns[OWN_SLOTS];
  UNROLLED for (uint32_t n = 0; n < OWN_SLOTS; n++) columns[n] = keys[OWN_SLOT(n)];
  FOR_OWN_COLUMNS(n) ADD_32(ends + ((columns[n] - low) >> shift), 1U);
  BARRIER();

  LOCAL uint32_t* own_buckets = buckets + THREAD * OWN_BUCKETS;
  uint32_t total = 0;
  for (uint32_t n = 0; n < OWN_BUCKETS; n++) total += own_buckets[n];
  of_lanes[THREAD] = total;
  BARRIER();
  total = 0;
  for (uint32_t other = leader; other < THREAD; other++) total += of_lanes[other];
  for (uint32_t n = 0; n < OWN_BUCKETS; n++) {
    const uint32_t size = own_buckets[n];
    own_buckets[n] = total;
    total += size;
  }
  BARRIER();

  /* The table's keys become a list by bucket, and each bucket's start moves on to its end. */
  LOCAL uint32_t* listed = keys + my.base;
  FOR_OWN_COLUMNS(n) listed[ADD_32(ends + ((columns[n] - low) >> shift), 1U)] = columns[n];
  BARRIER();

  const uint32_t row_start = my.row == NONE ? 0 : c.offsets[my.row];
  FOR_OWN_COLUMNS(n) {
    const uint32_t bucket = (columns[n] - low) >> shift, begin = bucket ? ends[bucket - 1] : 0, end = ends[bucket];
    uint32_t p = row_start + begin;
    for (uint32_t other = begin; other < end; other++) p += listed[other] < columns[n];
    c.indices[p] = columns[n];
    if (!C_ISO) ((GLOBAL weft_z*)c.values)[p] = sums[OWN_SLOT(n)];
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
  struct batch found;
  for (struct walk at = my_walk(a, before, i, lane, lanes); advance(&at, &found, a, b, before);) {
    FOR_BATCH(n) {
      if (n >= found.count || !IS_MINE(found.j[n], lane, lanes)) continue;
      const weft_z term = TERM(found, n, i);
      const uint32_t slot = place_of(c, i, found.j[n]);
      ADD_AT(GLOBAL, c.values, slot, term);
    }
  }
}
#endif

/* Matrices and values on a device. A matrix is compressed by row with 32-bit indices, or is dense. Its form is tested
 * at run time, alike in every thread, so a kernel depends only on types and operators. The host keeps every count
 * far enough below 2^31 for a sum of two, and a tile more, to fit in 32 bits. */
#include "group.h"

#define NONE 0xffffffffU

struct shape {
  uint32_t rows, columns, slots;
  uint32_t step; /* between values: 0 if the matrix is iso, else 1 */
};

struct matrix {
  GLOBAL uint32_t* offsets; /* null if it is dense */
  GLOBAL uint32_t* indices;
  GLOBAL int8_t* bitmap; /* null if every slot has an entry */
  GLOBAL char* values;
  uint32_t rows, columns, slots, step;
};

/* A kernel's parameters for one matrix, and the struct made of them. OpenCL cannot pass pointers within a struct. */
#define MATRIX(m)                                                                                                 \
  GLOBAL uint32_t *m##_offsets, GLOBAL uint32_t *m##_indices, GLOBAL int8_t *m##_bitmap, GLOBAL char *m##_values, \
      struct shape m##_shape
#define UNPACK(m)                                                                          \
  const struct matrix m = {m##_offsets,    m##_indices,       m##_bitmap,      m##_values, \
                           m##_shape.rows, m##_shape.columns, m##_shape.slots, m##_shape.step}

/* The first place in [low, high) of an ascending array whose item is at least `key`, or else `high`. */
INLINE uint32_t search(GLOBAL const uint32_t* items, uint32_t low, uint32_t high, uint32_t key) {
  while (low < high) {
    const uint32_t middle = (low + high) / 2;
    if (items[middle] < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

struct range {
  uint32_t first, last;
};

/* Which of the rows from first to last holds slot p. */
INLINE uint32_t row_of(struct matrix m, struct range rows, uint32_t p) {
  if (!m.offsets) return m.rows == 1 ? 0 : p / m.columns;
  return search(m.offsets, rows.first + 1, rows.last + 1, p + 1) - 1;
}

/* The rows that this group's tile of slots lies in, which keeps the search for each slot short. */
INLINE struct range tile_rows(struct matrix m) {
  struct range rows = {0, m.rows - 1};
  if (GROUP_ID * TILE >= m.slots) return rows;
  rows.first = row_of(m, rows, GROUP_ID * TILE);
  rows.last = row_of(m, rows, least(m.slots, (GROUP_ID + 1) * TILE) - 1);
  return rows;
}

INLINE uint32_t column_of(struct matrix m, uint32_t i, uint32_t p) {
  return m.offsets ? m.indices[p] : p - i * m.columns;
}

INLINE bool is_present(struct matrix m, uint32_t p) { return !m.bitmap || m.bitmap[p]; }

/* In a compressed matrix, the slot that (i, j) has or would have. */
INLINE uint32_t place_of(struct matrix m, uint32_t i, uint32_t j) {
  return search(m.indices, m.offsets[i], m.offsets[i + 1], j);
}

/* The slot of the entry at (i, j), or NONE. */
INLINE uint32_t find(struct matrix m, uint32_t i, uint32_t j) {
  if (!m.offsets) return is_present(m, i * m.columns + j) ? i * m.columns + j : NONE;
  const uint32_t p = place_of(m, i, j);
  return p < m.offsets[i + 1] && m.indices[p] == j ? p : NONE;
}

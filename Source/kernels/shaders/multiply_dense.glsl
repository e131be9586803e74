/* A compressed matrix A times a dense matrix or vector B, into the bitmap C, by merge path (see
 * device/multiply_pull.cl). A thread takes an equal piece of the path for one column, however long the rows are. */
#include "shader_sums.glsl"

ARRAY(9, uint, a_offsets);
ARRAY(10, uint, a_indices);
ARRAY(11, uint, mask_bitmap); /* with C's cells */

#define PIECE_STEPS OWN(1)
/* This launch's stretch of the path, and how many rows end before each end of that. */
#define FIRST_STEP OWN(2)
#define LAST_STEP OWN(3)
#define FIRST_ROW OWN(4)
#define LAST_ROW OWN(5)
/* Where the windows start. */
#define ROW_BASE OWN(6)
#define SLOT_BASE OWN(7)
#define CELL_BASE OWN(8)
/* B(k, j) is in slot k * DOWN + j * ACROSS. */
#define COLUMNS OWN(9)
#define DOWN OWN(10)
#define ACROSS OWN(11)
#define HAS_MASK (OWN(12) != 0u)
#define IS_COMPLEMENTED (OWN(13) != 0u)

uint end_of_row(uint i) { return a_offsets[i + 1u - ROW_BASE]; }

uint rows_before(uint at) {
  uint low = FIRST_ROW;
  for (uint high = LAST_ROW; low < high;) {
    const uint middle = (low + high) / 2u;
    if (end_of_row(middle) + middle < at) {
      low = middle + 1u;
    } else {
      high = middle;
    }
  }
  return low;
}

bool is_allowed(uint cell) { return !HAS_MASK || (BYTE(mask_bitmap, cell) != 0u) != IS_COMPLEMENTED; }

part first_part() {
  const uint pieces = THREADS / COLUMNS, j = THREAD / pieces;
  const uint first = FIRST_STEP + THREAD % pieces * PIECE_STEPS, last = min(first + PIECE_STEPS, LAST_STEP);
  uint i = rows_before(first);
  part own = empty_part(i * COLUMNS + j - CELL_BASE);
  for (uint at = first; at < last; at++) {
    const uint p = at - i;
    if (p == end_of_row(i)) {
      add_to_cell(own);
      own = empty_part(own.cell + COLUMNS);
      i++;
    } else if (is_allowed(own.cell)) {
      const uint k = a_indices[p - SLOT_BASE], q = k * DOWN + j * ACROSS;
      if (b_has(q)) add_term(own, apply(x_at(p - SLOT_BASE), y_at(q), i, k, k, j));
    }
  }
  return own;
}

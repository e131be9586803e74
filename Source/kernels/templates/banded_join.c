/* The reduced system of a partitioned solve, for the separators [task->first, task->last). Each unknown in a partition
 * is a known value plus multiples of the separators on either side. Putting that into a separator's own rows leaves
 * equations among separators only. task->count is set if the spikes or the probe show that this is not safe. */
#include "../solve/field.h"

/* A dominant matrix's spikes are at most 1. The second difference, which is only just dominant, passes both. */
enum { LARGEST_SPIKE = 2, LARGEST_PROBE = 128 };

#define SEPARATOR (LOWER > UPPER ? LOWER : UPPER)
#define SIDES (FIRST_SPIKE + LOWER + UPPER)
#define REDUCED_LOWER (LOWER ? 2 * LOWER - 1 : 0)
#define REDUCED_UPPER (UPPER ? 2 * UPPER - 1 : 0)
#define REDUCED_TERMS (REDUCED_LOWER + REDUCED_UPPER + 1)

INLINE bool is_bounded(const struct weft_frame* frame, const void* tip) {
  bool bounded = magnitude(frame, Z_AT(tip, PROBE_SIDE)) <= LARGEST_PROBE;
  for (int side = FIRST_SPIKE; side < SIDES; side++) bounded &= magnitude(frame, Z_AT(tip, side)) <= LARGEST_SPIKE;
  return bounded;
}

/* Adds entry * (one unknown of a partition) to a reduced row, whose item `below` is for the first unknown under that
 * partition. The items before it are for the unknowns above. */
INLINE void add_unknown(const struct weft_frame* frame, void* row, int below, const void* entry, const void* tip) {
  subtract_product(frame, Z_AT(row, REDUCED_TERMS), entry, Z_AT(tip, OWN_SIDE));
  for (int j = 0; j < LOWER + UPPER; j++) {
    add_product(frame, Z_AT(row, below - LOWER + j), entry, Z_AT(tip, FIRST_SPIKE + j));
  }
}

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  const struct join_arguments* given = frame->arguments;
  const struct strided_rows b = given->diagonals[LOWER + UPPER + 1];
  for (int64_t q = task->first * SEPARATOR; q < task->last * SEPARATOR; q++) {
    const int64_t above = q / SEPARATOR, place = q % SEPARATOR, i = (above + 1) * given->period - SEPARATOR + place;
    const int own = REDUCED_LOWER - (int)place; /* the item for this separator's first unknown */
    void* row = Z_AT(given->reduced, q * (REDUCED_TERMS + 1));
    for (int k = 0; k < REDUCED_TERMS; k++) COPY_Z(Z_AT(row, k), frame->field->zero);
    COPY_Z(Z_AT(row, REDUCED_TERMS), b.start + i * b.pitch);

    weft_real norm = 0;
    for (int k = 0; k <= LOWER + UPPER; k++) {
      const void* entry = given->diagonals[k].start + (i - larger(LOWER - k, 0)) * given->diagonals[k].pitch;
      const int column = (int)place - LOWER + k;
      norm = most(norm, magnitude(frame, entry));
      if (column >= 0 && column < SEPARATOR) {
        add_product(frame, Z_AT(row, own + column), entry, frame->field->one);
        continue;
      }
      const int64_t next_tips = (above + 1) * (LOWER + UPPER);
      const void* tip = Z_AT(given->tips, (next_tips + (column < 0 ? column : column - SEPARATOR)) * SIDES);
      task->count |= !is_bounded(frame, tip);
      add_unknown(frame, row, own + (column < 0 ? 0 : SEPARATOR), entry, tip);
    }
    given->floors[q] = frame->field->share * norm;
  }
}

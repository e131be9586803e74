/* Sums that several threads have a part in. A shader's first launch leaves a part from each thread, with a cell's parts
 * side by side. Each later launch adds up runs of those, until none is left. A cell has one writer in each launch, so
 * any monoid will do. C's bitmap starts clear. */
#include "shader_values.glsl"

#define FAN 32u /* the parts that a thread adds up; offload/shaders.cpp has it too */
#define IS_FIRST_LAUNCH (OWN(0) == 0u)
#define PARTS OWN(0)

struct part {
  uint cell; /* in C's window */
  uint seen; /* whether the sum has had a term */
  weft_z sum;
};

ARRAY(7, part, parts);
ARRAY(8, part, carries);

part empty_part(uint cell) { return part(cell, 0u, weft_z(0)); }

void add_term(inout part to, weft_z y) {
  const weft_z x = to.sum;
  precise weft_z sum = weft_z(MONOID);
  to.sum = to.seen != 0u ? sum : y;
  to.seen = 1u;
}

void add_to_cell(part own) {
  if (own.seen == 0u) return;
  const uint bit = 1u << SHIFT(own.cell);
  if ((atomicOr(c_bitmap[own.cell / 4u], bit) & bit) != 0u) {
    add_term(own, c_at(own.cell));
  } else {
    atomicAdd(entries[0], 1u);
  }
  set_c(own.cell, own.sum);
}

/* A run that goes on into the next thread's parts is left for another launch. */
void add_up_parts() {
  part own = empty_part(NONE);
  for (uint n = THREAD * FAN; n < min((THREAD + 1u) * FAN, PARTS); n++) {
    own.cell = parts[n].cell;
    if (parts[n].seen != 0u) add_term(own, parts[n].sum);
    if (n + 1u < PARTS && parts[n + 1u].cell == own.cell) continue;
    add_to_cell(own);
    own.seen = 0u;
  }
  carries[THREAD] = own;
}

part first_part();

void main() {
  if (THREAD >= THREADS) return;
  if (IS_FIRST_LAUNCH) {
    carries[THREAD] = first_part();
  } else {
    add_up_parts();
  }
}

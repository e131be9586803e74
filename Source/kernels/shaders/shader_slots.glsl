/* For shaders in which A, B and C have the same slots, and each thread takes one. */
#include "shader_values.glsl"

#define FIRST_SLOT OWN(0) /* of the window */
#define COLUMNS OWN(1)
#define X_CONSTANT X_OF_BITS(uvec2(OWN(2), OWN(3)))
#define Y_CONSTANT Y_OF_BITS(uvec2(OWN(4), OWN(5)))

/* The place is right only in a dense matrix. */
void set_to_result(weft_x x, weft_y y) {
  const uint i = (FIRST_SLOT + THREAD) / COLUMNS, j = (FIRST_SLOT + THREAD) % COLUMNS;
  const weft_z z = apply(x, y, i, j, i, j);
  set_c(THREAD, Z_TO_C(z));
}

/* C's bitmap starts clear. */
void count_entry() {
  if (!C_HAS_BITMAP) return;
  atomicOr(c_bitmap[THREAD / 4u], 1u << SHIFT(THREAD));
  atomicAdd(entries[0], 1u);
}

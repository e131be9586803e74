/* Passing values through the macro header's casts and operators, which kernels/vocabulary.h lists. Those take pointers
 * to a thread's own variables, so each value is first copied into one. */
#include "operands.h"

/* What the operator meets in place of an entry, and an index-binary operator's theta. A product has in x what its sums
 * start from. */
struct constants {
  uint64_t x[WEFT_LARGEST_TYPE / 8], y[WEFT_LARGEST_TYPE / 8], theta[WEFT_LARGEST_TYPE / 8];
};

struct weft_frame {
  struct {
    const void* theta;
  } op;
};

#define C_VALUES(m) ((GLOBAL weft_c*)(m).values)

#define LOAD_CONSTANT(variable, words) \
  for (uint32_t byte = 0; byte < sizeof(variable); byte++) ((char*)&(variable))[byte] = ((const char*)(words))[byte]

/* op(slot p of A, slot q of B), which lie at (ix, jx) and (iy, jy). In place of NONE it takes the constant. */
INLINE weft_z combine(const struct constants* given, struct matrix a, struct matrix b, uint32_t p, uint32_t q,
                      int64_t ix, int64_t jx, int64_t iy, int64_t jy) {
  const struct weft_frame frame[1] = {{{given->theta}}};
  /* The one way to zero a value of any type in both dialects. */
  const struct {
    int first;
    weft_x x;
    weft_y y;
    weft_z z;
  } zero = {0};
  weft_x x = zero.x;
  weft_y y = zero.y;
  weft_z z = zero.z;
  if (READS_A && WEFT_TAKES_CONSTANTS && p == NONE) {
    LOAD_CONSTANT(x, given->x);
  } else if (READS_A) {
    const weft_a entry = ((GLOBAL const weft_a*)a.values)[p * a.step];
    A_TO_X(&x, &entry);
  }
  if (READS_B && WEFT_TAKES_CONSTANTS && q == NONE) {
    LOAD_CONSTANT(y, given->y);
  } else if (READS_B) {
    const weft_b entry = ((GLOBAL const weft_b*)b.values)[q * b.step];
    B_TO_Y(&y, &entry);
  }
  APPLY(&z, &x, &y, ix, jx, iy, jy);
  return z;
}

/* The same for two entries at (i, j), cast and stored in a slot of C. */
INLINE void combine_into(struct matrix c, uint32_t slot, const struct constants* given, struct matrix a,
                         struct matrix b, uint32_t p, uint32_t q, uint32_t i, uint32_t j) {
  if (C_ISO) return;
  const weft_z z = combine(given, a, b, p, q, i, j, i, j);
  weft_c result;
  Z_TO_C(&result, &z);
  C_VALUES(c)[slot] = result;
}

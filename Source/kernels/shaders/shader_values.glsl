/* What all shaders have: the arrays of A, B and C, and the operator. The macro header has defined
 *
 *   weft_a, weft_b, weft_c     the matrices' types, each with its weft_a_is_bool or the like
 *   weft_x, weft_y, weft_z     what A and B are cast to, and the operator's result
 *   weft_first, weft_second    weft_x and weft_y, in the order that the operator takes them; INPUTS is that order
 *   A_TO_X and other casts; X_OF_BITS, Y_OF_BITS; OPERATOR and MONOID, from shader_operators.glsl
 *   C_ISO, READS_A, READS_B, TAKES_CONSTANTS, WEFT_GROUP
 *
 * A launch sees only a window of a long array, and indexes it from the window's start. Some drivers silently end a
 * thread's loops after 65,535 turns in all, so no thread's work may grow with the input. */
#include "shader_operators.glsl"

layout(local_size_x = WEFT_GROUP) in;
layout(location = 0) uniform uint numbers[24];

#define THREAD gl_GlobalInvocationID.x
#define NONE 0xffffffffu
#define ARRAY(number, type, name) layout(std430, binding = number) buffer name##_block { type name[]; }

ARRAY(0, weft_a, a_values);
ARRAY(1, uint, a_bitmap);
ARRAY(2, weft_b, b_values);
ARRAY(3, uint, b_bitmap);
ARRAY(4, weft_c, c_values);
ARRAY(5, uint, c_bitmap);
ARRAY(6, uint, entries); /* one counter, of C's */

/* Every launch starts with these. A step is 0 for an iso matrix, and otherwise 1. */
#define THREADS numbers[0]
#define A_STEP numbers[1]
#define A_HAS_BITMAP (numbers[2] != 0u)
#define B_STEP numbers[3]
#define B_HAS_BITMAP (numbers[4] != 0u)
/* numbers[5] is C's step, for which there is C_ISO. */
#define C_HAS_BITMAP (numbers[6] != 0u)
#define OWN(k) numbers[7 + k]

/* GLSL has no bytes, so threads that write neighbouring ones share a word. */
#define SHIFT(k) ((k) % 4u * 8u)
#define BYTE(words, k) (words[(k) / 4u] >> SHIFT(k) & 0xffu)
#define SET_BYTE(words, k, value) (atomicAnd(words[(k) / 4u], ~(0xffu << SHIFT(k))), atomicOr(words[(k) / 4u], (value) << SHIFT(k)))

bool a_has(uint p) { return !A_HAS_BITMAP || BYTE(a_bitmap, p) != 0u; }
bool b_has(uint q) { return !B_HAS_BITMAP || BYTE(b_bitmap, q) != 0u; }

#if weft_a_is_bool
weft_a a_at(uint p) { return BYTE(a_values, p * A_STEP); }
#else
weft_a a_at(uint p) { return a_values[p * A_STEP]; }
#endif

#if weft_b_is_bool
weft_b b_at(uint q) { return BYTE(b_values, q * B_STEP); }
#else
weft_b b_at(uint q) { return b_values[q * B_STEP]; }
#endif

#if C_ISO
weft_c c_at(uint slot) { return weft_c(0); }
void set_c(uint slot, weft_c value) {}
#elif weft_c_is_bool
weft_c c_at(uint slot) { return BYTE(c_values, slot); }
void set_c(uint slot, weft_c value) { SET_BYTE(c_values, slot, value); }
#else
weft_c c_at(uint slot) { return c_values[slot]; }
void set_c(uint slot, weft_c value) { c_values[slot] = value; }
#endif

/* `precise` forbids fusing and reordering, and keeps the tests for NaN. */
weft_z operate(weft_first x, uint ix, uint jx, weft_second y, uint iy, uint jy) {
  precise weft_z z = weft_z(OPERATOR);
  return z;
}

weft_z apply(weft_x x, weft_y y, uint ix, uint jx, uint iy, uint jy) { return operate(INPUTS); }

weft_x x_at(uint p) {
  const weft_a entry = READS_A != 0 ? a_at(p) : weft_a(0);
  return A_TO_X(entry);
}

weft_y y_at(uint q) {
  const weft_b entry = READS_B != 0 ? b_at(q) : weft_b(0);
  return B_TO_Y(entry);
}

/* The sum of A's entries, in C's one cell. The operator is the identity on the monoid's type. */
#include "shader_sums.glsl"

#define SLOTS OWN(1)

part first_part() {
  part own = empty_part(0u);
  for (uint p = THREAD; p < SLOTS; p += THREADS) {
    if (a_has(p)) add_term(own, x_at(p));
  }
  return own;
}

/* op(A, scalar) for each entry. C has A's pattern. */
#include "shader_slots.glsl"

void main() {
  if (THREAD < THREADS && a_has(THREAD)) set_to_result(x_at(THREAD), Y_CONSTANT);
}

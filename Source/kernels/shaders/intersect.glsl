/* op(A, B) where both dense matrices have an entry. */
#include "shader_slots.glsl"

void main() {
  if (THREAD >= THREADS || !a_has(THREAD) || !b_has(THREAD)) return;
  set_to_result(x_at(THREAD), y_at(THREAD));
  count_entry();
}

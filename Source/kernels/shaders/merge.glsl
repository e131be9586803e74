/* op(A, B) where either dense matrix has an entry. One with no partner is cast, or meets a constant. */
#include "shader_slots.glsl"

void main() {
  if (THREAD >= THREADS) return;
  const bool in_a = a_has(THREAD), in_b = b_has(THREAD);
  if (!in_a && !in_b) return;
  if (TAKES_CONSTANTS != 0 || (in_a && in_b)) {
    set_to_result(in_a ? x_at(THREAD) : X_CONSTANT, in_b ? y_at(THREAD) : Y_CONSTANT);
  } else if (in_a) {
    const weft_a entry = a_at(THREAD);
    set_c(THREAD, A_TO_C(entry));
  } else {
    const weft_b entry = b_at(THREAD);
    set_c(THREAD, B_TO_C(entry));
  }
  count_entry();
}

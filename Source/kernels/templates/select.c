/* Finds the entries for which op(A(i, j), i, j, scalar) is true. B is the scalar and C's type is bool.
 * For a dense A it fills C's bitmap. Otherwise it appends their columns, and lists their slots in scratch[0]. */
#include "../vocabulary.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  Y_VALUE(y);
  LOAD_B(y, 0);
  void* indices = task->indices;
  int64_t* slots = task->scratch[0];
  int64_t count = 0;
  for (int64_t k = task->first, last = task->last; k < last; k++) {
    const struct row row = task_part(A, stored_row(A, k), task);
    __attribute__((unused)) const int64_t i = row_number(A, k);
    for (int64_t p = row.begin; p < row.end; p++) {
      const int64_t j = column_at(A, row, p);
      bool keep = false;
      if (is_present(A, p)) {
        X_VALUE(x);
        Z_VALUE(z);
        LOAD_A(x, p);
        APPLY(z, x, y, i, j, i, j);
        Z_TO_C(C_AT(&keep, 0), z);
      }
      if (is_dense(A)) {
        C->bitmap[p] = (int8_t)keep;
      } else {
        set_index(indices, C->wide, count, j);
        slots[count] = p;
      }
      count += keep;
    }
    if (!is_dense(A)) task->ends[k - task->first] = count;
  }
  task->count = count;
}

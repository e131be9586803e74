/* The union of two sparse matrices that have the same stored rows: eWiseAdd, eWiseUnion and accumulation. */
#include "../unmatched.h"

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  void* indices = task->indices;
  char* values = task->values;
  int64_t count = 0;
  for (int64_t k = task->first, last = task->last; k < last; k++) {
    const struct row a = task_part(A, stored_row(A, k), task), b = task_part(B, stored_row(B, k), task);
    const int64_t i = row_number(A, k);
    int64_t p = a.begin, q = b.begin;
    for (; p < a.end && q < b.end; count++) {
      const int64_t ja = column_at(A, a, p), jb = column_at(B, b, q), j = smaller(ja, jb);
      const bool from_b = jb < ja;
      set_index(indices, C->wide, count, j);
      if (!C_ISO && ja == jb) {
        COMBINE_INTO(C_AT(values, count), p, q, i, j);
      } else if (VARIANT & WITH_FILL) {
        if (from_b) only_b(frame, B, C_AT(values, count), q, i, j);
        if (!from_b) only_a(frame, A, C_AT(values, count), p, i, j);
      } else if (!C_ISO) {
        /* Which side comes next is a coin toss, so fetch both and choose without a branch. */
        C_VALUES(both, 2);
        only_a(frame, A, C_AT(both, 0), p, i, j);
        only_b(frame, B, C_AT(both, 1), q, i, j);
        COPY_C(C_AT(values, count), C_AT(both, from_b));
      }
      p += !from_b;
      q += jb <= ja;
    }
    for (; p < a.end; p++, count++) {
      set_index(indices, C->wide, count, column_at(A, a, p));
      only_a(frame, A, C_AT(values, count), p, i, column_at(A, a, p));
    }
    for (; q < b.end; q++, count++) {
      set_index(indices, C->wide, count, column_at(B, b, q));
      only_b(frame, B, C_AT(values, count), q, i, column_at(B, b, q));
    }
    task->ends[k - task->first] = count;
  }
  task->count = count;
}

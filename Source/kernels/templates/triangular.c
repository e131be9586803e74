/* Substitution with one triangle of a sparse or full A, for one right side. Entries of the other triangle are passed
 * over. task->count is the first row that is met with no pivot, counted from 1; or 0.
 *
 * In a mesh each unknown needs the one just before it, and that chain sets the pace. So that unknown, or BY_COLUMN the
 * next one's sum, is handed on in a variable and not through memory. */
#include "../solve/field.h"

#define STEP (VARIANT & FROM_LAST ? -1 : 1)
enum { SLOTS_AHEAD = 96 };

/* Whether the diagonal is in slot p of the row, and is not zero. */
INLINE bool is_pivot(const struct weft_frame* frame, const struct weft_matrix* A, struct row row, int64_t p,
                     int64_t i) {
  return p >= row.begin && p < row.end && column_at(A, row, p) == i && !(magnitude(frame, Z_AT(A->values, p)) == 0);
}

/* The unknown that a later slot names. */
INLINE void prefetch_unknown(const struct weft_frame* frame, const struct weft_matrix* A, const char* x, int64_t p) {
  const int64_t later = p + STEP * SLOTS_AHEAD;
  if (!is_dense(A) && (STEP > 0 ? later < A->entries : later >= 0))
    __builtin_prefetch(Z_AT(x, index_at(A->indices, A->wide, later)));
}

/* A's rows are the equations. */
INLINE int64_t gather(const struct weft_frame* frame, const struct triangular_task* own) {
  OPERANDS;
  Z_VALUE(previous);
  COPY_Z(previous, frame->field->zero);
  for (int64_t done = 0, i = STEP > 0 ? 0 : A->rows - 1; done < A->rows; done++, i += STEP) {
    const struct row row = stored_row(A, i);
    const int64_t end = STEP > 0 ? row.end : row.begin - 1;
    int64_t p = STEP > 0 ? row.begin : row.end - 1;
    Z_VALUE(sum);
    COPY_Z(sum, Z_AT(own->b, i));
    for (; p != end && (i - column_at(A, row, p)) * STEP > 1; p += STEP) {
      prefetch_unknown(frame, A, own->x, p);
      subtract_product(frame, sum, Z_AT(A->values, p), Z_AT(own->x, column_at(A, row, p)));
    }
    if (p != end && column_at(A, row, p) == i - STEP) {
      subtract_product(frame, sum, Z_AT(A->values, p), previous);
      p += STEP;
    }
    if (own->unit_diagonal) {
      COPY_Z(previous, sum);
    } else {
      if (!is_pivot(frame, A, row, p, i)) return i + 1;
      divide_on_left(frame, previous, Z_AT(A->values, p), sum);
    }
    COPY_Z(Z_AT(own->x, i), previous);
  }
  return 0;
}

/* A's rows are the columns of the system, and x starts as b. */
INLINE int64_t scatter(const struct weft_frame* frame, const struct triangular_task* own) {
  OPERANDS;
  const int64_t first = STEP > 0 ? 0 : A->rows - 1;
  Z_VALUE(sum);
  COPY_Z(sum, Z_AT(own->x, first));
  for (int64_t done = 0, i = first; done < A->rows; done++, i += STEP) {
    const struct row row = stored_row(A, i);
    const int64_t end = STEP > 0 ? row.end : row.begin - 1;
    int64_t p = STEP > 0 ? row.begin : row.end - 1;
    while (p != end && (i - column_at(A, row, p)) * STEP > 0) p += STEP;
    Z_VALUE(x);
    if (own->unit_diagonal) {
      COPY_Z(x, sum);
      p += p != end && column_at(A, row, p) == i ? STEP : 0;
    } else {
      if (!is_pivot(frame, A, row, p, i)) return i + 1;
      divide_on_left(frame, x, Z_AT(A->values, p), sum);
      p += STEP;
    }
    COPY_Z(Z_AT(own->x, i), x);
    if (done + 1 < A->rows) COPY_Z(sum, Z_AT(own->x, i + STEP));
    if (p != end && column_at(A, row, p) == i + STEP) {
      subtract_product(frame, sum, Z_AT(A->values, p), x);
      p += STEP;
    }
    for (; p != end; p += STEP) {
      prefetch_unknown(frame, A, own->x, p);
      subtract_product(frame, Z_AT(own->x, column_at(A, row, p)), Z_AT(A->values, p), x);
    }
  }
  return 0;
}

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  const struct triangular_task own[1] = {*(const struct triangular_task*)task->own};
  task->count = VARIANT & BY_COLUMN ? scatter(frame, own) : gather(frame, own);
}

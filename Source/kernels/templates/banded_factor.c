/* LU with partial pivoting for one matrix of any bandwidth, and substitution with those factors, whose lanes are right
 * sides. As in LAPACK, a multiplier stays in the row where it was made, and only an exact zero is singular. */
#include "../solve/field.h"

struct shape {
  int64_t lower, upper;
};

/* The entry in row i and column i + offset. */
#define FACTOR_AT(i, offset) Z_AT(rows, (i) * (2 * shape.lower + shape.upper + 2) + shape.lower + (offset))
#define INVERSE_AT(i) FACTOR_AT(i, shape.lower + shape.upper + 1)

/* How far below row i its pivot is. A triangular matrix is stable as it stands. */
INLINE int64_t find_pivot(const struct weft_frame* frame, char* rows, struct shape shape, int64_t i, int64_t below) {
  int64_t best = 0;
  weft_real largest = magnitude(frame, FACTOR_AT(i, 0));
  for (int64_t k = 1; shape.upper > 0 && k <= below; k++) {
    const weft_real size = magnitude(frame, FACTOR_AT(i + k, -k));
    if (size > largest) best = k;
    largest = most(size, largest);
  }
  return best;
}

INLINE void factor(const struct weft_frame* frame, struct band_factors* factors, struct shape shape) {
  char* rows = factors->rows;
  const int64_t size = factors->size;
  const weft_real least = (weft_real)frame->field->least;
  for (int64_t i = 0, last_column = 0; i < size; i++) {
    const int64_t below = smaller(shape.lower, size - 1 - i), best = find_pivot(frame, rows, shape, i, below);
    last_column = larger(last_column, i + best + shape.upper);
    const int64_t reach = IS_NARROW ? shape.lower + shape.upper : smaller(last_column, size - 1) - i;
    factors->swaps[i] = (int32_t)best;
    factors->has_swaps |= best > 0;
    for (int64_t j = 0; best > 0 && j <= reach; j++)
      swap_if(frame, true, FACTOR_AT(i, j), FACTOR_AT(i + best, j - best));

    const weft_real pivot = magnitude(frame, FACTOR_AT(i, 0));
    if (pivot <= (factors->floors ? factors->floors[i] : 0)) {
      factors->singular = i + 1;
      return;
    }
    factors->has_inverses &= pivot > least && pivot < 1 / least;
    for (int64_t k = 1; k <= below; k++) {
      Z_VALUE(multiplier);
      DIVIDE(multiplier, FACTOR_AT(i + k, -k), FACTOR_AT(i, 0));
      COPY_Z(FACTOR_AT(i + k, -k), multiplier);
      CELLS_ARE_INDEPENDENT
      for (int64_t j = 1; j <= reach; j++)
        subtract_product(frame, FACTOR_AT(i + k, j - k), multiplier, FACTOR_AT(i, j));
    }
    DIVIDE(INVERSE_AT(i), frame->field->one, FACTOR_AT(i, 0));
  }
}

INLINE void subtract_row(const struct weft_frame* frame, void* to, const void* factor, const void* from,
                         int64_t lanes) {
  Z_VALUE(own);
  COPY_Z(own, factor);
  CELLS_ARE_INDEPENDENT
  for (int64_t t = 0; t < lanes; t++) subtract_product(frame, Z_AT(to, t), own, Z_AT(from, t));
}

INLINE void substitute_down(const struct weft_frame* frame, const struct factor_task* task, struct shape shape,
                            int64_t lanes) {
  const char* rows = task->factors->rows;
  const int32_t* swaps = task->factors->swaps;
  const int64_t size = task->factors->size;
  for (int64_t i = task->first_row; i < task->first_row + task->rows; i++) {
    const int64_t other = i + swaps[i];
    if (other > i) {
      CELLS_ARE_INDEPENDENT
      for (int64_t t = 0; t < lanes; t++)
        swap_if(frame, true, LANE_AT(task->sides, i, t), LANE_AT(task->sides, other, t));
    }
    for (int64_t k = 1; k <= shape.lower && i + k < size; k++) {
      subtract_row(frame, LANE_AT(task->sides, i + k, 0), FACTOR_AT(i + k, -k), LANE_AT(task->sides, i, 0), lanes);
    }
  }
}

/* x = inverse * (x - nearest * next), in one pass, since `next` is what a row has to wait for. */
INLINE void finish_row(const struct weft_frame* frame, void* x, const void* inverse, const void* nearest,
                       const void* next, int64_t lanes) {
  Z_VALUE(own_inverse);
  Z_VALUE(own_nearest);
  COPY_Z(own_inverse, inverse);
  COPY_Z(own_nearest, nearest);
  CELLS_ARE_INDEPENDENT
  for (int64_t t = 0; t < lanes; t++) {
    Z_VALUE(rest);
    COPY_Z(rest, Z_AT(x, t));
    subtract_product(frame, rest, own_nearest, Z_AT(next, t));
    TIMES(Z_AT(x, t), own_inverse, rest);
  }
}

INLINE void substitute_up(const struct weft_frame* frame, const struct factor_task* task, struct shape shape,
                          int64_t lanes) {
  const char* rows = task->factors->rows;
  const int64_t reach = shape.upper + (task->factors->has_swaps ? shape.lower : 0);
  const bool multiplies = task->factors->has_inverses && reach > 0;
  for (int64_t i = task->first_row + task->rows - 1; i >= task->first_row; i--) {
    void* x = LANE_AT(task->sides, i, 0);
    for (int64_t j = reach; j > (multiplies ? 1 : 0); j--) {
      subtract_row(frame, x, FACTOR_AT(i, j), LANE_AT(task->sides, i + j, 0), lanes);
    }
    if (multiplies) {
      finish_row(frame, x, INVERSE_AT(i), FACTOR_AT(i, 1), LANE_AT(task->sides, i + 1, 0), lanes);
      continue;
    }
    for (int64_t t = 0; t < lanes; t++) {
      Z_VALUE(quotient);
      divide_on_left(frame, quotient, FACTOR_AT(i, 0), Z_AT(x, t));
      COPY_Z(Z_AT(x, t), quotient);
    }
  }
}

INLINE void substitute(const struct weft_frame* frame, const struct factor_task* task, struct shape shape,
                       int64_t lanes) {
  if (task->step == SUBSTITUTE_DOWN) {
    substitute_down(frame, task, shape, lanes);
  } else {
    substitute_up(frame, task, shape, lanes);
  }
}

void KERNEL(const struct weft_frame* frame, struct weft_task* shared_task) {
  const struct factor_task task[1] = {*(const struct factor_task*)shared_task->own};
  const struct shape shape = {IS_NARROW ? LOWER : task->factors->lower, IS_NARROW ? UPPER : task->factors->upper};
  if (task->step == FACTOR) {
    factor(frame, task->factors, shape);
  } else if (task->lanes == 1) {
    substitute(frame, task, shape, 1);
  } else {
    substitute(frame, task, shape, task->lanes);
  }
}

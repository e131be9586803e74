/* LU with partial pivoting for one matrix of any bandwidth, and substitution with those factors, whose lanes are right
 * sides. As in LAPACK, a multiplier stays in the row where it was made, and only an exact zero is singular. */
#include "../solve/field.h"

struct shape {
  int64_t lower, upper;
};

/* The entry in row i and column i + offset. */
#define ROW_LENGTH (2 * shape.lower + shape.upper + (IS_NARROW ? 2 : 1 + FACTOR_BLOCK))
#define FACTOR_AT(i, offset) Z_AT(rows, (i)*ROW_LENGTH + shape.lower + (offset))
#define INVERSE_AT(i) FACTOR_AT(i, ROW_LENGTH - shape.lower - 1)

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

INLINE void subtract_row(const struct weft_frame* frame, void* to, const void* factor, const void* from,
                         int64_t count) {
  Z_VALUE(own);
  COPY_Z(own, factor);
  CELLS_ARE_INDEPENDENT
  for (int64_t t = 0; t < count; t++) subtract_product(frame, Z_AT(to, t), own, Z_AT(from, t));
}

INLINE void swap_rows(const struct weft_frame* frame, void* x, void* y, int64_t count) {
  CELLS_ARE_INDEPENDENT
  for (int64_t t = 0; t < count; t++) swap_if(frame, true, Z_AT(x, t), Z_AT(y, t));
}

/* Finds row i's pivot, and brings its row there. The rows below are updated in the next
 * `width` columns. False if there is no pivot. */
INLINE bool eliminate(const struct weft_frame* frame, struct band_factors* factors, struct shape shape, int64_t i,
                      int64_t width) {
  char* rows = factors->rows;
  const int64_t below = smaller(shape.lower, factors->size - 1 - i), best = find_pivot(frame, rows, shape, i, below);
  factors->swaps[i] = (int32_t)best;
  factors->has_swaps |= best > 0;
  if (best > 0) swap_rows(frame, FACTOR_AT(i, 0), FACTOR_AT(i + best, -best), shape.lower + shape.upper + 1);

  const weft_real pivot = magnitude(frame, FACTOR_AT(i, 0)), least = (weft_real)frame->field->least;
  if (pivot <= (factors->floors ? factors->floors[i] : 0)) {
    factors->singular = i + 1;
    return false;
  }
  factors->has_inverses &= pivot > least && pivot < 1 / least;
  for (int64_t k = 1; k <= below; k++) {
    Z_VALUE(multiplier);
    DIVIDE(multiplier, FACTOR_AT(i + k, -k), FACTOR_AT(i, 0));
    COPY_Z(FACTOR_AT(i + k, -k), multiplier);
    for (int64_t j = 1; j <= width; j++) subtract_product(frame, FACTOR_AT(i + k, j - k), multiplier, FACTOR_AT(i, j));
  }
  DIVIDE(INVERSE_AT(i), frame->field->one, FACTOR_AT(i, 0));
  return true;
}

/* What row `first` + r has yet to take of the block's row s. */
#define OWED_AT(r, s) Z_AT(factors->owed, (r)*FACTOR_BLOCK + (s))

/* Gives row `first` + r what it is owed by the block's rows, in `columns` columns beyond the block. */
INLINE void settle_row(const struct weft_frame* frame, const struct band_factors* factors, struct shape shape,
                       int64_t first, int64_t r, int64_t columns) {
  char* rows = factors->rows;
  Z_VALUES(owed, FACTOR_BLOCK);
  ACROSS_BAND for (int s = 0; s < FACTOR_BLOCK; s++) COPY_Z(Z_AT(owed, s), OWED_AT(r, s));
  CELLS_ARE_INDEPENDENT
  for (int64_t j = FACTOR_BLOCK; j < FACTOR_BLOCK + columns; j++) {
    Z_VALUE(entry);
    COPY_Z(entry, FACTOR_AT(first + r, j - r));
    ACROSS_BAND for (int s = 0; s < FACTOR_BLOCK; s++)
        subtract_product(frame, entry, Z_AT(owed, s), FACTOR_AT(first + s, j - s));
    COPY_Z(FACTOR_AT(first + r, j - r), entry);
  }
}

/* A wide band's rows do not all fit in the cache, so each is updated once for a block of pivots. `*last_column` is the
 * furthest that a pivot's row has reached. */
INLINE bool eliminate_block(const struct weft_frame* frame, struct band_factors* factors, struct shape shape,
                            int64_t first, int64_t* last_column) {
  char* rows = factors->rows;
  const int64_t height = smaller(shape.lower + FACTOR_BLOCK, factors->size - first);
  __builtin_memset(factors->owed, 0, height * FACTOR_BLOCK * Z_SIZE);
  for (int s = 0; s < FACTOR_BLOCK && s < height; s++) {
    const int64_t i = first + s;
    if (!eliminate(frame, factors, shape, i, FACTOR_BLOCK - 1 - s)) return false;
    *last_column = smaller(larger(*last_column, i + factors->swaps[i] + shape.upper), factors->size - 1);
    if (factors->swaps[i] > 0) swap_rows(frame, OWED_AT(s, 0), OWED_AT(s + factors->swaps[i], 0), s);
    for (int earlier = 0; earlier < s; earlier++) {
      subtract_row(frame, FACTOR_AT(i, FACTOR_BLOCK - s), OWED_AT(s, earlier),
                   FACTOR_AT(first + earlier, FACTOR_BLOCK - earlier), *last_column + 1 - first - FACTOR_BLOCK);
    }
    for (int64_t k = 1; k <= shape.lower && s + k < height; k++) COPY_Z(OWED_AT(s + k, s), FACTOR_AT(i + k, -k));
  }
  for (int64_t r = FACTOR_BLOCK; r < height; r++) {
    settle_row(frame, factors, shape, first, r, *last_column + 1 - first - FACTOR_BLOCK);
  }
  return true;
}

INLINE void factor(const struct weft_frame* frame, struct band_factors* factors, struct shape shape) {
  int64_t i = 0, last_column = 0;
  if (IS_NARROW) {
    while (i < factors->size && eliminate(frame, factors, shape, i, shape.lower + shape.upper)) i++;
  } else {
    while (i < factors->size && eliminate_block(frame, factors, shape, i, &last_column)) i += FACTOR_BLOCK;
  }
}

INLINE void substitute_down(const struct weft_frame* frame, const struct factor_task* task, struct shape shape,
                            int64_t lanes) {
  const char* rows = task->factors->rows;
  const int32_t* swaps = task->factors->swaps;
  const int64_t size = task->factors->size;
  for (int64_t i = task->first_row; i < task->first_row + task->rows; i++) {
    for (int64_t byte = 0; task->ahead.per_row > 0 && byte < lanes * (int64_t)Z_SIZE; byte += STRIP_BYTES) {
      prefetch_runs(task->ahead, i - task->first_row, byte);
    }
    if (swaps[i] > 0) swap_rows(frame, LANE_AT(task->sides, i, 0), LANE_AT(task->sides, i + swaps[i], 0), lanes);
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
  /* After a swap, the inverses' errors could add up: see banded_pivot.c. */
  const bool multiplies = task->factors->has_inverses && !task->factors->has_swaps && reach > 0;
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

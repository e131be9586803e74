/* Calling an operator of any signature through its pointer. */
#ifndef WEFT_KERNELS_CALL_H
#define WEFT_KERNELS_CALL_H

#include "frame.h"

struct weft_place {
  int64_t row, column;
};

/* A stored place as the operator sees it. */
static inline struct weft_place weft_seen_place(const struct weft_operator* op, struct weft_place at) {
  const struct weft_place seen = {op->ignores_row    ? 0
                                  : op->swap_indices ? at.column
                                                     : at.row,
                                  op->ignores_column ? 0
                                  : op->swap_indices ? at.row
                                                     : at.column};
  return seen;
}

static inline void weft_call(const struct weft_operator* op, void* z, const void* x, const void* y,
                             struct weft_place at_x, struct weft_place at_y) {
  const void* first = op->swap_operands ? y : x;
  const void* second = op->swap_operands ? x : y;
  if (!op->function) {
    __builtin_memmove(z, op->copies_second ? second : first, op->z_size);
  } else if (op->signature == WEFT_BINARY) {
    ((void (*)(void*, const void*, const void*))op->function)(z, first, second);
  } else if (op->signature == WEFT_UNARY) {
    ((void (*)(void*, const void*))op->function)(z, first);
  } else {
    const struct weft_place p = weft_seen_place(op, op->swap_operands ? at_y : at_x);
    const struct weft_place q = weft_seen_place(op, op->swap_operands ? at_x : at_y);
    const uint64_t ix = p.row, jx = p.column, iy = q.row, jy = q.column;
    if (op->signature == WEFT_INDEX_UNARY) {
      ((void (*)(void*, const void*, uint64_t, uint64_t, const void*))op->function)(z, first, ix, jx, second);
    } else {
      ((void (*)(void*, const void*, uint64_t, uint64_t, const void*, uint64_t, uint64_t, const void*))op->function)(
          z, first, ix, jx, second, iy, jy, op->theta);
    }
  }
}

/* The usual sizes are worth a branch that saves the call. */
static inline void weft_copy_value(void* to, const void* from, size_t size) {
  if (size == 8) {
    __builtin_memcpy(to, from, 8);
  } else if (size == 4) {
    __builtin_memcpy(to, from, 4);
  } else {
    __builtin_memcpy(to, from, size);
  }
}

/* A user's function may read x after it has begun to write z, so each is a copy of the sum. */
static __attribute__((noinline, unused)) void weft_add_apart(const struct weft_operator* add, void* sum,
                                                             const void* term) {
  const size_t size = add->z_size;
  char* x = (char*)__builtin_alloca(2 * size + WEFT_ROOM_AFTER_SUM);
  char* z = x + size;
  weft_copy_value(x, sum, size);
  weft_copy_value(z, sum, size);
  ((void (*)(void*, const void*, const void*))add->function)(z, x, term);
  weft_copy_value(sum, z, size);
}

/* sum = add(sum, term) */
static inline void weft_add(const struct weft_operator* add, void* sum, const void* term) {
  const struct weft_place nowhere = {0, 0};
  if (add->is_users) {
    weft_add_apart(add, sum, term);
  } else {
    weft_call(add, sum, sum, term, nowhere, nowhere);
  }
}

#endif

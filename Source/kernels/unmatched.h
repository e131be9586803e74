/* What becomes of an entry that has no partner in a union: it is cast, or meets the other side's fill value. */
#ifndef WEFT_KERNELS_UNMATCHED_H
#define WEFT_KERNELS_UNMATCHED_H

#include "arguments.h"
#include "vocabulary.h"

INLINE void only_a(const struct weft_frame* frame, const struct weft_matrix* A, void* to, int64_t p, int64_t i,
                   int64_t j) {
  if (C_ISO) return;
  if (VARIANT & WITH_FILL) {
    X_VALUE(x);
    Y_VALUE(y);
    Z_VALUE(z);
    LOAD_A(x, p);
    __builtin_memcpy(y, ((const struct fill_arguments*)frame->arguments)->y, Y_SIZE);
    APPLY(z, x, y, i, j, i, j);
    Z_TO_C(C_AT(to, 0), z);
  } else {
    A_TO_C(C_AT(to, 0), A_ENTRY(p));
  }
}

INLINE void only_b(const struct weft_frame* frame, const struct weft_matrix* B, void* to, int64_t q, int64_t i,
                   int64_t j) {
  if (C_ISO) return;
  if (VARIANT & WITH_FILL) {
    X_VALUE(x);
    Y_VALUE(y);
    Z_VALUE(z);
    __builtin_memcpy(x, ((const struct fill_arguments*)frame->arguments)->x, X_SIZE);
    LOAD_B(y, q);
    APPLY(z, x, y, i, j, i, j);
    Z_TO_C(C_AT(to, 0), z);
  } else {
    B_TO_C(C_AT(to, 0), B_ENTRY(q));
  }
}

#endif

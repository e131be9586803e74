/* The words that solves are written in, besides those of vocabulary.h. All values have the type Z. For these templates
 * a macro header also defines:
 *
 *   PLUS(z, x, y), MINUS, TIMES, DIVIDE   on pointers; z is never one of the inputs
 *   MAGNITUDE(double* z, x)
 *   weft_real                             a typedef for magnitudes: float for the single-precision types, else double
 *   IS_USERS_FIELD                        the arithmetic is a user's, who may not survive a division by zero
 *
 * The generic build holds every magnitude as a double. They are only compared, and scaled by powers of two, so it makes
 * the same choices. A product keeps its factors in the order of the matrices', since a user's need not commute. */
#ifndef WEFT_KERNELS_FIELD_H
#define WEFT_KERNELS_FIELD_H

#include "../blend.h"
#include "numbers.h"
#include "solve_arguments.h"

#ifndef WEFT_SPECIALISED
typedef double weft_real;
#define PLUS frame->field->plus
#define MINUS frame->field->minus
#define TIMES frame->field->times
#define DIVIDE frame->field->divide
#define MAGNITUDE frame->field->magnitude
#define IS_USERS_FIELD (frame->field->is_users)
#endif

/* A loop whose length follows from the bandwidths must be gone before the one around it can be vectorised. */
#ifdef WEFT_SPECIALISED
#define ACROSS_BAND _Pragma("GCC unroll 16")
#else
#define ACROSS_BAND
#endif

#define IS_NARROW ((VARIANT & ANY_BANDWIDTHS) != ANY_BANDWIDTHS)
#define LOWER (VARIANT & BANDWIDTH_MASK)
#define UPPER (VARIANT >> BANDWIDTH_BITS & BANDWIDTH_MASK)

INLINE weft_real magnitude(const struct weft_frame* frame, const void* x) {
  double result = 0;
  MAGNITUDE(&result, x);
  return (weft_real)result;
}

INLINE weft_real most(weft_real a, weft_real b) { return a > b ? a : b; }

/* sum += x * y */
INLINE void add_product(const struct weft_frame* frame, void* sum, const void* x, const void* y) {
  Z_VALUE(product);
  Z_VALUE(result);
  TIMES(product, x, y);
  PLUS(result, sum, product);
  COPY_Z(sum, result);
}

/* sum -= term */
INLINE void subtract(const struct weft_frame* frame, void* sum, const void* term) {
  Z_VALUE(result);
  MINUS(result, sum, term);
  COPY_Z(sum, result);
}

/* sum -= x * y */
INLINE void subtract_product(const struct weft_frame* frame, void* sum, const void* x, const void* y) {
  Z_VALUE(product);
  TIMES(product, x, y);
  subtract(frame, sum, product);
}

/* Solves pivot * z = x. */
INLINE void divide_on_left(const struct weft_frame* frame, void* z, const void* pivot, const void* x) {
  if (IS_USERS_FIELD) {
    Z_VALUE(inverse);
    DIVIDE(inverse, frame->field->one, pivot);
    TIMES(z, inverse, x);
  } else {
    DIVIDE(z, x, pivot);
  }
}

/* Exchanges two values if `wanted`, in a way that compiles with no branch. */
INLINE void swap_if(const struct weft_frame* frame, bool wanted, void* x, void* y) {
  Z_VALUE(first);
  Z_VALUE(second);
  COPY_Z(first, x);
  COPY_Z(second, y);
  if (wanted) {
    COPY_Z(first, y);
    COPY_Z(second, x);
  }
  COPY_Z(x, first);
  COPY_Z(y, second);
}

/* A strip's worth of each of row r's runs, from `offset` on. */
INLINE void prefetch_runs(struct runs_ahead ahead, int64_t r, int64_t offset) {
  for (int64_t k = r * ahead.per_row; k < (r + 1) * ahead.per_row; k++) {
    for (int byte = 0; byte < STRIP_BYTES; byte += 64)
      __builtin_prefetch((const char*)(ahead.starts[k] + offset + byte), 0, 2);
  }
}

#define LANE_AT(rows, r, t) Z_AT((rows).start + (r) * (rows).pitch, t)

#endif

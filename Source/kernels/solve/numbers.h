/* The arithmetic in which built-in types are solved, with the signatures of a user's. Compiled kernels and devices
 * inline these functions, and the generic build calls them. None has a branch, so that loops over them vectorise. */
#ifndef WEFT_KERNELS_NUMBERS_H
#define WEFT_KERNELS_NUMBERS_H

#include "../scalar.h"

/* Without pivoting, a term that is subtracted from a row may be so many times its largest entry. */
enum { MOST_GROWTH = 4 };

#ifdef WEFT_DIALECT
#define WEFT_NEGATE(x, f) (-(x))
#else
#define WEFT_NEGATE(x, f) weft_negate##f(x)
#endif

#define WEFT_REAL_OPERATION(name, real, sign) \
  WEFT_SCALAR void name(void* z, const void* x, const void* y) { *(real*)z = (*(const real*)x)sign(*(const real*)y); }

#define WEFT_REAL_NUMBERS(prefix, real, f)                      \
  WEFT_REAL_OPERATION(prefix##_plus, real, +)                   \
  WEFT_REAL_OPERATION(prefix##_minus, real, -)                  \
  WEFT_REAL_OPERATION(prefix##_times, real, *)                  \
  WEFT_REAL_OPERATION(prefix##_divide, real, /)                 \
  WEFT_SCALAR void prefix##_magnitude(void* z, const void* x) { \
    *(double*)z = (double)__builtin_fabs##f(*(const real*)x);   \
  }

/* Declares the parts of x = a + bi and y = c + di. */
#define WEFT_PARTS(real) \
  const real a = ((const real*)x)[0], b = ((const real*)x)[1], c = ((const real*)y)[0], d = ((const real*)y)[1]

/* Division is by Smith's method, which avoids overflow in |y|^2. A magnitude is |a| + |b|, as in LAPACK. */
#define WEFT_COMPLEX_NUMBERS(prefix, real, f)                                                                \
  WEFT_SCALAR void prefix##_join(void* z, real re, real im) {                                                \
    ((real*)z)[0] = re;                                                                                      \
    ((real*)z)[1] = im;                                                                                      \
  }                                                                                                          \
  WEFT_SCALAR void prefix##_plus(void* z, const void* x, const void* y) {                                    \
    WEFT_PARTS(real);                                                                                        \
    prefix##_join(z, a + c, b + d);                                                                          \
  }                                                                                                          \
  WEFT_SCALAR void prefix##_minus(void* z, const void* x, const void* y) {                                   \
    WEFT_PARTS(real);                                                                                        \
    prefix##_join(z, a - c, b - d);                                                                          \
  }                                                                                                          \
  WEFT_SCALAR void prefix##_times(void* z, const void* x, const void* y) {                                   \
    WEFT_PARTS(real);                                                                                        \
    prefix##_join(z, a* c + WEFT_NEGATE(b, f) * d, a * d + b * c);                                           \
  }                                                                                                          \
  WEFT_SCALAR void prefix##_divide(void* z, const void* x, const void* y) {                                  \
    WEFT_PARTS(real);                                                                                        \
    const bool turns = __builtin_fabs##f(c) < __builtin_fabs##f(d); /* both are then multiplied by -i */     \
    const real p = turns ? b : a, q = turns ? -a : b, large = turns ? d : c, small = turns ? -c : d;         \
    const real ratio = small / large, scale = large + ratio * small;                                         \
    prefix##_join(z, (p + q * ratio) / scale, (q + WEFT_NEGATE(p, f) * ratio) / scale);                      \
  }                                                                                                          \
  WEFT_SCALAR void prefix##_magnitude(void* z, const void* x) {                                              \
    *(double*)z = (double)(__builtin_fabs##f(((const real*)x)[0]) + __builtin_fabs##f(((const real*)x)[1])); \
  }

WEFT_REAL_NUMBERS(weft_fp32, float, f)
WEFT_REAL_NUMBERS(weft_fp64, double, )
WEFT_COMPLEX_NUMBERS(weft_fc32, float, f)
WEFT_COMPLEX_NUMBERS(weft_fc64, double, )

#endif

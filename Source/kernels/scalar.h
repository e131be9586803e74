/* The pieces of built-in operators and casts that do not fit in one expression (algebra/operator_table.hpp has the
 * expressions). The library compiles this as C++ and every kernel as C, so it must stay small and mean the same in
 * both. Nothing here relies on -fwrapv. Devices get the real part of it, after device/dialect.h. */
#ifndef WEFT_KERNELS_SCALAR_H
#define WEFT_KERNELS_SCALAR_H

#ifndef WEFT_DIALECT
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#endif

#define WEFT_SCALAR static inline __attribute__((unused))

#ifdef WEFT_NO_FP64 /* some devices */
typedef float weft_widest;
#else
typedef double weft_widest;
#endif

/* Floating point to integer: NaN is 0, and the rest saturates. Clamping before the conversion lets it vectorise. If the
 * integer is as wide as the real, its largest value rounds up. */
#define WEFT_SATURATE(type, least, most)                                          \
  WEFT_SCALAR type weft_saturate_##type(weft_widest x) {                          \
    const weft_widest low = (weft_widest)(least), high = (weft_widest)(most);     \
    weft_widest clamped = x == x ? x : 0;                                         \
    clamped = clamped > low ? clamped : low;                                      \
    if (sizeof(type) >= sizeof x) return clamped < high ? (type)clamped : (most); \
    return (type)(clamped < high ? clamped : high);                               \
  }
WEFT_SATURATE(int8_t, INT8_MIN, INT8_MAX)
WEFT_SATURATE(int16_t, INT16_MIN, INT16_MAX)
WEFT_SATURATE(int32_t, INT32_MIN, INT32_MAX)
WEFT_SATURATE(int64_t, INT64_MIN, INT64_MAX)
WEFT_SATURATE(uint8_t, 0, UINT8_MAX)
WEFT_SATURATE(uint16_t, 0, UINT16_MAX)
WEFT_SATURATE(uint32_t, 0, UINT32_MAX)
WEFT_SATURATE(uint64_t, 0, UINT64_MAX)

/* Bit k, counted from 1; 0 if a word of `size` bytes has no such bit. */
WEFT_SCALAR uint64_t weft_bit(uint64_t k, size_t size) { return k - 1 < 8 * size ? (uint64_t)1 << (k - 1) : 0; }

/* Left by k or right by -k, where `fill` is all ones for a negative x and otherwise 0. */
WEFT_SCALAR uint64_t weft_shift(uint64_t x, int k, uint64_t fill) {
  if (k >= 0) return k < 64 ? x << k : 0;
  return k > -64 ? ((x ^ fill) >> -k) ^ fill : fill;
}

/* `f` is the suffix of the C library's functions for `real`. A minimum is in two steps, each of which compiles
 * with no branch. */
#define WEFT_FLOATING(real, f)                                                                               \
  WEFT_SCALAR real weft_min##f(real x, real y) {                                                             \
    const real least = x < y ? x : y;                                                                        \
    return y != y ? x : least;                                                                               \
  }                                                                                                          \
  WEFT_SCALAR real weft_max##f(real x, real y) {                                                             \
    const real most = x > y ? x : y;                                                                         \
    return y != y ? x : most;                                                                                \
  }                                                                                                          \
  WEFT_SCALAR real weft_pow##f(real x, real y) { return x != x || y != y ? x + y : __builtin_pow##f(x, y); } \
  WEFT_SCALAR real weft_frexp##f(real x, bool want_exponent) {                                               \
    int exponent = 0;                                                                                        \
    const real fraction = __builtin_frexp##f(x, &exponent);                                                  \
    return want_exponent ? (real)exponent : fraction;                                                        \
  }
WEFT_FLOATING(float, f)
#ifndef WEFT_NO_FP64
WEFT_FLOATING(double, )
#endif

#ifndef WEFT_DIALECT

typedef float _Complex weft_fc32;
typedef double _Complex weft_fc64;

/* `word` is an integer of the size of `real`. */
#define WEFT_PAIRED(real, pair, word, f)                                                                     \
  /* -x, in disguise: GCC 12.2 fuses a neighbouring a * b - c and d * e + f even under -ffp-contract=off. */ \
  WEFT_SCALAR real weft_negate##f(real x) {                                                                  \
    word bits = 0;                                                                                           \
    __builtin_memcpy(&bits, &x, sizeof x);                                                                   \
    bits ^= (word)1 << (8 * sizeof x - 1);                                                                   \
    __builtin_memcpy(&x, &bits, sizeof x);                                                                   \
    return x;                                                                                                \
  }                                                                                                          \
  WEFT_SCALAR pair weft_complex##f(real re, real im) {                                                       \
    pair z = 0;                                                                                              \
    __real__ z = re;                                                                                         \
    __imag__ z = im;                                                                                         \
    return z;                                                                                                \
  }                                                                                                          \
  /* The textbook product: unlike C's, it makes no call to recover infinities. */                            \
  WEFT_SCALAR pair weft_ctimes##f(pair x, pair y) {                                                          \
    const real a = __real__ x, b = __imag__ x, c = __real__ y, d = __imag__ y;                               \
    return weft_complex##f(a * c + weft_negate##f(b) * d, a * d + b * c);                                    \
  }                                                                                                          \
  /* Stays real where it can, so that (-2)^2 is exactly 4. */                                                \
  WEFT_SCALAR pair weft_cpow##f(pair x, pair y) {                                                            \
    const real a = __real__ x, b = __imag__ x, c = __real__ y, d = __imag__ y;                               \
    if (b == 0 && d == 0 && (a >= 0 || c != c || c == __builtin_trunc##f(c))) return weft_pow##f(a, c);      \
    if (x != x || y != y) return weft_complex##f(__builtin_nan##f(""), __builtin_nan##f(""));                \
    return c == 0 && d == 0 ? weft_complex##f(1, 0) : __builtin_cpow##f(x, y);                               \
  }
WEFT_PAIRED(float, weft_fc32, uint32_t, f)
WEFT_PAIRED(double, weft_fc64, uint64_t, )

/* Smith's method (1962), which avoids overflow in |y|^2. A zero part of y stays out of the arithmetic, where it
 * would turn an infinity into NaN. */
WEFT_SCALAR weft_fc64 weft_cdivide(weft_fc64 x, weft_fc64 y) {
  const double a = __real__ x, b = __imag__ x, c = __real__ y, d = __imag__ y;
  if (d == 0) return weft_complex(a / c, b / c);
  if (c == 0) return weft_complex(b / d, -a / d);
  if (__builtin_fabs(c) >= __builtin_fabs(d)) {
    const double ratio = __builtin_isinf(d) ? ((c < 0) == (d < 0) ? 1 : -1) : d / c, scale = c + ratio * d;
    return weft_complex((a + b * ratio) / scale, (b + weft_negate(a) * ratio) / scale);
  }
  const double ratio = c / d, scale = d + ratio * c;
  return weft_complex((a * ratio + b) / scale, (b * ratio + weft_negate(a)) / scale);
}

#endif
#endif

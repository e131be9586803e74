// Every built-in operator, defined once. A row's expression is compiled into the library as the operator's function,
// and is also the text that kernels get, so it must mean the same in C and C++. Its result is converted to the
// operator's type, which is how integers wrap.
//
// WEFT_OPERATORS(X) calls X(symbol, NAME_T, opcode, shape, expression) for each operator.
#pragma once

#include "algebra/builtin.hpp"

namespace weft::builtin {

// An operator's kind of handle, how it is called, its types and what it leaves unread.
template <class HandleType, weft_signature kCall, class ZType, class XType, class YType, int kUnread = 0>
struct Shape {
  using Handle = HandleType;
  using Z = ZType;
  using X = XType;
  using Y = YType;
  static constexpr weft_signature kSignature = kCall;
  static constexpr uint8_t kIgnores =
      kUnread | (std::is_same_v<X, Absent> ? WEFT_IGNORES_X : 0) | (std::is_same_v<Y, Absent> ? WEFT_IGNORES_Y : 0);
};

constexpr int kByRow = WEFT_IGNORES_COLUMN, kByColumn = WEFT_IGNORES_ROW;
constexpr int kByValue = WEFT_IGNORES_ROW | WEFT_IGNORES_COLUMN;

// clang-format off
template <class T> using Part = std::conditional_t<std::is_same_v<T, FC32>, float, double>;
template <class T> using Whole = std::conditional_t<std::is_same_v<T, FP32>, FC32, FC64>;

template <class Z, class X = Z, int kUnread = 0>
using Unary = Shape<GB_UnaryOp_opaque, WEFT_UNARY, Z, X, Absent, kByValue | kUnread>;
template <class T> using Test = Unary<bool, T>;
template <class T> using ToPart = Unary<Part<T>, T>;
template <class T> using Constant = Unary<T, T, WEFT_IGNORES_X>;
template <class T> using UnaryOfRow = Shape<GB_UnaryOp_opaque, WEFT_INDEX_UNARY, T, Absent, Absent, kByRow>;
template <class T> using UnaryOfColumn = Shape<GB_UnaryOp_opaque, WEFT_INDEX_UNARY, T, Absent, Absent, kByColumn>;

template <class Z, class X = Z, class Y = X, int kUnread = 0>
using Binary = Shape<GB_BinaryOp_opaque, WEFT_BINARY, Z, X, Y, kByValue | kUnread>;
template <class T> using Compare = Binary<bool, T>;
template <class T> using Shift = Binary<T, T, int8_t>;
template <class T> using ToWhole = Binary<Whole<T>, T>;
template <class T> using OfFirst = Binary<T, T, T, WEFT_IGNORES_Y>;
template <class T> using OfSecond = Binary<T, T, T, WEFT_IGNORES_X>;
template <class T> using OfNeither = Binary<T, T, T, WEFT_IGNORES_X | WEFT_IGNORES_Y>;
template <class T> using OfRow = Shape<GB_BinaryOp_opaque, WEFT_INDEX_BINARY, T, Absent, Absent, kByRow>;
template <class T> using OfColumn = Shape<GB_BinaryOp_opaque, WEFT_INDEX_BINARY, T, Absent, Absent, kByColumn>;

template <class Z, class X, class Y, int kUnread>
using IndexUnary = Shape<GB_IndexUnaryOp_opaque, WEFT_INDEX_UNARY, Z, X, Y, kUnread>;
template <class T> using Thunk = std::conditional_t<std::is_same_v<T, bool>, int64_t, T>;
template <class T> using AtValue = IndexUnary<bool, T, T, kByValue>;
template <class T> using AtRow = IndexUnary<T, Absent, Thunk<T>, kByRow>;
template <class T> using AtColumn = IndexUnary<T, Absent, Thunk<T>, kByColumn>;
template <class T> using AtDiagonal = IndexUnary<T, Absent, Thunk<T>, 0>;

// The usual row, exported as P_NAME_T, and one whose name has no type.
#define WEFT_OP(X, P, NAME, T, opcode, shape, ...) X(P##_##NAME##_##T, NAME##_##T, opcode, shape<T>, __VA_ARGS__)
#define WEFT_BOOL_OP(X, NAME, opcode, shape, ...) X(GrB_##NAME, NAME##_BOOL, opcode, shape<BOOL>, __VA_ARGS__)

// P is GrB, or GxB for a complex type.
#define WEFT_EVERY_TYPE_OPERATORS(T, X, P)               \
  WEFT_OP(X, P,   IDENTITY, T, identity, Unary,     x)      \
  WEFT_OP(X, GxB, ONE,      T, one,      Constant,  1)      \
  WEFT_OP(X, P,   FIRST,    T, first,    OfFirst,   x)      \
  WEFT_OP(X, P,   SECOND,   T, second,   OfSecond,  y)      \
  WEFT_OP(X, GxB, ANY,      T, any,      OfSecond,  y)      \
  WEFT_OP(X, P,   ONEB,     T, oneb,     OfNeither, 1)      \
  WEFT_OP(X, P,   EQ,       T, eq,       Compare,   x == y) \
  WEFT_OP(X, P,   NE,       T, ne,       Compare,   x != y) \
  WEFT_OP(X, GxB, ISEQ,     T, iseq,     Binary,    x == y) \
  WEFT_OP(X, GxB, ISNE,     T, isne,     Binary,    x != y) \
  WEFT_OP(X, P,   VALUEEQ,  T, valueeq,  AtValue,   x == y) \
  WEFT_OP(X, P,   VALUENE,  T, valuene,  AtValue,   x != y)

#define WEFT_ORDERED_OPERATORS(T, X)                 \
  WEFT_EVERY_TYPE_OPERATORS(T, X, GrB)               \
  WEFT_OP(X, GrB, LT,      T, lt,      Compare, x < y)  \
  WEFT_OP(X, GrB, GT,      T, gt,      Compare, x > y)  \
  WEFT_OP(X, GrB, LE,      T, le,      Compare, x <= y) \
  WEFT_OP(X, GrB, GE,      T, ge,      Compare, x >= y) \
  WEFT_OP(X, GxB, ISLT,    T, islt,    Binary,  x < y)  \
  WEFT_OP(X, GxB, ISGT,    T, isgt,    Binary,  x > y)  \
  WEFT_OP(X, GxB, ISLE,    T, isle,    Binary,  x <= y) \
  WEFT_OP(X, GxB, ISGE,    T, isge,    Binary,  x >= y) \
  WEFT_OP(X, GrB, VALUELT, T, valuelt, AtValue, x < y)  \
  WEFT_OP(X, GrB, VALUEGT, T, valuegt, AtValue, x > y)  \
  WEFT_OP(X, GrB, VALUELE, T, valuele, AtValue, x <= y) \
  WEFT_OP(X, GrB, VALUEGE, T, valuege, AtValue, x >= y)

#define WEFT_BOOL_OPERATORS(X)                           \
  WEFT_ORDERED_OPERATORS(BOOL, X)                        \
  WEFT_BOOL_OP(X, LNOT, lnot, Unary,  !x)                \
  WEFT_BOOL_OP(X, LOR,  lor,  Binary, x | y)             \
  WEFT_BOOL_OP(X, LAND, land, Binary, x & y)             \
  WEFT_BOOL_OP(X, LXOR, lxor, Binary, x ^ y)             \
  WEFT_OP(X, GrB, AINV,   BOOL, ainv,   Unary,    x)     \
  WEFT_OP(X, GrB, MINV,   BOOL, minv,   Constant, 1)     \
  WEFT_OP(X, GrB, ABS,    BOOL, abs,    Unary,    x)     \
  WEFT_OP(X, GrB, PLUS,   BOOL, plus,   Binary,   x | y) \
  WEFT_OP(X, GrB, MINUS,  BOOL, minus,  Binary,   x ^ y) \
  WEFT_OP(X, GxB, RMINUS, BOOL, rminus, Binary,   x ^ y) \
  WEFT_OP(X, GrB, TIMES,  BOOL, times,  Binary,   x & y) \
  WEFT_OP(X, GrB, DIV,    BOOL, div,    OfFirst,  x)     \
  WEFT_OP(X, GxB, RDIV,   BOOL, rdiv,   OfSecond, y)     \
  WEFT_OP(X, GxB, POW,    BOOL, pow,    Binary,   x >= y) \
  WEFT_OP(X, GrB, MIN,    BOOL, min,    Binary,   x & y) \
  WEFT_OP(X, GrB, MAX,    BOOL, max,    Binary,   x | y)

#define WEFT_REAL_OPERATORS(T, X)                            \
  WEFT_ORDERED_OPERATORS(T, X)                               \
  WEFT_OP(X, GxB, LNOT, T, lnot, Unary,  x == 0)                \
  WEFT_OP(X, GxB, LOR,  T, lor,  Binary, (x != 0) | (y != 0))   \
  WEFT_OP(X, GxB, LAND, T, land, Binary, (x != 0) & (y != 0))   \
  WEFT_OP(X, GxB, LXOR, T, lxor, Binary, (x != 0) ^ (y != 0))

// A number divided by 0 saturates, and division by -1 is negation, which wraps where the processor would trap.
#define WEFT_SIGNED_DIVIDE(T, a, b) \
  (b == 0 ? (uint64_t)(a > 0 ? T##_MAX : a < 0 ? T##_MIN : 0) : b == -1 ? 0 - (uint64_t)a : (uint64_t)(a / b))
#define WEFT_UNSIGNED_DIVIDE(T, a, b) (b != 0 ? a / b : a != 0 ? T##_MAX : 0)

// U is an unsigned type that is at least as wide as T and is not promoted to int.
#define WEFT_INTEGER_OPERATORS(T, X, type, U, DIVIDE, negative)                                   \
  WEFT_REAL_OPERATORS(T, X)                                                                       \
  WEFT_OP(X, GrB, AINV,   T, ainv,   Unary,  0 - (U)x)                                            \
  WEFT_OP(X, GrB, MINV,   T, minv,   Unary,  DIVIDE(T, 1, x))                                     \
  WEFT_OP(X, GrB, ABS,    T, abs,    Unary,  negative ? 0 - (U)x : (U)x)                          \
  WEFT_OP(X, GrB, BNOT,   T, bnot,   Unary,  ~x)                                                  \
  WEFT_OP(X, GrB, PLUS,   T, plus,   Binary, (U)x + (U)y)                                         \
  WEFT_OP(X, GrB, MINUS,  T, minus,  Binary, (U)x - (U)y)                                         \
  WEFT_OP(X, GxB, RMINUS, T, rminus, Binary, (U)y - (U)x)                                         \
  WEFT_OP(X, GrB, TIMES,  T, times,  Binary, (U)x * (U)y)                                         \
  WEFT_OP(X, GrB, DIV,    T, div,    Binary, DIVIDE(T, x, y))                                     \
  WEFT_OP(X, GxB, RDIV,   T, rdiv,   Binary, DIVIDE(T, y, x))                                     \
  WEFT_OP(X, GxB, POW,    T, pow,    Binary, weft_saturate_##type(__builtin_pow((double)x, (double)y))) \
  WEFT_OP(X, GrB, MIN,    T, min,    Binary, x < y ? x : y)                                       \
  WEFT_OP(X, GrB, MAX,    T, max,    Binary, x > y ? x : y)                                       \
  WEFT_OP(X, GrB, BOR,    T, bor,    Binary, x | y)                                               \
  WEFT_OP(X, GrB, BAND,   T, band,   Binary, x & y)                                               \
  WEFT_OP(X, GrB, BXOR,   T, bxor,   Binary, x ^ y)                                               \
  WEFT_OP(X, GrB, BXNOR,  T, bxnor,  Binary, ~(x ^ y))                                            \
  WEFT_OP(X, GxB, BGET,   T, bget,   Binary, (x & (type)weft_bit(y, sizeof x)) != 0)              \
  WEFT_OP(X, GxB, BSET,   T, bset,   Binary, x | (type)weft_bit(y, sizeof x))                     \
  WEFT_OP(X, GxB, BCLR,   T, bclr,   Binary, x & ~(type)weft_bit(y, sizeof x))                    \
  WEFT_OP(X, GxB, BSHIFT, T, bshift, Shift,  weft_shift(x, y, negative ? UINT64_MAX : 0))

// The C library's function of the same name. c is "c" for a complex type, and f is "f" for single precision.
#define WEFT_LIBM(X, NAME, T, name, c, f) WEFT_OP(X, GxB, NAME, T, name, Unary, __builtin_##c##name##f(x))
#define WEFT_LIBM_2(X, NAME, T, name, f) WEFT_OP(X, GxB, NAME, T, name, Binary, __builtin_##name##f(x, y))

#define WEFT_FIELD_OPERATORS(T, X, P, c, f)                                                                     \
  WEFT_OP(X, P,   AINV,   T, ainv,   Unary,  -x)                                                                \
  WEFT_OP(X, P,   PLUS,   T, plus,   Binary, x + y)                                                             \
  WEFT_OP(X, P,   MINUS,  T, minus,  Binary, x - y)                                                             \
  WEFT_OP(X, GxB, RMINUS, T, rminus, Binary, y - x)                                                             \
  WEFT_OP(X, GxB, POW,    T, pow,    Binary, weft_##c##pow##f(x, y))                                            \
  WEFT_LIBM(X, SQRT, T, sqrt, c, f)   WEFT_LIBM(X, EXP, T, exp, c, f)     WEFT_LIBM(X, LOG, T, log, c, f)       \
  WEFT_LIBM(X, SIN, T, sin, c, f)     WEFT_LIBM(X, COS, T, cos, c, f)     WEFT_LIBM(X, TAN, T, tan, c, f)       \
  WEFT_LIBM(X, ASIN, T, asin, c, f)   WEFT_LIBM(X, ACOS, T, acos, c, f)   WEFT_LIBM(X, ATAN, T, atan, c, f)     \
  WEFT_LIBM(X, SINH, T, sinh, c, f)   WEFT_LIBM(X, COSH, T, cosh, c, f)   WEFT_LIBM(X, TANH, T, tanh, c, f)     \
  WEFT_LIBM(X, ASINH, T, asinh, c, f) WEFT_LIBM(X, ACOSH, T, acosh, c, f) WEFT_LIBM(X, ATANH, T, atanh, c, f)

#define WEFT_FLOAT_OPERATORS(T, X, f)                                                                           \
  WEFT_REAL_OPERATORS(T, X)                                                                                     \
  WEFT_FIELD_OPERATORS(T, X, GrB, , f)                                                                          \
  WEFT_OP(X, GrB, MINV,     T, minv,     Unary,   1 / x)                                                        \
  WEFT_OP(X, GrB, ABS,      T, abs,      Unary,   __builtin_fabs##f(x))                                         \
  WEFT_OP(X, GxB, SIGNUM,   T, signum,   Unary,   x != x ? x : (x > 0) - (x < 0))                               \
  WEFT_OP(X, GxB, FREXPX,   T, frexpx,   Unary,   weft_frexp##f(x, false))                                      \
  WEFT_OP(X, GxB, FREXPE,   T, frexpe,   Unary,   weft_frexp##f(x, true))                                       \
  WEFT_OP(X, GxB, ISINF,    T, isinf,    Test,    __builtin_isinf(x))                                           \
  WEFT_OP(X, GxB, ISNAN,    T, isnan,    Test,    x != x)                                                       \
  WEFT_OP(X, GxB, ISFINITE, T, isfinite, Test,    __builtin_isfinite(x))                                        \
  WEFT_OP(X, GrB, TIMES,    T, times,    Binary,  x * y)                                                        \
  WEFT_OP(X, GrB, DIV,      T, div,      Binary,  x / y)                                                        \
  WEFT_OP(X, GxB, RDIV,     T, rdiv,     Binary,  y / x)                                                        \
  WEFT_OP(X, GrB, MIN,      T, min,      Binary,  weft_min##f(x, y))                                            \
  WEFT_OP(X, GrB, MAX,      T, max,      Binary,  weft_max##f(x, y))                                            \
  WEFT_OP(X, GxB, LDEXP,    T, ldexp,    Binary,  __builtin_ldexp##f(x, weft_saturate_int32_t(y)))              \
  WEFT_OP(X, GxB, CMPLX,    T, cmplx,    ToWhole, weft_complex##f(x, y))                                        \
  WEFT_LIBM(X, CBRT, T, cbrt, , f)     WEFT_LIBM(X, EXP2, T, exp2, , f)     WEFT_LIBM(X, EXPM1, T, expm1, , f)  \
  WEFT_LIBM(X, LOG2, T, log2, , f)     WEFT_LIBM(X, LOG10, T, log10, , f)   WEFT_LIBM(X, LOG1P, T, log1p, , f)  \
  WEFT_LIBM(X, CEIL, T, ceil, , f)     WEFT_LIBM(X, FLOOR, T, floor, , f)   WEFT_LIBM(X, ROUND, T, round, , f)  \
  WEFT_LIBM(X, TRUNC, T, trunc, , f)   WEFT_LIBM(X, ERF, T, erf, , f)       WEFT_LIBM(X, ERFC, T, erfc, , f)    \
  WEFT_LIBM(X, LGAMMA, T, lgamma, , f) WEFT_LIBM(X, TGAMMA, T, tgamma, , f)                                     \
  WEFT_LIBM_2(X, ATAN2, T, atan2, f)   WEFT_LIBM_2(X, HYPOT, T, hypot, f)   WEFT_LIBM_2(X, FMOD, T, fmod, f)    \
  WEFT_LIBM_2(X, REMAINDER, T, remainder, f) WEFT_LIBM_2(X, COPYSIGN, T, copysign, f)

#define WEFT_EACH_PART(name, f) weft_complex##f(__builtin_##name##f(__real__ x), __builtin_##name##f(__imag__ x))
#define WEFT_LOG_BASE(base, f) weft_cdivide(__builtin_clog##f(x), __builtin_log##f(base))

#define WEFT_COMPLEX_OPERATORS(T, X, f)                                                                         \
  WEFT_EVERY_TYPE_OPERATORS(T, X, GxB)                                                                          \
  WEFT_FIELD_OPERATORS(T, X, GxB, c, f)                                                                         \
  WEFT_OP(X, GxB, MINV,     T, minv,     Unary,  weft_cdivide(1, x))                                            \
  WEFT_OP(X, GxB, ABS,      T, abs,      ToPart, __builtin_cabs##f(x))                                          \
  WEFT_OP(X, GxB, CARG,     T, carg,     ToPart, __builtin_carg##f(x))                                          \
  WEFT_OP(X, GxB, CREAL,    T, creal,    ToPart, __real__ x)                                                    \
  WEFT_OP(X, GxB, CIMAG,    T, cimag,    ToPart, __imag__ x)                                                    \
  WEFT_OP(X, GxB, CONJ,     T, conj,     Unary,  __builtin_conj##f(x))                                          \
  WEFT_OP(X, GxB, SIGNUM,   T, signum,   Unary,  x == 0 ? weft_complex##f(0, 0) : x / __builtin_cabs##f(x))     \
  WEFT_OP(X, GxB, CEIL,     T, ceil,     Unary,  WEFT_EACH_PART(ceil, f))                                       \
  WEFT_OP(X, GxB, FLOOR,    T, floor,    Unary,  WEFT_EACH_PART(floor, f))                                      \
  WEFT_OP(X, GxB, ROUND,    T, round,    Unary,  WEFT_EACH_PART(round, f))                                      \
  WEFT_OP(X, GxB, TRUNC,    T, trunc,    Unary,  WEFT_EACH_PART(trunc, f))                                      \
  WEFT_OP(X, GxB, EXP2,     T, exp2,     Unary,  weft_cpow##f(2, x))                                            \
  WEFT_OP(X, GxB, EXPM1,    T, expm1,    Unary,  __builtin_cexp(x) - 1.0)                                       \
  WEFT_OP(X, GxB, LOG1P,    T, log1p,    Unary,  __builtin_clog(1.0 + x))                                       \
  WEFT_OP(X, GxB, LOG2,     T, log2,     Unary,  WEFT_LOG_BASE(2, f))                                           \
  WEFT_OP(X, GxB, LOG10,    T, log10,    Unary,  WEFT_LOG_BASE(10, f))                                          \
  WEFT_OP(X, GxB, ISINF,    T, isinf,    Test,   __builtin_isinf(__real__ x) || __builtin_isinf(__imag__ x))    \
  WEFT_OP(X, GxB, ISNAN,    T, isnan,    Test,   x != x)                                                        \
  WEFT_OP(X, GxB, ISFINITE, T, isfinite, Test,   __builtin_isfinite(__real__ x) && __builtin_isfinite(__imag__ x)) \
  WEFT_OP(X, GxB, TIMES,    T, times,    Binary, weft_ctimes##f(x, y))                                          \
  WEFT_OP(X, GxB, DIV,      T, div,      Binary, weft_cdivide(x, y))                                            \
  WEFT_OP(X, GxB, RDIV,     T, rdiv,     Binary, weft_cdivide(y, x))

#define WEFT_POSITIONAL_OPERATORS(T, X)                                            \
  WEFT_OP(X, GxB, POSITIONI,  T, positioni,  UnaryOfRow,    ix)                    \
  WEFT_OP(X, GxB, POSITIONI1, T, positioni1, UnaryOfRow,    ix + 1)                \
  WEFT_OP(X, GxB, POSITIONJ,  T, positionj,  UnaryOfColumn, jx)                    \
  WEFT_OP(X, GxB, POSITIONJ1, T, positionj1, UnaryOfColumn, jx + 1)                \
  WEFT_OP(X, GxB, FIRSTI,     T, firsti,     OfRow,         ix)                    \
  WEFT_OP(X, GxB, FIRSTI1,    T, firsti1,    OfRow,         ix + 1)                \
  WEFT_OP(X, GxB, FIRSTJ,     T, firstj,     OfColumn,      jx)                    \
  WEFT_OP(X, GxB, FIRSTJ1,    T, firstj1,    OfColumn,      jx + 1)                \
  WEFT_OP(X, GxB, SECONDI,    T, secondi,    OfRow,         iy)                    \
  WEFT_OP(X, GxB, SECONDI1,   T, secondi1,   OfRow,         iy + 1)                \
  WEFT_OP(X, GxB, SECONDJ,    T, secondj,    OfColumn,      jy)                    \
  WEFT_OP(X, GxB, SECONDJ1,   T, secondj1,   OfColumn,      jy + 1)                \
  WEFT_OP(X, GrB, ROWINDEX,   T, rowindex,   AtRow,         (uint64_t)ix + y)      \
  WEFT_OP(X, GrB, COLINDEX,   T, colindex,   AtColumn,      (uint64_t)jx + y)      \
  WEFT_OP(X, GrB, DIAGINDEX,  T, diagindex,  AtDiagonal,    (uint64_t)(jx - ix) - y)

#define WEFT_REGION_OPERATORS(X)                              \
  WEFT_BOOL_OP(X, TRIL,    tril,    AtDiagonal, jx - ix <= y) \
  WEFT_BOOL_OP(X, TRIU,    triu,    AtDiagonal, jx - ix >= y) \
  WEFT_BOOL_OP(X, DIAG,    diag,    AtDiagonal, jx - ix == y) \
  WEFT_BOOL_OP(X, OFFDIAG, offdiag, AtDiagonal, jx - ix != y) \
  WEFT_BOOL_OP(X, ROWLE,   rowle,   AtRow,      ix <= y)      \
  WEFT_BOOL_OP(X, ROWGT,   rowgt,   AtRow,      ix > y)       \
  WEFT_BOOL_OP(X, COLLE,   colle,   AtColumn,   jx <= y)      \
  WEFT_BOOL_OP(X, COLGT,   colgt,   AtColumn,   jx > y)

#define WEFT_OPERATORS(X)                                                            \
  WEFT_BOOL_OPERATORS(X)                                                             \
  WEFT_INTEGER_OPERATORS(INT8,   X, int8_t,   uint32_t, WEFT_SIGNED_DIVIDE,   x < 0) \
  WEFT_INTEGER_OPERATORS(INT16,  X, int16_t,  uint32_t, WEFT_SIGNED_DIVIDE,   x < 0) \
  WEFT_INTEGER_OPERATORS(INT32,  X, int32_t,  uint32_t, WEFT_SIGNED_DIVIDE,   x < 0) \
  WEFT_INTEGER_OPERATORS(INT64,  X, int64_t,  uint64_t, WEFT_SIGNED_DIVIDE,   x < 0) \
  WEFT_INTEGER_OPERATORS(UINT8,  X, uint8_t,  uint32_t, WEFT_UNSIGNED_DIVIDE, false) \
  WEFT_INTEGER_OPERATORS(UINT16, X, uint16_t, uint32_t, WEFT_UNSIGNED_DIVIDE, false) \
  WEFT_INTEGER_OPERATORS(UINT32, X, uint32_t, uint32_t, WEFT_UNSIGNED_DIVIDE, false) \
  WEFT_INTEGER_OPERATORS(UINT64, X, uint64_t, uint64_t, WEFT_UNSIGNED_DIVIDE, false) \
  WEFT_FLOAT_OPERATORS(FP32, X, f)                                                   \
  WEFT_FLOAT_OPERATORS(FP64, X, )                                                    \
  WEFT_COMPLEX_OPERATORS(FC32, X, f)                                                 \
  WEFT_COMPLEX_OPERATORS(FC64, X, )                                                  \
  WEFT_POSITIONAL_OPERATORS(INT32, X)                                                \
  WEFT_POSITIONAL_OPERATORS(INT64, X)                                                \
  WEFT_REGION_OPERATORS(X)
// clang-format on

#define WEFT_DECLARE_OPERATOR(symbol, object, opcode, shape, ...) extern const shape::Handle object;
WEFT_OPERATORS(WEFT_DECLARE_OPERATOR)

}  // namespace weft::builtin

// The built-in operators, by number. operator_table.hpp says what each one computes on each type.
#pragma once

#include <cstdint>

namespace weft {

// clang-format off
enum class Opcode : uint8_t {
  none, user,
  // Unary.
  identity, one, ainv, minv, abs, lnot, bnot,
  sqrt, cbrt, exp, exp2, expm1, log, log2, log10, log1p,
  sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh,
  signum, ceil, floor, round, trunc, lgamma, tgamma, erf, erfc, frexpx, frexpe,
  conj, creal, cimag, carg, isinf, isnan, isfinite,
  positioni, positioni1, positionj, positionj1,
  // Binary.
  first, second, any, oneb, plus, minus, rminus, times, div, rdiv, pow, min, max,
  eq, ne, lt, gt, le, ge, iseq, isne, islt, isgt, isle, isge, lor, land, lxor,
  bor, band, bxor, bxnor, bget, bset, bclr, bshift,
  atan2, hypot, fmod, remainder, ldexp, copysign, cmplx,
  firsti, firsti1, firstj, firstj1, secondi, secondi1, secondj, secondj1,
  // Index-unary.
  rowindex, colindex, diagindex, tril, triu, diag, offdiag, colle, colgt, rowle, rowgt,
  valueeq, valuene, valuegt, valuege, valuelt, valuele,
  // GxB_IGNORE_DUP: a marker for build, with no types and no function.
  ignore_dup
};
// clang-format on

constexpr int kOpcodes = static_cast<int>(Opcode::ignore_dup) + 1;

}  // namespace weft

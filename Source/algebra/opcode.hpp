// The built-in operators, by number, and what each costs. operator_table.hpp says what each computes on each type.
#pragma once

#include <cstdint>

namespace weft {

enum class OperatorCost : uint8_t {
  plain,     // a few instructions on a real type, and no position: IS_CHEAP in a template
  ordinary,  // neither of the others
  costly     // fusion stores its result rather than compute it twice
};

// X(opcode, OperatorCost). `none` and `user` come first, and `ignore_dup` last.
// clang-format off
#define WEFT_OPCODES(X)                                                                                   \
  /* No operator, and a user's, whose cost cannot be told from its opcode. */                             \
  X(none, plain)            X(user, ordinary)                                                             \
  /* Unary. */                                                                                            \
  X(identity, plain)        X(one, plain)             X(ainv, plain)            X(minv, ordinary)         \
  X(abs, plain)             X(lnot, plain)            X(bnot, plain)            X(sqrt, costly)           \
  X(cbrt, costly)           X(exp, costly)            X(exp2, costly)           X(expm1, costly)          \
  X(log, costly)            X(log2, costly)           X(log10, costly)          X(log1p, costly)          \
  X(sin, costly)            X(cos, costly)            X(tan, costly)            X(asin, costly)           \
  X(acos, costly)           X(atan, costly)           X(sinh, costly)           X(cosh, costly)           \
  X(tanh, costly)           X(asinh, costly)          X(acosh, costly)          X(atanh, costly)          \
  X(signum, costly)         X(ceil, costly)           X(floor, costly)          X(round, costly)          \
  X(trunc, costly)          X(lgamma, costly)         X(tgamma, costly)         X(erf, costly)            \
  X(erfc, costly)           X(frexpx, costly)         X(frexpe, costly)         X(conj, costly)           \
  X(creal, costly)          X(cimag, costly)          X(carg, costly)           X(isinf, ordinary)        \
  X(isnan, ordinary)        X(isfinite, ordinary)     X(positioni, ordinary)    X(positioni1, ordinary)   \
  X(positionj, ordinary)    X(positionj1, ordinary)                                                       \
  /* Binary. */                                                                                           \
  X(first, plain)           X(second, plain)          X(any, plain)             X(oneb, plain)            \
  X(plus, plain)            X(minus, plain)           X(rminus, plain)          X(times, plain)           \
  X(div, ordinary)          X(rdiv, ordinary)         X(pow, costly)            X(min, plain)             \
  X(max, plain)             X(eq, plain)              X(ne, plain)              X(lt, plain)              \
  X(gt, plain)              X(le, plain)              X(ge, plain)              X(iseq, plain)            \
  X(isne, plain)            X(islt, plain)            X(isgt, plain)            X(isle, plain)            \
  X(isge, plain)            X(lor, plain)             X(land, plain)            X(lxor, plain)            \
  X(bor, plain)             X(band, plain)            X(bxor, plain)            X(bxnor, plain)           \
  X(bget, ordinary)         X(bset, ordinary)         X(bclr, ordinary)         X(bshift, ordinary)       \
  X(atan2, costly)          X(hypot, costly)          X(fmod, costly)           X(remainder, costly)      \
  X(ldexp, costly)          X(copysign, ordinary)     X(cmplx, ordinary)        X(firsti, ordinary)       \
  X(firsti1, ordinary)      X(firstj, ordinary)       X(firstj1, ordinary)      X(secondi, ordinary)      \
  X(secondi1, ordinary)     X(secondj, ordinary)      X(secondj1, ordinary)                               \
  /* Index-unary. */                                                                                      \
  X(rowindex, ordinary)     X(colindex, ordinary)     X(diagindex, ordinary)    X(tril, ordinary)         \
  X(triu, ordinary)         X(diag, ordinary)         X(offdiag, ordinary)      X(colle, ordinary)        \
  X(colgt, ordinary)        X(rowle, ordinary)        X(rowgt, ordinary)        X(valueeq, plain)         \
  X(valuene, plain)         X(valuegt, plain)         X(valuege, plain)         X(valuelt, plain)         \
  X(valuele, plain)                                                                                       \
  /* GxB_IGNORE_DUP: a marker for build, with no types and no function. */                                \
  X(ignore_dup, ordinary)
// clang-format on

enum class Opcode : uint8_t {
#define WEFT_OPCODE_NAME(opcode, cost) opcode,
  WEFT_OPCODES(WEFT_OPCODE_NAME)
#undef WEFT_OPCODE_NAME
};

constexpr int kOpcodes = static_cast<int>(Opcode::ignore_dup) + 1;

inline OperatorCost cost_of(Opcode opcode) {
#define WEFT_OPCODE_COST(opcode, cost) OperatorCost::cost,
  static constexpr OperatorCost kCosts[kOpcodes] = {WEFT_OPCODES(WEFT_OPCODE_COST)};
#undef WEFT_OPCODE_COST
  return kCosts[static_cast<int>(opcode)];
}

}  // namespace weft

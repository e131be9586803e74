// Part of weft.hpp: the mathematical functions, as operators for apply and the element-wise calls. On integers and
// bools they work in double, as those of <cmath> do.
#pragma once

#include "operators.hpp"

namespace weft {
inline namespace v1 {
namespace detail {

template <class T>
using Floating = std::conditional_t<std::is_integral_v<T>, double, T>;

// For float, double, and the complex types.
template <class Handle>
constexpr ByType<Handle> by_floating_type(Handle* fp32, Handle* fp64, Handle* fc32 = nullptr, Handle* fc64 = nullptr) {
  return {nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, fp32, fp64, fc32, fc64};
}

enum class Gives { same, real, truth };

template <Gives Kind = Gives::same>
struct MathUnary : Operator {
  ByType<GrB_UnaryOp> ops;
  template <class T>
  auto on() const {
    using X = Floating<T>;
    using Number = std::conditional_t<Kind == Gives::real, typename Magnitude<X>::Type, X>;
    return UnaryOp<std::conditional_t<Kind == Gives::truth, bool, Number>, X>(pick<X>(ops));
  }
};

struct MathBinary : Operator {
  ByType<GrB_BinaryOp> ops;
  template <class T>
  auto on() const {
    return BinaryOp<Floating<T>>(pick<Floating<T>>(ops));
  }
};

}  // namespace detail

#define WEFT_REALS(name) \
  { {}, detail::by_floating_type(&GxB_##name##_FP32, &GxB_##name##_FP64) }
#define WEFT_FLOATING(name) \
  { {}, detail::by_floating_type(&GxB_##name##_FP32, &GxB_##name##_FP64, &GxB_##name##_FC32, &GxB_##name##_FC64) }

// Apart from the others, so that `using namespace weft::op` does not hide the functions of <cmath>.
namespace op::math {

// clang-format off
inline constexpr detail::MathUnary<>
    sqrt = WEFT_FLOATING(SQRT),   cbrt = WEFT_REALS(CBRT),       exp = WEFT_FLOATING(EXP),     exp2 = WEFT_FLOATING(EXP2),
    expm1 = WEFT_FLOATING(EXPM1), log = WEFT_FLOATING(LOG),      log2 = WEFT_FLOATING(LOG2),   log10 = WEFT_FLOATING(LOG10),
    log1p = WEFT_FLOATING(LOG1P), sin = WEFT_FLOATING(SIN),      cos = WEFT_FLOATING(COS),     tan = WEFT_FLOATING(TAN),
    asin = WEFT_FLOATING(ASIN),   acos = WEFT_FLOATING(ACOS),    atan = WEFT_FLOATING(ATAN),   sinh = WEFT_FLOATING(SINH),
    cosh = WEFT_FLOATING(COSH),   tanh = WEFT_FLOATING(TANH),    asinh = WEFT_FLOATING(ASINH), acosh = WEFT_FLOATING(ACOSH),
    atanh = WEFT_FLOATING(ATANH), ceil = WEFT_FLOATING(CEIL),    floor = WEFT_FLOATING(FLOOR), round = WEFT_FLOATING(ROUND),
    trunc = WEFT_FLOATING(TRUNC), sign = WEFT_FLOATING(SIGNUM),  erf = WEFT_REALS(ERF),        erfc = WEFT_REALS(ERFC),
    lgamma = WEFT_REALS(LGAMMA),  tgamma = WEFT_REALS(TGAMMA);

inline constexpr detail::MathUnary<detail::Gives::truth>
    isnan = WEFT_FLOATING(ISNAN), isinf = WEFT_FLOATING(ISINF), isfinite = WEFT_FLOATING(ISFINITE);

inline constexpr detail::MathBinary
    atan2 = WEFT_REALS(ATAN2), hypot = WEFT_REALS(HYPOT), fmod = WEFT_REALS(FMOD), remainder = WEFT_REALS(REMAINDER),
    copysign = WEFT_REALS(COPYSIGN);
// clang-format on

inline constexpr detail::MathUnary<> conj = {
    {}, detail::by_floating_type(&GrB_IDENTITY_FP32, &GrB_IDENTITY_FP64, &GxB_CONJ_FC32, &GxB_CONJ_FC64)};
inline constexpr detail::MathUnary<detail::Gives::real> real = {
    {}, detail::by_floating_type(&GrB_IDENTITY_FP32, &GrB_IDENTITY_FP64, &GxB_CREAL_FC32, &GxB_CREAL_FC64)};
// A real number is cast to a complex one for these.
inline constexpr detail::MathUnary<detail::Gives::real> imag = {
    {}, detail::by_floating_type(&GxB_CIMAG_FC32, &GxB_CIMAG_FC64, &GxB_CIMAG_FC32, &GxB_CIMAG_FC64)};
inline constexpr detail::MathUnary<detail::Gives::real> arg = {
    {}, detail::by_floating_type(&GxB_CARG_FC32, &GxB_CARG_FC64, &GxB_CARG_FC32, &GxB_CARG_FC64)};

}  // namespace op::math

#undef WEFT_REALS
#undef WEFT_FLOATING

}  // namespace v1
}  // namespace weft

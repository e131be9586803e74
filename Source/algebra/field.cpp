#include "algebra/field.hpp"

#include "base/error.hpp"
#include "kernels/solve/numbers.h"

namespace weft {
namespace {

alignas(std::max_align_t) constexpr char kZero[kLargestFieldType] = {};
constexpr float kSingleOne[] = {1, 0};
constexpr double kDoubleOne[] = {1, 0};

// A share is the square root of the rounding error. The inverse of the least pivot is far from overflowing, and a spike
// that has fallen to it is far from subnormal.
constexpr double kSingleLeast = 0x1p-80, kSingleShare = 0x1p-12, kDoubleLeast = 0x1p-800, kDoubleShare = 0x1p-26;

#define WEFT_CALLS(prefix, one, least, share)                                                                     \
  {                                                                                                               \
    prefix##_plus, prefix##_minus, prefix##_times, prefix##_divide, prefix##_magnitude, kZero, one, least, share, \
        false                                                                                                     \
  }
// In the order of TypeCode.
constexpr weft_field kBuiltinCalls[] = {WEFT_CALLS(weft_fp32, kSingleOne, kSingleLeast, kSingleShare),
                                        WEFT_CALLS(weft_fp64, kDoubleOne, kDoubleLeast, kDoubleShare),
                                        WEFT_CALLS(weft_fc32, kSingleOne, kSingleLeast, kSingleShare),
                                        WEFT_CALLS(weft_fc64, kDoubleOne, kDoubleLeast, kDoubleShare)};

}  // namespace

Field builtin_field(const Type* type) {
  if (!is_floating(type->code)) {
    fail(GrB_DOMAIN_MISMATCH, "{} is not a floating-point type, so it needs a Weft_Arithmetic", display_name(*type));
  }
  return {.type = type, .calls = kBuiltinCalls[static_cast<int>(type->code) - static_cast<int>(TypeCode::fp32)]};
}

Field user_field(const Field::Operators& operators, const void* one) {
  const auto& [plus, minus, times, divide, magnitude] = operators;
  const Type* type = plus->z;
  for (const Operator* op : {plus, minus, times, divide}) {
    if (op->signature != WEFT_BINARY || op->x != type || op->y != type || op->z != type) {
      fail(GrB_DOMAIN_MISMATCH, "{} must take two values of {}, and give one", display_name(*op), display_name(*type));
    }
  }
  if (magnitude->signature != WEFT_UNARY || magnitude->x != type || magnitude->z->code != TypeCode::fp64) {
    fail(GrB_DOMAIN_MISMATCH, "the magnitude must take a value of {}, and give a GrB_FP64", display_name(*type));
  }
  if (type->size > kLargestFieldType) {
    fail(GrB_INVALID_VALUE, "a value in a solve has at most {} bytes, not {}", kLargestFieldType, type->size);
  }
  const auto binary = [](const Operator* op) { return reinterpret_cast<decltype(weft_field::plus)>(op->function); };
  return {.type = type,
          .operators = operators,
          .calls = {.plus = binary(plus),
                    .minus = binary(minus),
                    .times = binary(times),
                    .divide = binary(divide),
                    .magnitude = reinterpret_cast<decltype(weft_field::magnitude)>(magnitude->function),
                    .zero = kZero,
                    .one = one,
                    .least = kDoubleLeast,
                    .share = kDoubleShare,
                    .is_users = true}};
}

}  // namespace weft

#include "types.h"

static Type types[kTypeCount];

/* ANY goes only with PAIR, where every choice gives the same value. */
#define REAL_TYPE(T, type_code, c_type, is_floating)                                                                 \
  (Type) {                                                                                                           \
    .code = type_code, .name = #T, .handle = GrB_##T, .size = sizeof(c_type), .floating = is_floating,               \
    .first = GrB_FIRST_##T,                                                                                          \
    .unary = {NAMED(GrB_AINV_##T), NAMED(GrB_ABS_##T), NAMED(GrB_IDENTITY_##T), NAMED(GxB_ONE_##T)},                 \
    .binary = {NAMED(GrB_PLUS_##T), NAMED(GrB_TIMES_##T), NAMED(GrB_MINUS_##T), NAMED(GrB_MIN_##T),                  \
               NAMED(GrB_MAX_##T),  NAMED(GrB_FIRST_##T), NAMED(GrB_SECOND_##T)},                                    \
    .accumulators = {NAMED(GrB_PLUS_##T), NAMED(GrB_MIN_##T), NAMED(GrB_SECOND_##T)},                                \
    .comparisons = {NAMED(GrB_LT_##T), NAMED(GrB_GT_##T)},                                                           \
    .value_tests = {NAMED(GrB_VALUEEQ_##T), NAMED(GrB_VALUENE_##T), NAMED(GrB_VALUEGT_##T), NAMED(GrB_VALUELE_##T)}, \
    .monoids = {NAMED(GrB_PLUS_MONOID_##T), NAMED(GrB_MIN_MONOID_##T), NAMED(GrB_MAX_MONOID_##T)},                   \
    .semirings = {NAMED(GrB_PLUS_TIMES_SEMIRING_##T),                                                                \
                  NAMED(GrB_MIN_PLUS_SEMIRING_##T),                                                                  \
                  NAMED(GrB_MAX_FIRST_SEMIRING_##T),                                                                 \
                  NAMED(GrB_MIN_SECOND_SEMIRING_##T),                                                                \
                  NAMED(GxB_PLUS_SECOND_##T),                                                                        \
                  NAMED(GxB_PLUS_PAIR_##T),                                                                          \
                  NAMED(GxB_ANY_PAIR_##T)},                                                                          \
  }

static Type boolean_type(void) {
  return (Type){
      .code = kBool,
      .name = "BOOL",
      .handle = GrB_BOOL,
      .size = sizeof(bool),
      .first = GrB_FIRST_BOOL,
      .unary = {NAMED(GrB_LNOT), NAMED(GrB_IDENTITY_BOOL), NAMED(GxB_ONE_BOOL)},
      .binary = {NAMED(GrB_LOR), NAMED(GrB_LAND), NAMED(GrB_LXOR), NAMED(GrB_FIRST_BOOL), NAMED(GrB_SECOND_BOOL)},
      .accumulators = {NAMED(GrB_LOR), NAMED(GrB_LAND), NAMED(GrB_SECOND_BOOL)},
      .comparisons = {NAMED(GrB_LT_BOOL), NAMED(GrB_GT_BOOL)},
      .value_tests = {NAMED(GrB_VALUEEQ_BOOL), NAMED(GrB_VALUENE_BOOL)},
      .monoids = {NAMED(GrB_LOR_MONOID_BOOL), NAMED(GrB_LAND_MONOID_BOOL), NAMED(GrB_LXOR_MONOID_BOOL)},
      .semirings = {NAMED(GrB_LOR_LAND_SEMIRING_BOOL), NAMED(GrB_LXOR_LAND_SEMIRING_BOOL), NAMED(GxB_LOR_SECOND_BOOL),
                    NAMED(GxB_ANY_PAIR_BOOL)},
  };
}

static Type complex_type(void) {
  return (Type){
      .code = kFc64,
      .name = "FC64",
      .handle = GxB_FC64,
      .size = sizeof(GxB_FC64_t),
      .floating = true,
      .first = GxB_FIRST_FC64,
      .unary = {NAMED(GxB_AINV_FC64), NAMED(GxB_CONJ_FC64), NAMED(GxB_CIMAG_FC64), NAMED(GxB_IDENTITY_FC64)},
      .binary = {NAMED(GxB_PLUS_FC64), NAMED(GxB_TIMES_FC64), NAMED(GxB_MINUS_FC64), NAMED(GxB_SECOND_FC64)},
      .accumulators = {NAMED(GxB_PLUS_FC64), NAMED(GxB_SECOND_FC64)},
      .comparisons = {NAMED(GxB_EQ_FC64), NAMED(GxB_NE_FC64)},
      .value_tests = {NAMED(GxB_VALUEEQ_FC64), NAMED(GxB_VALUENE_FC64)},
      .monoids = {NAMED(GxB_PLUS_FC64_MONOID)},
      .semirings = {NAMED(GxB_PLUS_TIMES_FC64), NAMED(GxB_PLUS_SECOND_FC64), NAMED(GxB_ANY_PAIR_FC64)},
  };
}

void load_types(void) {
  types[kBool] = boolean_type();
  types[kUint8] = REAL_TYPE(UINT8, kUint8, uint8_t, false);
  types[kInt32] = REAL_TYPE(INT32, kInt32, int32_t, false);
  types[kInt64] = REAL_TYPE(INT64, kInt64, int64_t, false);
  types[kFp32] = REAL_TYPE(FP32, kFp32, float, true);
  types[kFp64] = REAL_TYPE(FP64, kFp64, double, true);
  types[kFc64] = complex_type();
}

const Type* type_of(TypeCode code) { return &types[code]; }

const Type* draw_type(void) {
  static const TypeCode kWeighted[] = {kBool, kBool, kUint8, kInt32, kInt32, kInt64, kInt64,
                                       kFp32, kFp32, kFp64,  kFp64,  kFp64,  kFc64};
  return type_of(DRAW_FROM(kWeighted));
}

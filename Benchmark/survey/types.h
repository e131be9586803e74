/* The types that the survey draws, and the operators on each.
 * Inputs are whole numbers from 0 to 3 and nothing divides, so a result is exact in any order of evaluation. */
#ifndef WEFT_SURVEY_TYPES_H
#define WEFT_SURVEY_TYPES_H

#include "draw.h"

typedef enum { kBool, kUint8, kInt32, kInt64, kFp32, kFp64, kFc64, kTypeCount } TypeCode;
enum { kLongestList = 8 };

typedef struct {
  TypeCode code;
  const char* name;
  GrB_Type handle;
  size_t size;
  bool floating;
  GrB_BinaryOp first;
  Named unary[kLongestList];
  Named binary[kLongestList];
  Named accumulators[kLongestList];
  Named comparisons[kLongestList]; /* orders, except for the complex type */
  Named value_tests[kLongestList];
  Named monoids[kLongestList];
  Named semirings[kLongestList];
} Type;

/* Call after GrB_init. */
void load_types(void);
const Type* type_of(TypeCode code);
const Type* draw_type(void);

/* Runs a statement in which `Value` names the C type, so that the API's generic macros choose the typed function. */
#define WITH_VALUE_TYPE(type, statement)                  \
  switch ((type)->code) {                                 \
    VALUE_TYPE_CASE(kBool, bool, statement)               \
    VALUE_TYPE_CASE(kUint8, uint8_t, statement)           \
    VALUE_TYPE_CASE(kInt32, int32_t, statement)           \
    VALUE_TYPE_CASE(kInt64, int64_t, statement)           \
    VALUE_TYPE_CASE(kFp32, float, statement)              \
    VALUE_TYPE_CASE(kFp64, double, statement)             \
    VALUE_TYPE_CASE(kFc64, GxB_FC64_t, statement)         \
    default: die("no C type is known for", (type)->name); \
  }
#define VALUE_TYPE_CASE(code, c_type, statement) \
  case code: {                                   \
    typedef c_type Value;                        \
    statement;                                   \
    break;                                       \
  }

#endif

// The C symbols of get and set, in all three spellings.
#include "api/settings/access.hpp"

using namespace weft;

#define GET(Handle, suffix, T)                                        \
  GrB_Info Handle##_get_##suffix(Handle object, T value, int field) { \
    return get_field(__func__, kCurrent, object, field, value);       \
  }
#define SET(Handle, suffix, T)                                        \
  GrB_Info Handle##_set_##suffix(Handle object, T value, int field) { \
    return set_field(__func__, kCurrent, object, field, value);       \
  }
#define CURRENT_SPELLING(Handle, INT)                                                  \
  GET(Handle, INT, int32_t*)                                                           \
  GET(Handle, SIZE, size_t*)                                                           \
  GET(Handle, Scalar, GrB_Scalar)                                                      \
  GET(Handle, String, char*)                                                           \
  GET(Handle, VOID, void*)                                                             \
  SET(Handle, INT, int32_t)                                                            \
  SET(Handle, Scalar, GrB_Scalar)                                                      \
  SET(Handle, String, char*)                                                           \
  GrB_Info Handle##_set_VOID(Handle object, void* value, int field, size_t size) {     \
    return set_field(__func__, kCurrent, object, field, Access::Untyped{value, size}); \
  }

// The parameters come last, since the global calls have no handle among them.
#define TYPED(prefix, verb, suffix, object, ...) \
  GrB_Info prefix##_##verb##_##suffix(__VA_ARGS__) { return verb##_field(__func__, kTyped, object, field, value); }
#define VARIADIC(prefix, verb, object, ...)                                             \
  GrB_Info prefix##_##verb(__VA_ARGS__, ...) {                                          \
    va_list arguments;                                                                  \
    va_start(arguments, field);                                                         \
    const GrB_Info info = verb##_field(__func__, kVariadic, object, field, &arguments); \
    va_end(arguments);                                                                  \
    return info;                                                                        \
  }
#define OLDER_SPELLINGS(prefix, object, ...)                     \
  TYPED(prefix, get, INT32, object, __VA_ARGS__, int32_t* value) \
  TYPED(prefix, get, FP64, object, __VA_ARGS__, double* value)   \
  TYPED(prefix, set, INT32, object, __VA_ARGS__, int32_t value)  \
  TYPED(prefix, set, FP64, object, __VA_ARGS__, double value)    \
  VARIADIC(prefix, get, object, __VA_ARGS__)                     \
  VARIADIC(prefix, set, object, __VA_ARGS__)

extern "C" {

CURRENT_SPELLING(GrB_Global, INT32)
CURRENT_SPELLING(GxB_Context, INT)
CURRENT_SPELLING(GrB_Descriptor, INT32)
CURRENT_SPELLING(GrB_Type, INT32)
CURRENT_SPELLING(GrB_UnaryOp, INT32)
CURRENT_SPELLING(GrB_BinaryOp, INT32)
CURRENT_SPELLING(GrB_IndexUnaryOp, INT32)
CURRENT_SPELLING(GxB_IndexBinaryOp, INT32)
CURRENT_SPELLING(GrB_Monoid, INT32)
CURRENT_SPELLING(GrB_Semiring, INT32)
CURRENT_SPELLING(GrB_Scalar, INT32)
CURRENT_SPELLING(GrB_Vector, INT32)
CURRENT_SPELLING(GrB_Matrix, INT32)

OLDER_SPELLINGS(GxB_Context, context, GxB_Context context, int field)
OLDER_SPELLINGS(GxB_Desc, desc, GrB_Descriptor desc, int field)
OLDER_SPELLINGS(GxB_Vector_Option, v, GrB_Vector v, int field)
OLDER_SPELLINGS(GxB_Matrix_Option, A, GrB_Matrix A, int field)
OLDER_SPELLINGS(GxB_Global_Option, GrB_GLOBAL, int field)

TYPED(GxB_Global_Option, get, INT64, GrB_GLOBAL, int field, int64_t* value)
TYPED(GxB_Global_Option, get, CHAR, GrB_GLOBAL, int field, const char** value)
TYPED(GxB_Global_Option, get, FUNCTION, GrB_GLOBAL, int field, void** value)
TYPED(GxB_Global_Option, set, CHAR, GrB_GLOBAL, int field, const char* value)
TYPED(GxB_Global_Option, set, FUNCTION, GrB_GLOBAL, int field, void* value)
TYPED(GxB_Global_Option, set, FP64_ARRAY, GrB_GLOBAL, int field, double* value)
TYPED(GxB_Global_Option, set, INT64_ARRAY, GrB_GLOBAL, int field, int64_t* value)

GrB_Info GrB_Descriptor_set(GrB_Descriptor desc, int field, int value) {
  return set_field(__func__, kTyped, desc, field, value);
}

GrB_Info GxB_Descriptor_get(int32_t* value, GrB_Descriptor desc, int field) {
  return get_field(__func__, kTyped, desc, field, value);
}

}  // extern "C"

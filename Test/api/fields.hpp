// get and set on any handle, for tests: C++ has no generic macros.
#pragma once

#include <string>

#include "support/check.hpp"
#include "support/handle.hpp"

namespace test {

#define TEST_FIELD_CALLS(Handle, INT)                                                                         \
  inline GrB_Info get(Handle h, int32_t* value, int field) { return Handle##_get_##INT(h, value, field); }    \
  inline GrB_Info get(Handle h, size_t* value, int field) { return Handle##_get_SIZE(h, value, field); }      \
  inline GrB_Info get(Handle h, char* value, int field) { return Handle##_get_String(h, value, field); }      \
  inline GrB_Info get(Handle h, GrB_Scalar value, int field) { return Handle##_get_Scalar(h, value, field); } \
  inline GrB_Info set(Handle h, int32_t value, int field) { return Handle##_set_##INT(h, value, field); }     \
  inline GrB_Info set(Handle h, GrB_Scalar value, int field) { return Handle##_set_Scalar(h, value, field); } \
  inline GrB_Info set(Handle h, std::string value, int field) { return Handle##_set_String(h, value.data(), field); }

TEST_FIELD_CALLS(GrB_Global, INT32)
TEST_FIELD_CALLS(GxB_Context, INT)
TEST_FIELD_CALLS(GrB_Descriptor, INT32)
TEST_FIELD_CALLS(GrB_Type, INT32)
TEST_FIELD_CALLS(GrB_UnaryOp, INT32)
TEST_FIELD_CALLS(GrB_BinaryOp, INT32)
TEST_FIELD_CALLS(GrB_IndexUnaryOp, INT32)
TEST_FIELD_CALLS(GxB_IndexBinaryOp, INT32)
TEST_FIELD_CALLS(GrB_Monoid, INT32)
TEST_FIELD_CALLS(GrB_Semiring, INT32)
TEST_FIELD_CALLS(GrB_Scalar, INT32)
TEST_FIELD_CALLS(GrB_Vector, INT32)
TEST_FIELD_CALLS(GrB_Matrix, INT32)
#undef TEST_FIELD_CALLS

inline Scalar scalar_holding(double value, GrB_Type type = GrB_FP64) {
  Scalar scalar;
  OK(GrB_Scalar_new(scalar.out(), type));
  OK(GrB_Scalar_setElement_FP64(scalar, value));
  return scalar;
}

int32_t integer_field(const auto& handle, int field) {
  int32_t value = -1;
  OK(get(handle, &value, field));
  return value;
}

double real_field(const auto& handle, int field, GrB_Type type = GrB_FP64) {
  const Scalar scalar = scalar_holding(-1, type);
  double value = -1;
  OK(get(handle, scalar, field));
  OK(GrB_Scalar_extractElement_FP64(&value, scalar));
  return value;
}

std::string text_field(const auto& handle, int field) {
  size_t size = 0;
  OK(get(handle, &size, field));
  std::string text(size, '?');
  OK(get(handle, text.data(), field));
  return text.substr(0, text.find('\0'));
}

}  // namespace test

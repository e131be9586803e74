// What the tables of built-in objects are written in. Only this folder includes it.
#pragma once

#include <cstring>
#include <type_traits>

#include "algebra/algebra.hpp"
#include "kernels/scalar.h"

// X(T, ...) for each type of a class, where T is the type's suffix in the C API.
#define WEFT_SIGNED(X, ...) X(INT8, __VA_ARGS__) X(INT16, __VA_ARGS__) X(INT32, __VA_ARGS__) X(INT64, __VA_ARGS__)
#define WEFT_UNSIGNED(X, ...) X(UINT8, __VA_ARGS__) X(UINT16, __VA_ARGS__) X(UINT32, __VA_ARGS__) X(UINT64, __VA_ARGS__)
#define WEFT_FLOATS(X, ...) X(FP32, __VA_ARGS__) X(FP64, __VA_ARGS__)
#define WEFT_COMPLEX(X, ...) X(FC32, __VA_ARGS__) X(FC64, __VA_ARGS__)
#define WEFT_POSITIONS(X, ...) X(INT32, __VA_ARGS__) X(INT64, __VA_ARGS__)
#define WEFT_REALS(X, ...) WEFT_SIGNED(X, __VA_ARGS__) WEFT_UNSIGNED(X, __VA_ARGS__) WEFT_FLOATS(X, __VA_ARGS__)

// X(prefix, T, TypeCode, the C type in kernels), in the order of TypeCode.
// clang-format off
#define WEFT_TYPE_TABLE(X)                                          \
  X(GrB, BOOL, boolean, bool)                                       \
  X(GrB, INT8, int8, int8_t)     X(GrB, UINT8, uint8, uint8_t)      \
  X(GrB, INT16, int16, int16_t)  X(GrB, UINT16, uint16, uint16_t)   \
  X(GrB, INT32, int32, int32_t)  X(GrB, UINT32, uint32, uint32_t)   \
  X(GrB, INT64, int64, int64_t)  X(GrB, UINT64, uint64, uint64_t)   \
  X(GrB, FP32, fp32, float)      X(GrB, FP64, fp64, double)         \
  X(GxB, FC32, fc32, weft_fc32)  X(GxB, FC64, fc64, weft_fc64)
// clang-format on

// Exports `name` as a handle to a constant object.
#define WEFT_HANDLE(name, object)                                                                               \
  extern "C" {                                                                                                  \
  [[gnu::visibility("default")]] constinit auto* name = const_cast<std::decay_t<decltype(object)>*>(&(object)); \
  }

namespace weft::builtin {

constexpr int kTypeCodes = static_cast<int>(TypeCode::user) + 1;

struct Absent {};  // the type of an input that an operator does not have

template <class T>
inline constexpr TypeCode kCodeOf = TypeCode::none;
template <class T>
inline constexpr const Type* kTypeOf = nullptr;

#define WEFT_DECLARE_TYPE(prefix, T, code, c_type)       \
  using T = c_type;                                      \
  extern const GB_Type_opaque T##_type;                  \
  template <>                                            \
  inline constexpr TypeCode kCodeOf<T> = TypeCode::code; \
  template <>                                            \
  inline constexpr const Type* kTypeOf<T> = &T##_type;
WEFT_TYPE_TABLE(WEFT_DECLARE_TYPE)

template <class T>
constexpr bool kIsComplex = std::is_same_v<T, FC32> || std::is_same_v<T, FC64>;

// Users' arrays need not be aligned, so values move through memcpy.
template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

}  // namespace weft::builtin

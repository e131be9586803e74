// Values whose type is known at run time, with GraphBLAS's casts.
#pragma once

#include <GraphBLAS.h>

#include <complex>
#include <cstring>
#include <string>

namespace model {

// The built-in types, then two user types of awkward sizes.
enum Type : uint8_t {
  kBool,
  kInt8,
  kInt16,
  kInt32,
  kInt64,
  kUint8,
  kUint16,
  kUint32,
  kUint64,
  kFp32,
  kFp64,
  kFc32,
  kFc64,
  kSmall,
  kLarge
};
constexpr int kBuiltinTypes = kSmall;

constexpr bool is_signed(Type type) { return type >= kInt8 && type <= kInt64; }
constexpr bool is_integer(Type type) { return type >= kInt8 && type <= kUint64; }
constexpr bool is_floating(Type type) { return type >= kFp32 && type <= kFc64; }  // real or complex
constexpr bool is_complex(Type type) { return type == kFc32 || type == kFc64; }
constexpr bool is_user(Type type) { return type >= kSmall; }
constexpr bool can_cast(Type from, Type to) { return from == to || (!is_user(from) && !is_user(to)); }

size_t size_of(Type type);
std::string name_of(Type type);  // "INT8"

// A predefined object by its symbol, or by that without "GrB_" or "GxB_". Null if there is none.
void* exported(const std::string& symbol);
void* predefined(const std::string& name);

using Complex = std::complex<double>;

struct Value {
  alignas(8) unsigned char bytes[24] = {};
  Type type = kBool;

  static Value from_bytes(Type type, const void* bytes);
  static Value integer(Type type, uint64_t bits);  // wraps into an integer type
  static Value number(Type type, Complex number);  // casts as GraphBLAS does

  template <class T>
  T as() const {
    T result;
    std::memcpy(static_cast<void*>(&result), bytes, sizeof(T));
    return result;
  }
  uint64_t bits() const;  // of a bool or an integer, sign-extended
  long double real() const;
  double imaginary() const;
  Complex complex() const { return {static_cast<double>(real()), imaginary()}; }
  bool truth() const { return real() != 0 || imaginary() != 0; }
  Value cast(Type to) const;
};

// Numeric equality, under which NaN equals itself.
bool operator==(const Value& a, const Value& b);
std::string to_string(const Value& value);

// Passes memory to any typed twin: by value where that takes a value, and by address where it takes a pointer.
struct Untyped {
  const void* address;

  template <class T>
  operator T() const {  // NOLINT(google-explicit-constructor)
    if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(const_cast<void*>(address));
    } else {
      return *static_cast<const T*>(address);
    }
  }
};

}  // namespace model

// Calls the twin of prefix_stem for a run-time type.
#define TYPED(type, prefix, stem, ...)                                   \
  [&]() -> GrB_Info {                                                    \
    switch (type) {                                                      \
      case model::kBool: return prefix##_##stem##_BOOL(__VA_ARGS__);     \
      case model::kInt8: return prefix##_##stem##_INT8(__VA_ARGS__);     \
      case model::kInt16: return prefix##_##stem##_INT16(__VA_ARGS__);   \
      case model::kInt32: return prefix##_##stem##_INT32(__VA_ARGS__);   \
      case model::kInt64: return prefix##_##stem##_INT64(__VA_ARGS__);   \
      case model::kUint8: return prefix##_##stem##_UINT8(__VA_ARGS__);   \
      case model::kUint16: return prefix##_##stem##_UINT16(__VA_ARGS__); \
      case model::kUint32: return prefix##_##stem##_UINT32(__VA_ARGS__); \
      case model::kUint64: return prefix##_##stem##_UINT64(__VA_ARGS__); \
      case model::kFp32: return prefix##_##stem##_FP32(__VA_ARGS__);     \
      case model::kFp64: return prefix##_##stem##_FP64(__VA_ARGS__);     \
      case model::kFc32: return GxB_##stem##_FC32(__VA_ARGS__);          \
      case model::kFc64: return GxB_##stem##_FC64(__VA_ARGS__);          \
      default: return prefix##_##stem##_UDT(__VA_ARGS__);                \
    }                                                                    \
  }()

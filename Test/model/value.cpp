#include "model/value.hpp"

#include <dlfcn.h>

#include <cmath>
#include <cstdio>

namespace model {
namespace {

constexpr struct {
  const char* name;
  size_t size;
} kTypes[] = {{"BOOL", 1},  {"INT8", 1},   {"INT16", 2},  {"INT32", 4},  {"INT64", 8},
              {"UINT8", 1}, {"UINT16", 2}, {"UINT32", 4}, {"UINT64", 8}, {"FP32", 4},
              {"FP64", 8},  {"FC32", 8},   {"FC64", 16},  {"small", 3},  {"large", 24}};

template <class T>
Value holding(Type type, T value) {
  return Value::from_bytes(type, &value);
}

// A long double holds every 64-bit integer, so each cast rounds once.
Value from_parts(Type type, long double real, double imaginary) {
  switch (type) {
    case kBool: return holding(type, real != 0 || imaginary != 0);
    case kFp32: return holding(type, static_cast<float>(real));
    case kFp64: return holding(type, static_cast<double>(real));
    case kFc32: return holding(type, std::complex<float>(static_cast<float>(real), static_cast<float>(imaginary)));
    case kFc64: return holding(type, Complex(static_cast<double>(real), imaginary));
    default: break;
  }
  const uint64_t highest = ~uint64_t{0} >> (64 - 8 * size_of(type) + is_signed(type));
  const int64_t lowest = is_signed(type) ? static_cast<int64_t>(~highest) : 0;
  if (std::isnan(real)) return Value::integer(type, 0);
  if (real >= highest) return Value::integer(type, highest);
  if (real <= lowest) return Value::integer(type, lowest);
  return Value::integer(type, real < 0 ? static_cast<int64_t>(real) : static_cast<uint64_t>(real));
}

// Drops the sign of a NaN, which means nothing.
template <class T>
T plain(T x) {
  return std::isnan(x) ? NAN : x;
}

bool same_number(long double a, long double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

}  // namespace

size_t size_of(Type type) { return kTypes[type].size; }
std::string name_of(Type type) { return kTypes[type].name; }

void* exported(const std::string& symbol) {
  void* variable = dlsym(RTLD_DEFAULT, symbol.c_str());
  return variable ? *static_cast<void**>(variable) : nullptr;
}

void* predefined(const std::string& name) {
  void* standard = exported("GrB_" + name);
  return standard ? standard : exported("GxB_" + name);
}

Value Value::from_bytes(Type type, const void* bytes) {
  Value value;
  value.type = type;
  std::memcpy(value.bytes, bytes, size_of(type));
  return value;
}

Value Value::integer(Type type, uint64_t bits) { return holding(type, type == kBool ? bits != 0 : bits); }
Value Value::number(Type type, Complex number) { return from_parts(type, number.real(), number.imag()); }

uint64_t Value::bits() const {
  switch (type) {
    case kInt8: return as<int8_t>();
    case kInt16: return as<int16_t>();
    case kInt32: return as<int32_t>();
    default: return as<uint64_t>();
  }
}

long double Value::real() const {
  if (type == kFp32 || type == kFc32) return as<float>();
  if (is_floating(type)) return as<double>();
  if (is_signed(type)) return static_cast<int64_t>(bits());
  return bits();
}

double Value::imaginary() const {
  if (type == kFc32) return as<std::complex<float>>().imag();
  return type == kFc64 ? as<Complex>().imag() : 0;
}

Value Value::cast(Type to) const {
  if (to == type) return *this;
  if (!is_floating(type) && !is_floating(to)) return integer(to, bits());
  return from_parts(to, real(), imaginary());
}

bool operator==(const Value& a, const Value& b) {
  if (a.type != b.type) return false;
  if (std::memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0) return true;
  return is_floating(a.type) && same_number(a.real(), b.real()) && same_number(a.imaginary(), b.imaginary());
}

std::string to_string(const Value& value) {
  char text[64];
  if (is_user(value.type)) {
    for (size_t k = 0; k < size_of(value.type); k++) std::snprintf(text + 2 * k, 3, "%02x", value.bytes[k]);
  } else if (is_complex(value.type)) {
    std::snprintf(text, sizeof text, "%.17Lg,%.17g", plain(value.real()), plain(value.imaginary()));
  } else {
    std::snprintf(text, sizeof text, "%.*Lg", is_floating(value.type) ? 17 : 20, plain(value.real()));
  }
  return text;
}

}  // namespace model

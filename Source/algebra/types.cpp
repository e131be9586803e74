// The 13 built-in types and the casts between them. A cast is C's own, except that a complex number first loses its
// imaginary part (unless it becomes bool) and that floating point saturates on its way to an integer.
#include <fmt/core.h>

#include <array>

#include "algebra/builtin.hpp"

namespace weft {
namespace builtin {

#define WEFT_DEFINE_TYPE(prefix, T, code, c_type)                                                      \
  constinit const GB_Type_opaque T##_type{{{Magic::live, #prefix "_" #T}, TypeCode::code, sizeof(T)}}; \
  WEFT_HANDLE(prefix##_##T, T##_type)
WEFT_TYPE_TABLE(WEFT_DEFINE_TYPE)

namespace {

constexpr bool is_integer(TypeCode code) { return code >= TypeCode::int8 && code <= TypeCode::uint64; }
constexpr bool is_complex(TypeCode code) { return code == TypeCode::fc32 || code == TypeCode::fc64; }
constexpr bool saturates(TypeCode to, TypeCode from) { return is_integer(to) && from >= TypeCode::fp32; }
constexpr bool takes_real_part(TypeCode to, TypeCode from) {
  return is_complex(from) && !is_complex(to) && to != TypeCode::boolean;
}

template <class T>
constexpr auto kSaturate = nullptr;
#define WEFT_SATURATION(type) \
  template <>                 \
  constexpr auto kSaturate<type> = weft_saturate_##type;
// clang-format off
WEFT_SATURATION(int8_t) WEFT_SATURATION(int16_t) WEFT_SATURATION(int32_t) WEFT_SATURATION(int64_t)
WEFT_SATURATION(uint8_t) WEFT_SATURATION(uint16_t) WEFT_SATURATION(uint32_t) WEFT_SATURATION(uint64_t)

template <class To, class From>
        // clang-format on
        To convert(From x) {
  if constexpr (takes_real_part(kCodeOf<To>, kCodeOf<From>)) {
    return convert<To>(__real__ x);
  } else if constexpr (saturates(kCodeOf<To>, kCodeOf<From>)) {
    return kSaturate<To>(x);
  } else {
    return static_cast<To>(x);
  }
}

template <class To, class From>
void cast(void* z, const void* x, size_t /*size*/) {
  store(z, convert<To>(load<From>(x)));
}

void copy_value(void* z, const void* x, size_t size) { std::memmove(z, x, size); }

struct TypeEntry {
  const Type* type = nullptr;
  std::string_view kernel_name;
  std::array<weft_cast, kTypeCodes> cast_from = {};
};

#define WEFT_CAST_FROM(prefix, T, code, c_type) cast<To, T>,
template <class To>
constexpr std::array<weft_cast, kTypeCodes> kCastsTo = {nullptr, WEFT_TYPE_TABLE(WEFT_CAST_FROM)};

#define WEFT_TYPE_ENTRY(prefix, T, code, c_type) {&T##_type, #c_type, kCastsTo<T>},
constexpr std::array<TypeEntry, kTypeCodes> kTypes = {{{}, WEFT_TYPE_TABLE(WEFT_TYPE_ENTRY)}};

const TypeEntry& entry(TypeCode code) { return kTypes[static_cast<size_t>(code)]; }

}  // namespace
}  // namespace builtin

const Type* builtin_type(TypeCode code) { return code < TypeCode::user ? builtin::entry(code).type : nullptr; }

std::string_view kernel_type_name(TypeCode code) { return builtin::entry(code).kernel_name; }

std::string_view c_name(const Type& type) {
  if (type.user) return type.user->c_name;
  if (builtin::is_complex(type.code)) return type.code == TypeCode::fc32 ? "GxB_FC32_t" : "GxB_FC64_t";
  return kernel_type_name(type.code);
}

std::string_view display_name(const Type& type) { return display_name(type, "unnamed user type"); }

weft_cast cast_function(const Type* to, const Type* from) {
  if (to->code == TypeCode::user || from->code == TypeCode::user) return builtin::copy_value;
  return builtin::entry(to->code).cast_from[static_cast<size_t>(from->code)];
}

std::string cast_expression(TypeCode to, TypeCode from, std::string_view value) {
  if (to == from) return fmt::format("({})", value);
  const char* part = builtin::takes_real_part(to, from) ? "__real__" : "";
  if (builtin::saturates(to, from)) return fmt::format("weft_saturate_{}({}({}))", kernel_type_name(to), part, value);
  return fmt::format("(({}){}({}))", kernel_type_name(to), part, value);
}

}  // namespace weft

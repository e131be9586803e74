// The conversions that several property tables share.
#include "api/settings/field.hpp"

#include <algorithm>

#include "api/names.hpp"

namespace weft {

Setting Setting::code_of(const Type* type) {
  if (!type) return {.kind = Kind::integer, .absent = true, .number = -1};
  switch (type->code) {
    case TypeCode::user: return integer(GrB_UDT_CODE);
    case TypeCode::fc32: return integer(GxB_FC32_CODE);
    case TypeCode::fc64: return integer(GxB_FC64_CODE);
    default: return integer(static_cast<int32_t>(type->code));
  }
}

Setting Setting::name_of(const Type* type) {
  return type ? text(weft::name_of(*type)) : Setting{.kind = Kind::text, .absent = true};
}

int32_t Setting::as_integer() const {
  int32_t value = 0;
  cast_value(&value, GrB_INT32, &number, GrB_FP64);
  return value;
}

int32_t Setting::one_of(std::initializer_list<int32_t> allowed) const {
  const int32_t value = as_integer();
  if (std::find(allowed.begin(), allowed.end(), value) != allowed.end()) return value;
  std::string choices;
  for (const int32_t choice : allowed) choices += fmt::format("{}{}", choices.empty() ? "" : ", ", choice);
  fail(GrB_INVALID_VALUE, "the value is {}, but must be one of {}", value, choices);
}

}  // namespace weft

// Conversions between a Setting and the argument of a get or set call.
#include "api/settings/access.hpp"

#include <cstring>

#include "api/scalars.hpp"

namespace weft {
namespace {

using Kind = Setting::Kind;

const char* describe(Kind kind) {
  constexpr const char* kDescriptions[] = {"a flag",   "an integer", "a real number", "a size",
                                           "a string", "a pointer",  "an array",      "a value for a GrB_Scalar"};
  return kDescriptions[static_cast<int>(kind)];
}

GrB_Info outcome(const Setting& setting) { return setting.absent ? GrB_NO_VALUE : GrB_SUCCESS; }

// Writes a setting in its own C type.
GrB_Info copy_out(const Setting& setting, void* destination) {
  const auto put = [&](const auto& value) { std::memcpy(destination, &value, sizeof(value)); };
  switch (setting.kind) {
    case Kind::flag: put(setting.as_flag()); break;
    case Kind::integer: put(setting.as_integer()); break;
    case Kind::real: put(setting.number); break;
    case Kind::array: setting.bytes.copy(static_cast<char*>(destination), setting.bytes.size()); break;
    default: put(setting.data);
  }
  return outcome(setting);
}

}  // namespace

Access::Access(Field field, int number, Spellings spelling)
    : field_(std::move(field)), number_(number), spelling_(spelling) {}

void Access::expect(const Setting& setting, bool fits) const {
  if (!fits) fail(GrB_INVALID_VALUE, "field {} holds {}, which this call cannot pass", number_, describe(setting.kind));
}

// The older typed calls fill arrays through a pointer to one item.
bool Access::is_typed_array(const Setting& setting, const Type* type) const {
  return spelling_ == kTyped && setting.kind == Kind::array && setting.type == type;
}

Setting Access::read(const void* destination) const {
  if (!destination) fail(GrB_NULL_POINTER, "value is NULL");
  if (!field_) fail(GrB_INVALID_VALUE, "this object has no field {}", number_);
  if (!(field_.spellings & spelling_)) {
    fail(GrB_INVALID_VALUE, "field {} is reached through {}", number_,
         field_.spellings & kCurrent ? "GrB_get and GrB_set" : "GxB_get and GxB_set");
  }
  return field_.get();
}

GrB_Info Access::get(int32_t* value) const {
  const Setting setting = read(value);
  if (is_typed_array(setting, GrB_INT32)) return copy_out(setting, value);
  expect(setting, setting.is_whole());
  *value = setting.as_integer();
  return outcome(setting);
}

GrB_Info Access::get(int64_t* values) const {
  const Setting setting = read(values);
  expect(setting, is_typed_array(setting, GrB_INT64));
  return copy_out(setting, values);
}

GrB_Info Access::get(double* value) const {
  const Setting setting = read(value);
  if (is_typed_array(setting, GrB_FP64)) return copy_out(setting, value);
  expect(setting, field_.mixes_numbers ? setting.is_number() : setting.kind == Kind::real);
  *value = setting.number;
  return outcome(setting);
}

GrB_Info Access::get(size_t* value) const {
  const Setting setting = read(value);
  switch (setting.kind) {
    case Kind::size: *value = static_cast<size_t>(setting.number); break;
    case Kind::text: *value = setting.bytes.size() + 1; break;
    case Kind::array: *value = setting.bytes.size(); break;
    case Kind::pointer: *value = sizeof(void*); break;
    default: expect(setting, false);
  }
  return outcome(setting);
}

GrB_Info Access::get(char* value) const {
  const Setting setting = read(value);
  expect(setting, setting.kind == Kind::text);
  std::memcpy(value, setting.bytes.c_str(), setting.bytes.size() + 1);
  return outcome(setting);
}

GrB_Info Access::get(void* value) const {
  const Setting setting = read(value);
  expect(setting, setting.kind == Kind::pointer || setting.kind == Kind::array);
  return copy_out(setting, value);
}

GrB_Info Access::get(const char** value) const {
  const Setting setting = read(value);
  expect(setting, setting.kind == Kind::text && setting.data);
  return copy_out(setting, static_cast<void*>(value));
}

GrB_Info Access::get(void** value) const {
  const Setting setting = read(value);
  expect(setting, setting.kind == Kind::pointer);
  return copy_out(setting, static_cast<void*>(value));
}

GrB_Info Access::get(GrB_Scalar value) const {
  const Setting setting = read(value);
  const bool entry = setting.kind == Kind::entry;
  expect(setting, entry || setting.is_number() || setting.kind == Kind::size);
  const Type* type = entry ? setting.type : GrB_FP64;
  Object& scalar = writable(&scalar_for(value, type, "value"), "value");
  if (entry && scalar.type() != type) {
    fail(GrB_DOMAIN_MISMATCH, "field {} holds {}, but the scalar is {}", number_, display_name(*type),
         display_name(*scalar.type()));
  }
  if (setting.absent) return GrB_NO_VALUE;
  const void* source = entry ? setting.data : &setting.number;
  if (!source) {
    scalar.clear();
  } else {
    Value cast(scalar.type()->size);
    cast_value(cast.data(), scalar.type(), source, type);
    scalar.set(0, 0, cast.data());
  }
  return GrB_SUCCESS;
}

GrB_Info Access::get(va_list* arguments) const {
  void* destination = va_arg(*arguments, void*);
  const Setting setting = read(destination);
  expect(setting, setting.kind != Kind::text || setting.data);
  return copy_out(setting, destination);
}

// The present value, which tells what kind the field takes.
Setting Access::writable_setting() const {
  Setting setting = read(this);
  if (!field_.set) fail(GrB_INVALID_VALUE, "field {} of this object cannot be changed", number_);
  return setting;
}

void Access::set(int32_t value) const {
  const Setting setting = writable_setting();
  expect(setting, field_.mixes_numbers ? setting.is_number() : setting.is_whole());
  field_.set(Setting::integer(value));
}

void Access::set(double value) const {
  const Setting setting = writable_setting();
  expect(setting, field_.mixes_numbers ? setting.is_number() : setting.kind == Kind::real);
  field_.set(Setting::real(value));
}

void Access::set(GrB_Scalar value) const {
  live(unwrap(value), "value");
  const Setting setting = writable_setting();
  expect(setting, setting.is_number());
  field_.set(Setting::real(*static_cast<const double*>(scalar_value(value, GrB_FP64, "value").data())));
}

void Access::set(const char* value) const {
  required(value, "value");
  const Setting setting = writable_setting();
  expect(setting, setting.kind == Kind::text);
  field_.set(Setting::text(value));
}

void Access::set(void* function) const {
  const Setting setting = writable_setting();
  expect(setting, setting.kind == Kind::pointer);
  field_.set(Setting::pointer(function));
}

void Access::set_array(const void* items, const Type* type) const {
  Setting setting = writable_setting();
  expect(setting, setting.kind == Kind::array && setting.type == type);
  setting.bytes = items ? std::string(static_cast<const char*>(items), setting.bytes.size()) : "";
  field_.set(setting);
}

void Access::set(Untyped untyped) const {
  Setting setting = writable_setting();
  if (setting.kind == Kind::pointer) {
    if (untyped.size != sizeof(void*)) {
      fail(GrB_INVALID_VALUE, "field {} holds a pointer, but the size is {}", number_, untyped.size);
    }
    setting.data = untyped.value;
  } else {
    expect(setting, setting.kind == Kind::array);
    const size_t size = std::min(untyped.size, setting.bytes.size());
    if (untyped.value && size == 0) fail(GrB_INVALID_VALUE, "field {} holds an array, but the size is 0", number_);
    setting.bytes = untyped.value ? std::string(static_cast<const char*>(untyped.value), size) : "";
  }
  field_.set(setting);
}

void Access::set(va_list* arguments) const {
  const Setting setting = writable_setting();
  switch (setting.kind) {
    case Kind::real: return set(va_arg(*arguments, double));
    case Kind::text: return set(va_arg(*arguments, const char*));
    case Kind::pointer: return set(va_arg(*arguments, void*));
    case Kind::array: return set_array(va_arg(*arguments, void*), setting.type);
    default: return set(int32_t{va_arg(*arguments, int)});
  }
}

}  // namespace weft

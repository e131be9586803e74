// get and set are a table of properties for each kind of object. A property reads and writes a Setting, and each
// spelling of the calls only converts between that and its C argument.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "api/boundary.hpp"

namespace weft {

struct Setting {
  enum class Kind {
    flag,     // `number`: 0 or 1. The variadic get writes a bool.
    integer,  // `number`
    real,     // `number`
    size,     // `number`
    text,     // `bytes`; a global one also has a lasting copy in `data`
    pointer,  // `data` itself
    array,    // `bytes`, holding items of `type`. On set, empty asks for the default.
    entry     // `data`: null, or a value of exactly `type`
  };
  Kind kind = Kind::integer;
  bool absent = false;  // GrB_NO_VALUE
  double number = 0;
  std::string bytes;
  const void* data = nullptr;
  const Type* type = nullptr;

  static Setting flag(bool value) { return {.kind = Kind::flag, .number = value ? 1.0 : 0.0}; }
  static Setting integer(int32_t value) { return {.kind = Kind::integer, .number = static_cast<double>(value)}; }
  static Setting real(double value) { return {.kind = Kind::real, .number = value}; }
  static Setting size(size_t value) { return {.kind = Kind::size, .number = static_cast<double>(value)}; }
  static Setting text(std::string_view value) { return {.kind = Kind::text, .bytes = std::string(value)}; }
  static Setting lasting_text(const char* value) { return {.kind = Kind::text, .bytes = value, .data = value}; }
  static Setting entry(const void* value, const Type* type) {
    return {.kind = Kind::entry, .data = value, .type = type};
  }
  template <class T>
  static Setting pointer(T* value) {
    return {.kind = Kind::pointer, .data = reinterpret_cast<const void*>(value)};
  }
  template <class Array>
  static Setting array(const Array& items, const Type* type) {
    return {
        .kind = Kind::array, .bytes = std::string(reinterpret_cast<const char*>(&items), sizeof(items)), .type = type};
  }
  // A GrB_Type_Code and a GrB_NAME, which are absent for a null type.
  static Setting code_of(const Type* type);
  static Setting name_of(const Type* type);

  bool is_whole() const { return kind == Kind::flag || kind == Kind::integer; }
  bool is_number() const { return is_whole() || kind == Kind::real; }
  bool as_flag() const { return as_integer() != 0; }
  int32_t as_integer() const;
  // The integer, or GrB_INVALID_VALUE unless it is one of `allowed`.
  int32_t one_of(std::initializer_list<int32_t> allowed) const;
  template <class Function>
  void to_function(Function*& function) const {
    function = reinterpret_cast<Function*>(const_cast<void*>(data));
  }
};

// Which calls reach a field, as a sum.
enum Spellings : int {
  kCurrent = 1,   // GrB_get and GrB_set
  kTyped = 2,     // GxB_*_get_INT32 and the like
  kVariadic = 4,  // GxB_get and GxB_set
  kOlder = kTyped | kVariadic,
  kAnySpelling = kCurrent | kOlder
};

// One field of one object.
struct Field {
  std::function<Setting()> get;             // null if the object has no such field
  std::function<void(const Setting&)> set;  // null if it is read-only. It is given the kind that `get` returns.
  int spellings = kAnySpelling;
  bool mixes_numbers = false;  // an integer may stand for a real, and the reverse

  explicit operator bool() const { return get != nullptr; }
};

template <class Owner>
struct Property {
  int field;
  Setting (*get)(const Owner&);
  void (*set)(Owner&, const Setting&) = nullptr;
  int spellings = kAnySpelling;
};

template <class Owner, size_t N>
Field look_up(const Property<Owner> (&table)[N], std::type_identity_t<Owner>& owner, int field) {
  for (const Property<Owner>& property : table) {
    if (property.field != field) continue;
    Field found = {.get = [&] { return property.get(owner); }, .spellings = property.spellings};
    if (property.set) found.set = [&](const Setting& value) { property.set(owner, value); };
    return found;
  }
  return {};
}

// Each checks its handle.
Field find_field(GrB_Global global, int field);
Field find_field(GxB_Context context, int field);
Field find_field(GrB_Descriptor descriptor, int field);
Field find_field(GrB_Type type, int field);
Field find_field(GrB_UnaryOp op, int field);
Field find_field(GrB_BinaryOp op, int field);
Field find_field(GrB_IndexUnaryOp op, int field);
Field find_field(GxB_IndexBinaryOp op, int field);
Field find_field(GrB_Monoid monoid, int field);
Field find_field(GrB_Semiring semiring, int field);
Field find_field(GrB_Scalar scalar, int field);
Field find_field(GrB_Vector vector, int field);
Field find_field(GrB_Matrix matrix, int field);

}  // namespace weft

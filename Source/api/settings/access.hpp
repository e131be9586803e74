// One get or set call, from finding its field to converting its argument.
#pragma once

#include <cstdarg>

#include "api/control.hpp"
#include "api/settings/field.hpp"

namespace weft {

// Each member throws GrB_INVALID_VALUE if the field does not hold what the argument's type can carry.
class Access {
 public:
  Access(Field field, int number, Spellings spelling);

  GrB_Info get(int32_t* value) const;
  GrB_Info get(int64_t* values) const;
  GrB_Info get(double* value) const;
  GrB_Info get(size_t* value) const;
  GrB_Info get(char* value) const;
  GrB_Info get(void* value) const;
  GrB_Info get(const char** value) const;
  GrB_Info get(void** value) const;
  GrB_Info get(GrB_Scalar value) const;
  GrB_Info get(va_list* arguments) const;

  struct Untyped {
    const void* value;
    size_t size;
  };
  void set(int32_t value) const;
  void set(double value) const;
  void set(const char* value) const;
  void set(void* function) const;
  void set(double* values) const { set_array(values, GrB_FP64); }
  void set(int64_t* values) const { set_array(values, GrB_INT64); }
  void set(Untyped untyped) const;
  void set(GrB_Scalar value) const;
  void set(va_list* arguments) const;

 private:
  Setting read(const void* destination) const;
  Setting writable_setting() const;
  void expect(const Setting& setting, bool fits) const;
  bool is_typed_array(const Setting& setting, const Type* type) const;
  void set_array(const void* items, const Type* type) const;

  Field field_;
  int number_;
  Spellings spelling_;
};

template <class Handle, class Argument>
GrB_Info get_field(const char* function, Spellings spelling, Handle handle, int field, Argument value) {
  return guard(function, [&] { return Access(find_field(handle, field), field, spelling).get(value); });
}

template <class Handle, class Argument>
GrB_Info set_field(const char* function, Spellings spelling, Handle handle, int field, Argument value) {
  std::string* log = nullptr;
  if constexpr (ObjectHandle<Handle>) log = error_log(unwrap(handle));
  if constexpr (std::is_convertible_v<Handle, ControlObject*>) log = error_log(handle);
  return guard(function, log, [&] { Access(find_field(handle, field), field, spelling).set(value); });
}

}  // namespace weft

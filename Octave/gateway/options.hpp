// The descriptor of an operation, from a struct. GrB.descriptorinfo lists the fields.
#pragma once

#include "format.hpp"
#include "value.hpp"

namespace gateway {

class Options {
 public:
  string kind = "grb";  // as value_of_kind takes it
  string base = "default";
  Format format;
  bool transposed[2] = {};

  Options() = default;
  Options(const Options&) = delete;
  ~Options() { GrB_Descriptor_free(&descriptor_); }

  void read(const Value& structure);
  // One of the engine's own fields.
  void set(int field, int setting);
  operator GrB_Descriptor() const { return descriptor_; }
  GrB_Index first_index() const { return base.starts_with("zero") ? 0 : 1; }

 private:
  bool read_field(const string& field, const string& value);

  GrB_Descriptor descriptor_ = nullptr;
  bool was_read_ = false;
};

}  // namespace gateway

#include "options.hpp"

#include <algorithm>

#include "convert.hpp"
#include "text.hpp"

namespace gateway {
namespace {

constexpr struct {
  const char *field, *value;
  int number, setting;
} kSettings[] = {
    {"out", "replace", GrB_OUTP, GrB_REPLACE},
    {"in0", "transpose", GrB_INP0, GrB_TRAN},
    {"in1", "transpose", GrB_INP1, GrB_TRAN},
    {"mask", "complement", GrB_MASK, GrB_COMP},
    {"mask", "structural", GrB_MASK, GrB_STRUCTURE},
    {"mask", "structure", GrB_MASK, GrB_STRUCTURE},
    {"mask", "structural complement", GrB_MASK, GrB_COMP_STRUCTURE},
    {"axb", "saxpy", GxB_AxB_METHOD, GxB_AxB_SAXPY},
    {"axb", "gustavson", GxB_AxB_METHOD, GxB_AxB_GUSTAVSON},
    {"axb", "hash", GxB_AxB_METHOD, GxB_AxB_HASH},
    {"axb", "dot", GxB_AxB_METHOD, GxB_AxB_DOT},
};

bool is_among(const string& value, std::initializer_list<const char*> choices) {
  return std::find(choices.begin(), choices.end(), value) != choices.end();
}

}  // namespace

void Options::read(const Value& structure) {
  if (was_read_ || !structure.is(Value::Kind::structure) || !structure.shape.is_scalar()) {
    fail("a descriptor is one struct");
  }
  was_read_ = true;
  for (size_t k = 0; k < structure.fields.size(); k++) {
    const string& field = structure.fields[k];
    const Value& value = structure.items[k];
    if (field == "nthreads" || field == "chunk" || (!value.object && value.shape.is_empty())) continue;
    if (!read_field(field, lower_case(to_text(value)))) {
      fail("a descriptor cannot have " + field + " = '" + value.text + "'");
    }
  }
}

void Options::set(int field, int setting) {
  if (!descriptor_) check(GrB_Descriptor_new(&descriptor_));
  check(GrB_Descriptor_set_INT32(descriptor_, setting, field));
  if (setting == GrB_TRAN) transposed[field == GrB_INP1] = true;
}

bool Options::read_field(const string& field, const string& value) {
  if (field == "format") {
    const std::optional<Format> parsed = value == "default" ? Format() : Format::parse(value);
    format = parsed.value_or(Format());
    return parsed.has_value();
  }
  if (field == "kind") {
    kind = is_among(value, {"default", "ghb"}) ? "grb" : is_among(value, {"matlab", "octave"}) ? "builtin" : value;
    return is_among(kind, {"grb", "sparse", "full", "builtin"});
  }
  if (field == "base") {
    base = value;
    return is_among(
        base, {"default", "zero-based", "zero-based int", "one-based", "one-based int", "one-based double", "double"});
  }
  for (const auto& row : kSettings) {
    if (field != row.field || (value != row.value && value != "default")) continue;
    if (value != "default") set(row.number, row.setting);
    return true;
  }
  return false;
}

}  // namespace gateway

// Making, converting, printing and storing objects.
#include <cstring>

#include "../call.hpp"
#include "../options.hpp"

namespace gateway {
namespace {

Matrix deserialized(const Value& argument) {
  if (!argument.is_matrix() || type_of(argument) != type_named("uint8") || shape_of(argument).is_empty()) {
    fail("a blob is a uint8 vector from GrB.serialize");
  }
  const Value blob = argument.is(Value::Kind::object) ? full_value(to_matrix(argument)) : argument;
  Matrix A;
  check(GxB_Matrix_deserialize(A.address(), nullptr, blob.data, blob.shape.cells(), nullptr));
  A.type();  // refuses a user-defined one
  return A;
}

// (A, compression)
void serialize(Call& call) {
  Options options;
  options.set(GxB_COMPRESSION, static_cast<int>(to_integer(call.at(1), "a level")));
  void* bytes = nullptr;
  GrB_Index count = 0;
  check(GxB_Matrix_serialize(&bytes, &count, call.matrix(0), options));
  const std::unique_ptr<void, decltype(&free)> owner(bytes, free);
  Value blob = host::new_full(type_named("uint8"), {count, 1});
  memcpy(blob.data, bytes, count);
  call.give(std::move(blob));
}

// That of a new matrix of this shape.
int default_orientation(Shape shape) { return Matrix(kLogical, shape).get(GxB_FORMAT); }

Object copy_of(const Value& source, const Type* type, Format format) {
  Object object = [&] {
    if (!source.is(Value::Kind::structure)) return to_object(source).snapshot();
    const Value* blob = find_field(source, "blob");
    if (!blob) fail("this struct did not come from struct(G)");
    return Object(deserialized(*blob));
  }();
  if (source.type && format.orientation == GxB_NO_FORMAT) format.orientation = default_orientation(source.shape);
  if (type && *type != object.type()) object = Object(cast(object.matrix(), *type));
  // Otherwise the copy goes on sharing all that is known about the matrix.
  const bool turns = format.orientation != GxB_NO_FORMAT && format.orientation != object.matrix().get(GxB_FORMAT);
  if (turns || format.sparsity) format.apply_to(object.writable());
  return object;
}

// (A) or (m, n), and then a type, a format or both.
void construct(Call& call) {
  const Type* type = nullptr;
  Format format;
  size_t count = call.inputs.size();
  for (; count > 0 && call.at(count - 1).is(Value::Kind::text); count--) {
    const string& text = call.text(count - 1);
    if (const Type* named = find_type(text)) {
      type = named;
    } else if (const std::optional<Format> parsed = Format::parse(text)) {
      if (parsed->orientation != GxB_NO_FORMAT) format.orientation = parsed->orientation;
      format.sparsity |= parsed->sparsity;
    } else {
      fail("'" + text + "' is neither a type nor a format");
    }
  }
  if (count == 1) return call.give(copy_of(call.at(0), type, format));
  if (count != 2) fail("usage: GrB(A, type, format) or GrB(m, n, type, format)");
  Matrix A(type ? *type : kDouble, {to_dimension(call.at(0)), to_dimension(call.at(1))});
  format.apply_to(A);
  call.give(std::move(A));
}

void give_as(Call& call, const Type& type, const string& kind) {
  Object& object = call.object(0);
  call.give(value_of_kind(object.type() == type ? object.snapshot() : Object(cast(object.matrix(), type)), kind));
}

// (A, kind)
void convert(Call& call) { give_as(call, type_of(call.at(0)), call.text(1)); }
void to_double(Call& call) { give_as(call, common_type(type_of(call.at(0)), kDouble), "builtin"); }
void to_logical(Call& call) { give_as(call, kLogical, "builtin"); }

// (A) or (A, level)
void print(Call& call) {
  call.allow_at_most(2);
  const int64_t level = call.has(1) ? to_integer(call.at(1), "a level") : int64_t{GxB_SHORT};
  if (level < GxB_SILENT || level > GxB_COMPLETE_VERBOSE) fail("a level is from 0 to 5");
  check(GxB_Matrix_fprint(call.matrix(0), "", static_cast<int>(level), nullptr));
}

}  // namespace

Commands object_commands() {
  return {
      {"new", construct},
      {"convert", convert},
      {"double", to_double},
      {"logical", to_logical},
      {"print", print},
      {"serialize", serialize},
      {"deserialize", [](Call& c) { c.give(deserialized(c.at(0))); }},
      {"wait", [](Call& c) { c.matrix(0).wait(); }},
      {"objects", [](Call& c) { c.give(count_value(Object::count())); }},
  };
}

}  // namespace gateway

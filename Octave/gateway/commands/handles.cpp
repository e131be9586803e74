// What is particular to GhB: going between the two classes, and the properties that get and set reach.
#include "../call.hpp"
#include "../format.hpp"
#include "../text.hpp"

namespace gateway {
namespace {

// With a new object of the other class for each one in it, at any depth of cells. Nothing if there is none.
std::optional<Value> reclassed(const Value& value, bool as_handle) {
  if (value.is(Value::Kind::object) && value.is_handle != as_handle) {
    Value twin = object_value(value.object->snapshot());
    twin.is_handle = as_handle;
    return twin;
  }
  if (!value.is(Value::Kind::cell)) return std::nullopt;
  std::optional<Value> cell;
  for (size_t k = 0; k < value.items.size(); k++) {
    std::optional<Value> item = reclassed(value.items[k], as_handle);
    if (!item) continue;
    if (!cell) cell = cell_value(value.items, value.shape);
    cell->items[k] = std::move(*item);
  }
  return cell;
}

// ({values})
void reclass(Call& call, bool as_handle) {
  std::optional<Value> cell = reclassed(call.at(0), as_handle);
  call.give(cell ? std::move(*cell) : cell_value(call.at(0).items, call.at(0).shape));
}

struct IndexArray {
  int bits, hint;
};

IndexArray index_array(const string& property) {
  if (property == "offset") return {.bits = GxB_OFFSET_INTEGER_BITS, .hint = GxB_OFFSET_INTEGER_HINT};
  if (property == "row") return {.bits = GxB_ROWINDEX_INTEGER_BITS, .hint = GxB_ROWINDEX_INTEGER_HINT};
  if (property == "column" || property == "col") {
    return {.bits = GxB_COLINDEX_INTEGER_BITS, .hint = GxB_COLINDEX_INTEGER_HINT};
  }
  fail("a property is 'format', 'iso', 'offset', 'row' or 'column', not '" + property + "'");
}

// (A, property)
void get(Call& call) {
  call.allow_at_most(2);
  const Matrix& A = call.matrix(0);
  const string property = lower_case(call.text(1));
  if (property == "format") {
    call.give(text_value(string(form_name(A.get(GxB_SPARSITY_STATUS))) + " " + orientation_name(A.get(GxB_FORMAT))));
  } else if (property == "iso") {
    call.give(logical_value(A.get(GxB_ISO)));
  } else {
    call.give(number_value(A.get(index_array(property).bits)));
  }
}

// (H, property, value)
void set(Call& call) {
  call.allow_at_most(3);
  if (!call.at(0).is_handle) fail("set changes its matrix in place, so that must be a GhB");
  const string property = lower_case(call.text(1));
  if (property == "format") {
    const std::optional<Format> format = Format::parse(call.text(2));
    if (!format) fail("'" + call.text(2) + "' is not a format");
    format->apply_to(call.object(0).writable());
  } else if (property == "iso") {
    const bool iso = to_integer(call.at(2), "iso") != 0;
    call.object(0).writable().set(GxB_ISO, iso);
  } else {
    const int hint = index_array(property).hint;
    const int64_t bits = to_integer(call.at(2), "a width");
    if (bits != 32 && bits != 64) fail("a width is 32 or 64");
    call.object(0).writable().set(hint, static_cast<int>(bits));
  }
}

}  // namespace

Commands handle_commands() {
  return {
      {"as values", [](Call& c) { reclass(c, /*as_handle=*/false); }},
      {"as handles", [](Call& c) { reclass(c, /*as_handle=*/true); }},
      {"get", get},
      {"set", set},
  };
}

}  // namespace gateway

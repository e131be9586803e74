// Defining, describing and listing operators.
#include "../operators.hpp"

#include "../call.hpp"
#include "../text.hpp"

namespace gateway {
namespace {

// (name, code, types of a whole function's parameters, identity)
void define(Call& call) {
  Definition definition{.name = call.text(0), .code = call.text(1)};
  if (is_reserved_name(definition.name)) fail("'" + definition.name + "' is the name of a built-in operator");
  for (const string& type : split(call.text(2), ',')) {
    if (!type.empty()) definition.parameters.push_back(&type_named(type));
  }
  if (call.has(3)) definition.identity = scalar_of(call.matrix(3));
  define_operator(std::move(definition));
}

void print_operator(const string& kind, const string& name, const Type& type) {
  const char* title = name.c_str();
  if (kind == "unop") {
    check(GxB_UnaryOp_fprint(unary_op(name, type), title, GxB_COMPLETE, nullptr));
  } else if (kind == "monoid") {
    check(GxB_Monoid_fprint(monoid(name, type), title, GxB_COMPLETE, nullptr));
  } else if (kind == "semiring") {
    check(GxB_Semiring_fprint(semiring(name, type), title, GxB_COMPLETE, nullptr));
  } else if (kind == "selectop") {
    check(GxB_IndexUnaryOp_fprint(select_op(name, type, constant(1, type)).handle, title, GxB_COMPLETE, nullptr));
  } else if (!built_in_stem(Family::position, name).empty()) {
    check(GxB_IndexUnaryOp_fprint(position_op(name, constant(1, kInt64)).handle, title, GxB_COMPLETE, nullptr));
  } else {
    check(GxB_BinaryOp_fprint(binary_op(name, type), title, GxB_COMPLETE, nullptr));
  }
}

template <class Attempt>
bool succeeds(const Attempt& attempt) try {
  attempt();
  return true;
} catch (const Failure&) {
  return false;
}

// (kind, name, type)
void describe(Call& call) {
  const string &kind = call.text(0), &name = call.text(1);
  const Type& type = type_named(call.text(2));
  // Some operators have a type of their own, which only one in the name overrides.
  if (!succeeds([&] { print_operator(kind, name + "." + type.name, type); })) print_operator(kind, name, type);
}

// Each of the names with each type for which `make` accepts it.
template <class Make>
std::vector<string> with_types(const std::vector<string>& names, const Make& make) {
  std::vector<string> list;
  for (const string& name : names) {
    for (const Type& type : all_types()) {
      const string typed = name + "." + type.name;
      if (succeeds([&] { make(typed, type); })) list.push_back(typed);
    }
  }
  return list;
}

std::vector<string> monoid_names() {
  return {"+", "*", "any", "min", "max", "|", "&", "xor", "xnor", "bitor", "bitand", "bitxor", "bitxnor"};
}

std::vector<string> semiring_names() {
  std::vector<string> list;
  const std::vector<string> multiplies = with_types(usual_names(Family::binary), binary_op);
  for (const string& add : monoid_names()) {
    for (const string& multiply : multiplies) {
      const Type& type = result_type(binary_op(multiply, kDouble));
      if (succeeds([&] { monoid(add + "." + type.name, type); })) list.push_back((add + ".").append(multiply));
    }
  }
  return list;
}

std::vector<string> names_of(const string& kind) {
  if (kind == "unops") return with_types(usual_names(Family::unary), unary_op);
  if (kind == "binops") return with_types(usual_names(Family::binary), binary_op);
  if (kind == "monoids") return with_types(monoid_names(), monoid);
  if (kind == "semirings") return semiring_names();
  std::vector<string> tests = usual_names(Family::test_on_zero);
  for (string& name : usual_names(Family::test_on_scalar)) tests.push_back(std::move(name));
  return tests;
}

// (kind)
void list(Call& call) {
  std::vector<Value> items;
  for (string& name : names_of(call.text(0))) items.push_back(text_value(std::move(name)));
  const Shape shape = {items.size(), 1};
  call.give(cell_value(std::move(items), shape));
}

}  // namespace

Commands operator_commands() { return {{"define", define}, {"describe", describe}, {"list", list}}; }

}  // namespace gateway

#include "operators.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "text.hpp"

namespace gateway {
namespace {

enum class Use { unary, binary, monoid, semiring, select };

struct State {
  std::map<string, Definition> definitions;
  std::map<std::tuple<Use, const Type*, string>, void*> known;
};
// Never destroyed, because the engine may have ended by then.
State& state = *new State;

// What is made stays alive, because a monoid or semiring may be built on it.
template <class Make>
auto remembered(Use use, const string& name, const Type& type, const Make& make) {
  const std::tuple key(use, &type, name);
  const auto found = state.known.find(key);
  if (found != state.known.end()) return static_cast<decltype(make())>(found->second);
  auto* handle = make();
  state.known[key] = handle;
  return handle;
}

template <class Handle>
Handle symbol(const string& name) {
  static void* const library = [] {
    Dl_info info{};
    dladdr(reinterpret_cast<void*>(&Weft_last_error), &info);
    return dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  }();
  for (const char* prefix : {"GrB_", "GxB_"}) {
    if (void* address = dlsym(library, (prefix + name).c_str())) return *static_cast<Handle*>(address);
  }
  return nullptr;
}

bool gives_an_index(const string& stem) {
  for (const char* start : {"POSITION", "FIRSTI", "FIRSTJ", "SECONDI", "SECONDJ"}) {
    if (stem.starts_with(start)) return true;
  }
  return stem.ends_with("INDEX");
}

// A name apart from its type.
struct Name {
  string text;
  const Type* type;
  bool names_type = false;

  Name(const string& name, const Type& fallback, ptrdiff_t words = 1) : text(name), type(&fallback) {
    if (std::count(name.begin(), name.end(), '.') != words) return;
    const size_t dot = name.rfind('.');
    type = &type_named(name.substr(dot + 1));
    text.resize(dot);
    names_type = true;
  }

  const Definition* definition() const {
    const auto found = state.definitions.find(text);
    return found == state.definitions.end() ? nullptr : &found->second;
  }

  template <class Handle>
  Handle built_in(Family family, const string& kind) const {
    string stem = stem_of(family, text);
    if (stem.empty()) fail("unknown " + kind + " '" + text + "'");
    const Type* wanted = gives_an_index(stem) && !names_type ? &kInt64 : type;
    if (stem == "LXNOR" && (!names_type || *type == kLogical)) {
      stem = "EQ";
      wanted = &kLogical;
    }
    Handle handle = symbol<Handle>(stem + "_" + wanted->suffix);
    if (!handle) fail("the " + kind + " '" + text + "' is not defined for " + type->name);
    return handle;
  }
};

GrB_Monoid user_monoid(const Name& name) {
  const Matrix& identity = name.definition()->identity;
  if (!identity) fail("'" + name.text + "' is not a monoid, because it was defined without an identity");
  GrB_BinaryOp op = binary_op(name.text, *name.type);
  const Type& type = result_type(op);
  GxB_FC64_t value{};  // has room for any type
  GrB_Index count = 1;
  check(type.extract_tuples(nullptr, nullptr, &value, &count, identity));
  GrB_Monoid result = nullptr;
  check(type.new_monoid(&result, op, &value));
  return result;
}

bool is_logical_monoid(const string& name) {
  const string& stem = built_in_stem(Family::binary, name);
  return stem == "LOR" || stem == "LAND" || stem == "LXOR" || stem == "LXNOR" || stem == "EQ" || stem == "NE";
}

// Several operators are the same on logical values, and only one of them has a monoid.
string logical_stem(const string& stem) {
  if (stem == "PLUS" || stem == "MAX") return "LOR";
  if (stem == "TIMES" || stem == "MIN") return "LAND";
  if (stem == "NE" || stem == "ISNE" || stem == "MINUS" || stem == "RMINUS") return "LXOR";
  return stem == "ISEQ" ? "EQ" : stem;
}

bool is_on_line(const string& stem) { return stem.starts_with("ROW") || stem.starts_with("COL"); }

int64_t whole_bound(const Matrix& bound, const string& stem) {
  const double number = number_in(bound);
  if (bound.type().kind == Type::complex || number != std::floor(number) || std::fabs(number) > 0x1p62) {
    fail(string(is_on_line(stem) ? "a row or column" : "a diagonal") + " must be one whole number");
  }
  int64_t integer = 0;
  check(GrB_Matrix_extractElement_INT64(&integer, bound, 0, 0));
  return integer;
}

// The engine counts rows and columns from 0, so the bound moves.
IndexOperator on_position(const string& symbol_name, int64_t bound) {
  if (is_on_line(symbol_name)) bound += symbol_name.find("INDEX") == string::npos ? -1 : 1;
  return {.handle = symbol<GrB_IndexUnaryOp>(symbol_name), .bound = from_array(&bound, kInt64, {1, 1})};
}

}  // namespace

GrB_UnaryOp unary_op(const string& name, const Type& type) {
  return remembered(Use::unary, name, type, [&] {
    const Name op(name, type);
    if (op.definition()) return op.definition()->unary_op(*op.type);
    return op.built_in<GrB_UnaryOp>(Family::unary, "unary operator");
  });
}

GrB_BinaryOp binary_op(const string& name, const Type& type) {
  return remembered(Use::binary, name, type, [&] {
    const Name op(name, type);
    if (op.definition()) return op.definition()->binary_op(*op.type);
    return op.built_in<GrB_BinaryOp>(Family::binary, "binary operator");
  });
}

GrB_Monoid monoid(const string& name, const Type& type) {
  return remembered(Use::monoid, name, type, [&] {
    Name op(name, type);
    if (op.definition()) return user_monoid(op);
    if (is_logical_monoid(op.text) && !op.names_type) op.type = &kLogical;
    string stem = stem_of(Family::binary, op.text);
    if (*op.type == kLogical) stem = logical_stem(stem);
    auto* result = symbol<GrB_Monoid>(stem + "_" + op.type->suffix + "_MONOID");
    if (!result) fail("'" + op.text + "' is not a monoid on " + op.type->name);
    return result;
  });
}

GrB_Semiring semiring(const string& name, const Type& type) {
  return remembered(Use::semiring, name, type, [&] {
    const Name both(name, type, 2);
    const std::vector<string> parts = split(both.text, '.');
    if (parts.size() != 2) fail("a semiring is written 'add.multiply' or 'add.multiply.type', not '" + name + "'");
    GrB_BinaryOp multiply = binary_op(both.names_type ? parts[1] + "." + both.type->name : parts[1], type);
    if (is_logical_monoid(parts[0]) && !both.names_type && result_type(multiply) != kLogical) {
      multiply = binary_op(parts[1], kLogical);
    }
    GrB_Semiring result = nullptr;
    check(GrB_Semiring_new(&result, monoid(parts[0] + "." + result_type(multiply).name, type), multiply));
    return result;
  });
}

IndexOperator select_op(const string& name, const Type& type, Matrix bound) {
  const Name op(name, bound ? common_type(type, bound.type()) : type);
  const string& stem = built_in_stem(Family::test_on_scalar, op.text);
  const bool on_value = stem.starts_with("VALUE");
  if (!bound && (on_value || is_on_line(stem))) {
    fail("the select operator '" + name + "' needs a scalar");
  }
  bound = bound ? scalar_of(bound) : constant(0, stem.empty() ? type : kInt64);
  if (stem.ends_with("INDEX")) return on_position(stem + "_INT64", -whole_bound(bound, stem));  // i - k is not zero
  if (!stem.empty() && !on_value) return on_position(stem, whole_bound(bound, stem));

  GrB_IndexUnaryOp handle = remembered(Use::select, op.text, *op.type, [&] {
    if (op.definition()) return op.definition()->select_op(*op.type);
    return op.built_in<GrB_IndexUnaryOp>(on_value ? Family::test_on_scalar : Family::test_on_zero, "select operator");
  });
  return {.handle = handle, .bound = std::move(bound)};
}

IndexOperator position_op(const string& name, const Matrix& bound) {
  const Name op(name, kInt64);
  const string& stem = stem_of(Family::position, op.text);
  const string symbol_name = gives_an_index(stem) ? stem + "_" + op.type->suffix : stem;
  IndexOperator result = on_position(symbol_name, whole_bound(scalar_of(bound), stem));
  if (!result.handle) fail("the operator '" + op.text + "' is not defined for " + op.type->name);
  return result;
}

const string& built_in_stem(Family family, const string& name) {
  const Name op(name, kDouble);
  return stem_of(family, op.definition() ? "" : op.text);
}

const Type& result_type(GrB_UnaryOp op) {
  GrB_Type type = nullptr;
  check(GxB_UnaryOp_ztype(&type, op));
  return type_of(type);
}

const Type& result_type(GrB_BinaryOp op) {
  GrB_Type type = nullptr;
  check(GxB_BinaryOp_ztype(&type, op));
  return type_of(type);
}

const Type& result_type(GrB_IndexUnaryOp op) {
  char name[GxB_MAX_NAME_LEN];
  check(GxB_IndexUnaryOp_ztype_name(name, op));
  return type_named(name);
}

const Type& result_type(GrB_Monoid op) {
  GrB_BinaryOp add = nullptr;
  check(GxB_Monoid_operator(&add, op));
  return result_type(add);
}

const Type& result_type(GrB_Semiring op) {
  GrB_Monoid add = nullptr;
  check(GxB_Semiring_add(&add, op));
  return result_type(add);
}

void define_operator(Definition definition) {
  const string name = definition.name;
  state.definitions[name] = std::move(definition);
  std::erase_if(state.known, [&](const auto& item) { return std::get<string>(item.first).find(name) != string::npos; });
}

void forget_operators() { state = {}; }

}  // namespace gateway

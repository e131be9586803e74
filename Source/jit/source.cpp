// Writes the macros that specialise a template, and joins the parts of a unit. The generated text only selects: the
// algorithms are in Source/kernels.
#include "jit/source.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

#include "jit/chain.hpp"
#include "jit/package.hpp"
#include "jit/user_text.hpp"
#include "jit/words.hpp"

namespace weft::jit {
namespace {

uint64_t hash_of(std::string_view text, uint64_t seed = 0) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

std::string builtin_name(TypeCode code) {
  return code == TypeCode::none ? "char" : std::string(kernel_type_name(code));
}

std::string in_parts(TypeCode code) {
  if (code != TypeCode::fc32 && code != TypeCode::fc64) return builtin_name(code);
  return fmt::format("struct {{ {} re, im; }}", code == TypeCode::fc32 ? "float" : "double");
}

bool is_cheap(Opcode opcode) { return cost_of(opcode) == OperatorCost::plain; }

// It errs towards yes. A user's operator is judged by its text.
bool may_call_math(Opcode opcode) { return opcode == Opcode::abs || (opcode != Opcode::user && !is_cheap(opcode)); }

// Defines the names that kernels/vocabulary.h lists.
class MacroHeader {
 public:
  MacroHeader(const Recipe& recipe, UserText& user) : fields_(recipe.fields) {
    const Definitions& definitions = recipe.definitions;
    const TypeCode codes[] = {fields_.x_type, fields_.y_type, fields_.z_type, TypeCode::none,
                              fields_.a_type, fields_.b_type, fields_.c_type};
    for (int slot = 0; slot < Definitions::kSlots; slot++) {
      const Type* type = definitions.types[slot];
      values_[slot] = {codes[slot], type ? user.add_type(*type) : builtin_name(codes[slot]), "xyz-abc"[slot]};
    }
    // Compilers do not vectorise loops that copy C's complex numbers.
    if (uses_field(fields_.family) && !definitions.field) values_[Definitions::z].type = in_parts(fields_.z_type);
    if (definitions.add) user.add_operator(*definitions.add, "weft_user_add");
    if (definitions.op) user.add_operator(*definitions.op, "weft_user_op");

    write_formats();
    write_types();
    write_apply();
    write_add();
    if (uses_field(fields_.family)) write_field(definitions.field, user);
    if (definitions.chain) code_ += definitions.chain->text(user);
  }

  const std::string& code() const { return code_; }

 private:
  struct Value {
    TypeCode code = TypeCode::none;
    std::string type;
    char letter = 0;
  };

  template <class T>
  void define(std::string_view name, const T& value) {
    code_ += fmt::format("#define {} {}\n", name, value);
  }
  void define(std::string_view name, bool flag) { define(name, static_cast<int>(flag)); }

  void write_layout(char operand, Layout layout) {
    define(fmt::format("{}_FORM", operand), form_of(layout));
    define(fmt::format("{}_WIDE", operand), is_wide(layout));
  }

  void write_formats() {
    define("WEFT_SPECIALISED", 1);
    define("KERNEL", "weft_entry");
    code_ +=
        "struct weft_frame;\nstruct weft_task;\nstatic void KERNEL(const struct weft_frame*, struct weft_task*);\n";
    define("VARIANT", fields_.variant);
    write_layout('A', fields_.a_layout);
    write_layout('B', fields_.b_layout);
    write_layout('C', fields_.c_layout);
    write_layout('M', fields_.mask_layout);
    define("A_ISO", fields_.a_iso);
    define("B_ISO", fields_.b_iso);
    define("C_ISO", fields_.c_iso);
    define("M_SIZE", fields_.mask_size);
    define("M_COMPLEMENT", fields_.complement);
    define("READS_A", fields_.reads_a);
    define("READS_B", fields_.reads_b);
  }

  void write_cast(std::string_view name, bool wanted, const Value& to, const Value& from) {
    std::string value;
    const std::string source = fmt::format("(*(const weft_{}*)(from))", from.letter);
    if (wanted && to.code != TypeCode::none && from.code != TypeCode::none) {
      if (to.type == from.type) {
        value = source;
      } else if (to.code != TypeCode::user && from.code != TypeCode::user) {
        value = cast_expression(to.code, from.code, source);
      }
    }
    define(fmt::format("{}(to, from)", name),
           value.empty() ? "((void)0)" : fmt::format("((void)(*(weft_{}*)(to) = {}))", to.letter, value));
  }

  void write_types() {
    const auto& [x, y, z, theta, a, b, c] = values_;
    for (const Value* value : {&a, &b, &c, &x, &y, &z}) {
      code_ += fmt::format("typedef {} weft_{};\n", value->type, value->letter);
    }
    write_cast("A_TO_X", fields_.reads_a, x, a);
    write_cast("B_TO_Y", fields_.reads_b, y, b);
    write_cast("Z_TO_C", /*wanted=*/true, c, z);
    write_cast("A_TO_C", fields_.bypass_a, c, a);
    write_cast("B_TO_C", fields_.bypass_b, c, b);
  }

  static std::string expression(Opcode opcode, TypeCode type) {
    if (type != TypeCode::user) return operator_expression(opcode, type);
    return copies_second(opcode) ? "y" : "x";
  }

  static std::string callee(bool has_text, std::string_view name, weft_signature signature) {
    if (has_text) return fmt::format("weft_user_{}", name);
    return fmt::format("((void (*)({}))frame->{}.function)", parameters(signature), name);
  }

  // One input of the operator, in terms of APPLY's parameters.
  struct Input {
    std::string type, pointer, row, column;
  };

  Input input(char letter, bool is_read) const {
    Input result = {fmt::format("weft_{}", letter), fmt::format("({})", letter), fmt::format("(i{})", letter),
                    fmt::format("(j{})", letter)};
    if (!is_read) result.pointer = fmt::format("&(const {}){{0}}", result.type);
    if (fields_.swap_indices) std::swap(result.row, result.column);
    if (fields_.ignores_row) result.row = "0";
    if (fields_.ignores_column) result.column = "0";
    return result;
  }

  void write_apply() {
    constexpr std::string_view kApply = "APPLY(z, x, y, ix, jx, iy, jy)";
    if (fields_.op == Opcode::none || uses_field(fields_.family)) return define(kApply, "((void)0)");
    Input first = input('x', fields_.reads_a);
    Input second = input('y', fields_.reads_b);
    if (fields_.swap_operands) std::swap(first, second);
    const std::string placed = fmt::format("{}, {}, {}, {}", first.pointer, first.row, first.column, second.pointer);
    const std::string all = fmt::format("{}, {}, {}", placed, second.row, second.column);

    if (fields_.op == Opcode::user) {
      const auto signature = static_cast<weft_signature>(fields_.signature);
      const std::string lists[] = {first.pointer, first.pointer + ", " + second.pointer, placed,
                                   all + ", frame->op.theta"};
      return define(kApply, fmt::format("{}(z, {})", callee(fields_.op_has_text, "op", signature), lists[signature]));
    }
    code_ += fmt::format(
        "static inline __attribute__((__always_inline__)) void weft_builtin_op(void* to, const void* from_x, "
        "int64_t ix, int64_t jx,\n    const void* from_y, int64_t iy, int64_t jy) {{\n"
        "  const {0} x = *(const {0}*)from_x;\n  const {1} y = *(const {1}*)from_y;\n  *(weft_z*)to = {2};\n}}\n",
        first.type, second.type, expression(fields_.op, fields_.op_type));
    define(kApply, fmt::format("weft_builtin_op(z, {})", all));
  }

  void write_add() {
    constexpr std::string_view kAdd = "ADD(sum, term)";
    define("HAS_NEUTRAL", fields_.has_neutral);
    define("HAS_TERMINAL", fields_.has_terminal);
    define("IS_CHEAP", is_cheap(fields_.op) && is_cheap(fields_.add));
    define("ADD_IS_ANY", fields_.add == Opcode::any);
    if (fields_.add == Opcode::none) return define(kAdd, "((void)0)");
    // A user's function may read its first input after it has begun to write its result.
    if (fields_.add == Opcode::user && fields_.z_type == TypeCode::user && !fields_.add_has_text) {
      return define(kAdd,
                    fmt::format("do {{ struct {{ weft_z x, z; char room[WEFT_ROOM_AFTER_SUM]; }} weft_apart; "
                                "weft_apart.x = weft_apart.z = *(const weft_z*)(sum); "
                                "{}(&weft_apart.z, &weft_apart.x, term); *(weft_z*)(sum) = weft_apart.z; }} while (0)",
                                callee(/*has_text=*/false, "add", WEFT_BINARY)));
    }
    if (fields_.add == Opcode::user) {
      return define(
          kAdd,
          fmt::format("do {{ weft_z weft_before = *(const weft_z*)(sum); {}(sum, &weft_before, term); }} while (0)",
                      callee(fields_.add_has_text, "add", WEFT_BINARY)));
    }
    code_ += fmt::format(
        "static inline __attribute__((__always_inline__)) void weft_builtin_add(void* to, const void* from_x, "
        "const void* from_y) {{\n  const weft_z x = *(const weft_z*)from_x, y = *(const weft_z*)from_y;\n"
        "  *(weft_z*)to = {};\n}}\n",
        expression(fields_.add, fields_.z_type));
    define(kAdd, "weft_builtin_add(sum, sum, term)");
  }

  // The names that kernels/solve/field.h lists.
  void write_field(const Field* users, UserText& user) {
    constexpr std::string_view kMacros[] = {"PLUS", "MINUS", "TIMES", "DIVIDE", "MAGNITUDE"};
    constexpr std::string_view kPrefixes[] = {"weft_fp32", "weft_fp64", "weft_fc32", "weft_fc64"};
    define("IS_USERS_FIELD", users != nullptr);
    code_ += fmt::format("typedef {} weft_real;\n", !users && is_single_precision(fields_.z_type) ? "float" : "double");
    for (size_t k = 0; k < kFieldOperations.size(); k++) {
      const std::string_view name = kFieldOperations[k];
      if (!users) {
        const int type = static_cast<int>(fields_.z_type) - static_cast<int>(TypeCode::fp32);
        define(kMacros[k], fmt::format("{}_{}", kPrefixes[type], name));
      } else if (const Operator& op = *users->operators[k]; op.user && op.user->hash) {
        user.add_operator(op, fmt::format("weft_user_{}", name));
        define(kMacros[k], fmt::format("weft_user_{}", name));
      } else {
        define(kMacros[k], fmt::format("frame->field->{}", name));
      }
    }
  }

  const Fields& fields_;
  std::array<Value, Definitions::kSlots> values_;
  std::string code_;
};

// Returns the user's code.
std::string take_user_text(Unit& unit, const UserText& user) {
  std::string code = user.code();
  unit.user_text_hash = hash_of(code);
  unit.user_names = user.names();
  unit.includes_headers = includes_headers(code);
  return code;
}

// A unit that is the user's text and an entry point.
Unit definition_unit(std::string_view kind, const UserText& user, const std::string& entry) {
  Unit unit;
  unit.head = fmt::format("{}{}{}{}", user_headers(/*with_library=*/true), user.opaque_types(),
                          take_user_text(unit, user), entry);
  unit.version = hash_of(unit.head);
  unit.uses_library = true;
  unit.name = fmt::format("{}_{:016x}", kind, unit.version);
  return unit;
}

}  // namespace

std::string Unit::text() const {
  return fmt::format(R"(/* Weft kernel {0} */
{1}{2}{3}
#ifndef WEFT_QUERY
#define WEFT_QUERY {4}
#endif
__attribute__((__visibility__("default"))) const void* WEFT_QUERY(void) {{
  static const struct {{
    unsigned long long weft_key_high, weft_key_low, weft_version;
    void (*weft_function)(void);
  }} weft_identity = {{{5:#x}ULL, {6:#x}ULL, {7:#x}ULL, (void (*)(void))weft_entry}};
  return &weft_identity;
}}
)",
                     name, prelude, head, body, kQuerySymbol, static_cast<uint64_t>(key >> 64),
                     static_cast<uint64_t>(key), version);
}

std::string macro_header(const Recipe& recipe, UserText& user) { return MacroHeader(recipe, user).code(); }

Unit kernel_unit(const Recipe& recipe, uint64_t hash, std::string_view preface) {
  const Text& scalars = scalar_text();
  const Text& algorithm = template_text(recipe.fields.family);
  UserText user(preface);
  const MacroHeader header(recipe, user);

  Unit unit;
  unit.key = recipe.fields.pack();
  unit.name = kernel_name(unit.key, hash);
  unit.uses_math = recipe.definitions.chain || may_call_math(recipe.fields.op) || may_call_math(recipe.fields.add);
  unit.has_fallback = true;
  unit.prelude = scalars.code;
  unit.body = algorithm.code;
  unit.head = user.opaque_types();
  if (recipe.definitions.has_text) {
    unit.head +=
        user_headers(user.uses_library()) + isolate_names(take_user_text(unit, user), header.code() + algorithm.code);
    unit.uses_library = user.uses_library();
  }
  unit.head += header.code();
  unit.head.shrink_to_fit();
  unit.version = hash_of(unit.head, scalars.hash ^ algorithm.hash);
  return unit;
}

Unit operator_unit(const Operator& op, std::string_view preface) {
  UserText user(preface);
  for (const Type* type : {op.x, op.y, op.z, op.theta_type}) {
    if (type && type->code == TypeCode::user) user.add_type(*type);
  }
  user.add_operator(op, "weft_entry");
  return definition_unit("operator", user, "");
}

Unit size_unit(const Type& type, std::string_view preface) {
  UserText user(preface);
  const std::string name = user.add_type(type);
  return definition_unit("type", user, fmt::format("static size_t weft_entry(void) {{ return sizeof({}); }}\n", name));
}

Unit probe_unit() {
  Unit unit;
  unit.name = "probe";
  unit.head = "#include <stdint.h>\nstatic void weft_entry(void) {}\n";
  return unit;
}

}  // namespace weft::jit

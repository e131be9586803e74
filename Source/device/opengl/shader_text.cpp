// kernels/shaders/shader_values.glsl lists the names that are defined here.
#include "device/opengl/shader_text.hpp"

#include <fmt/core.h>

#include "jit/package.hpp"

namespace weft::device {
namespace {

// A bool is a uint that is 0 or 1. So is whatever is not read.
const char* glsl_type(TypeCode code) {
  switch (code) {
    case TypeCode::none:
    case TypeCode::boolean:
    case TypeCode::uint32: return "uint";
    case TypeCode::int32: return "int";
    case TypeCode::int64: return "int64_t";
    case TypeCode::uint64: return "uint64_t";
    case TypeCode::fp32: return "float";
    case TypeCode::fp64: return "double";
    default: throw Decline{"no-shader-type"};
  }
}

// The logical operator that arithmetic on bools amounts to.
Opcode on_bools(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
    case plus:
    case max: return lor;
    case times:
    case min: return land;
    case minus:
    case rminus: return lxor;
    case ainv:
    case abs:
    case div: return first;
    case rdiv: return second;
    case minv: return one;
    default: return opcode;
  }
}

std::string operator_macro(Opcode opcode, TypeCode type) {
  if (opcode == Opcode::none) return "0";
  std::string macro = fmt::format("OP_{}", jit::opcode_name(type == TypeCode::boolean ? on_bools(opcode) : opcode));
  if (jit::packed_text("shader_operators.glsl").code.find("#define " + macro + " ") == std::string::npos) {
    throw Decline{"no-device-operator"};
  }
  return macro;
}

// Of `value`.
std::string cast(TypeCode to, TypeCode from) {
  const auto is_real = [](TypeCode code) { return code == TypeCode::fp32 || code == TypeCode::fp64; };
  if (to == TypeCode::boolean) return "uint(bool(value))";
  if (is_real(from) && !is_real(to)) return fmt::format("SATURATED({}, {}, value)", glsl_type(to), glsl_type(from));
  return fmt::format("{}(value)", glsl_type(to));
}

// The operator's inputs, in terms of the parameters of `apply`.
std::string inputs_of(const jit::Fields& f) {
  const auto placed = [&](char letter) {
    return fmt::format(fmt::runtime(f.swap_indices ? "{0}, j{0}, i{0}" : "{0}, i{0}, j{0}"), letter);
  };
  return f.swap_operands ? placed('y') + ", " + placed('x') : placed('x') + ", " + placed('y');
}

}  // namespace

Source shader_source(const Formula& formula, const jit::Recipe& recipe, const Geometry& geometry) {
  const jit::Fields& f = recipe.fields;
  std::string text = "#version 430\n#extension GL_ARB_gpu_shader_int64 : enable\n";
  const auto define = [&](std::string_view name, const auto& value) {
    text += fmt::format("#define {} {}\n", name, value);
  };
  const auto define_flag = [&](std::string_view name, bool flag) { define(name, static_cast<int>(flag)); };
  // An input that is not read is a zero of the operator's own type.
  const TypeCode x = f.reads_a ? f.x_type : f.op_type, y = f.reads_b ? f.y_type : f.op_type;
  for (const auto& [letter, code] :
       {std::pair{'a', f.a_type}, {'b', f.b_type}, {'c', f.c_type}, {'x', x}, {'y', y}, {'z', f.z_type}}) {
    define(fmt::format("weft_{}", letter), glsl_type(code));
    define_flag(fmt::format("weft_{}_is_bool", letter), code == TypeCode::boolean);
  }
  define("WEFT_GROUP", geometry.group);
  define_flag("C_ISO", f.c_iso);
  define_flag("READS_A", f.reads_a);
  define_flag("READS_B", f.reads_b);
  define_flag("TAKES_CONSTANTS", formula.takes_constants);
  define("A_TO_X(value)", cast(x, f.a_type));
  define("B_TO_Y(value)", cast(y, f.b_type));
  define("Z_TO_C(value)", cast(f.c_type, f.z_type));
  define("A_TO_C(value)", cast(f.c_type, f.a_type));
  define("B_TO_C(value)", cast(f.c_type, f.b_type));
  define("X_OF_BITS", fmt::format("{}_of_bits", glsl_type(x)));
  define("Y_OF_BITS", fmt::format("{}_of_bits", glsl_type(y)));
  define("weft_first", f.swap_operands ? "weft_y" : "weft_x");
  define("weft_second", f.swap_operands ? "weft_x" : "weft_y");
  define("INPUTS", inputs_of(f));
  define("OPERATOR", operator_macro(f.op, f.op_type));
  define("MONOID", operator_macro(f.add, f.z_type));
  return {jit::kernel_name(f.pack(), 0),
          text + jit::packed_text(fmt::format("{}.glsl", jit::family_name(f.family))).code};
}

}  // namespace weft::device

#include "model/builtins.hpp"

#include <cmath>
#include <stdexcept>

namespace model {
namespace {

using In = const Value&;
using Binary = Value (*)(In, In);

Value boolean(bool truth) { return Value::integer(kBool, truth); }
Value constant(Type type, double number) { return Value::number(type, number); }

template <class F>
Value arithmetic(In x, In y, F f) {
  if (x.type == kFc32) return Value::number(kFc32, f(x.as<std::complex<float>>(), y.as<std::complex<float>>()));
  if (x.type == kFc64) return Value::number(kFc64, f(x.complex(), y.complex()));
  if (is_floating(x.type)) return constant(x.type, f(x.complex().real(), y.complex().real()));
  return Value::integer(x.type, f(x.bits(), y.bits()));
}

Value minus(In x, In y) { return arithmetic(x, y, std::minus()); }

// For integers only. Division by zero saturates, and the lowest value over -1 wraps.
Value divide(In x, In y) {
  if (!y.truth()) return constant(x.type, static_cast<double>(x.real()) * INFINITY);
  if (!is_signed(x.type)) return Value::integer(x.type, x.bits() / y.bits());
  if (y.real() == -1) return Value::integer(x.type, -x.bits());
  return Value::integer(x.type, static_cast<int64_t>(x.bits()) / static_cast<int64_t>(y.bits()));
}

const std::map<std::string, Binary> kBinary = {
    {"FIRST", [](In x, In) { return x; }},
    {"SECOND", [](In, In y) { return y; }},
    {"ANY", [](In, In y) { return y; }},
    {"PAIR", [](In x, In) { return constant(x.type, 1); }},
    {"PLUS", [](In x, In y) { return arithmetic(x, y, std::plus()); }},
    {"TIMES", [](In x, In y) { return arithmetic(x, y, std::multiplies()); }},
    {"MINUS", minus},
    {"RMINUS", [](In x, In y) { return minus(y, x); }},
    {"DIV", divide},
    {"RDIV", [](In x, In y) { return divide(y, x); }},
    {"MIN", [](In x, In y) { return x.real() < y.real() ? x : y; }},
    {"MAX", [](In x, In y) { return x.real() > y.real() ? x : y; }},
    {"LOR", [](In x, In y) { return constant(x.type, x.truth() || y.truth()); }},
    {"LAND", [](In x, In y) { return constant(x.type, x.truth() && y.truth()); }},
    {"LXOR", [](In x, In y) { return constant(x.type, x.truth() != y.truth()); }},
    {"BOR", [](In x, In y) { return Value::integer(x.type, x.bits() | y.bits()); }},
    {"BAND", [](In x, In y) { return Value::integer(x.type, x.bits() & y.bits()); }},
    {"BXOR", [](In x, In y) { return Value::integer(x.type, x.bits() ^ y.bits()); }},
    {"BXNOR", [](In x, In y) { return Value::integer(x.type, ~(x.bits() ^ y.bits())); }},
    {"ISGT", [](In x, In y) { return constant(x.type, x.real() > y.real()); }},
    {"ISLE", [](In x, In y) { return constant(x.type, x.real() <= y.real()); }},
    {"EQ", [](In x, In y) { return boolean(x == y); }},
    {"NE", [](In x, In y) { return boolean(x != y); }},
    {"GT", [](In x, In y) { return boolean(x.real() > y.real()); }},
    {"LT", [](In x, In y) { return boolean(x.real() < y.real()); }},
    {"GE", [](In x, In y) { return boolean(x.real() >= y.real()); }},
    {"LE", [](In x, In y) { return boolean(x.real() <= y.real()); }},
};

const std::map<std::string, Value (*)(In)> kUnary = {
    {"IDENTITY", [](In x) { return x; }},
    {"ONE", [](In x) { return constant(x.type, 1); }},
    {"AINV", [](In x) { return minus(constant(x.type, 0), x); }},
    {"ABS", [](In x) { return x.real() < 0 ? minus(constant(x.type, 0), x) : x; }},
    {"LNOT", [](In x) { return constant(x.type, !x.truth()); }},
    {"BNOT", [](In x) { return Value::integer(x.type, ~x.bits()); }},
    {"CONJ", [](In x) { return Value::number(x.type, std::conj(x.complex())); }},
    {"CIMAG", [](In x) { return constant(x.type == kFc32 ? kFp32 : kFp64, x.imaginary()); }},
};

const std::map<std::string, int64_t (*)(int64_t, int64_t, int64_t)> kIndexUnary = {
    {"ROWINDEX", [](auto i, auto, auto y) { return i + y; }},
    {"COLINDEX", [](auto, auto j, auto y) { return j + y; }},
    {"DIAGINDEX", [](auto i, auto j, auto y) { return j - (i + y); }},
    {"TRIL", [](auto i, auto j, auto y) -> int64_t { return j <= i + y; }},
    {"TRIU", [](auto i, auto j, auto y) -> int64_t { return j >= i + y; }},
    {"DIAG", [](auto i, auto j, auto y) -> int64_t { return j == i + y; }},
    {"OFFDIAG", [](auto i, auto j, auto y) -> int64_t { return j != i + y; }},
    {"COLLE", [](auto, auto j, auto y) -> int64_t { return j <= y; }},
    {"COLGT", [](auto, auto j, auto y) -> int64_t { return j > y; }},
    {"ROWLE", [](auto i, auto, auto y) -> int64_t { return i <= y; }},
    {"ROWGT", [](auto i, auto, auto y) -> int64_t { return i > y; }},
};

void* handle_of(const std::string& name) {
  void* handle = predefined(name);
  if (!handle) throw std::logic_error("the library does not export " + name);
  return handle;
}

Operator named(const std::string& name, Type z, Type x, Type y, decltype(Operator::function) function) {
  return {name, handle_of(name), z, x, y, std::move(function)};
}

}  // namespace

Operator builtin_unary(const std::string& name, Type type) {
  const auto f = kUnary.at(name);
  return named(name + "_" + name_of(type), f(constant(type, 1)).type, type, type,
               [f](In x, In, Cell, Cell) { return f(x); });
}

Operator builtin_binary(const std::string& name, Type type) {
  const Binary f = kBinary.at(name);
  return named(name + "_" + name_of(type), f(constant(type, 1), constant(type, 1)).type, type, type,
               [f](In x, In y, Cell, Cell) { return f(x, y); });
}

Monoid builtin_monoid(const std::string& name, Type type) {
  Value identity = constant(type, name == "TIMES" || name == "LAND" || name == "EQ");
  if (name == "MIN" || name == "MAX") identity = constant(type, name == "MIN" ? INFINITY : -INFINITY);
  if (name == "BAND" || name == "BXNOR") identity = Value::integer(type, ~uint64_t{0});
  return {builtin_binary(name, type), identity,
          static_cast<GrB_Monoid>(handle_of(name + "_" + name_of(type) + "_MONOID"))};
}

// FIRSTI, SECONDJ1, POSITIONI: the name spells out which index it is, and whether it counts from 1.
Operator positional(const std::string& name, Type z, Type operand) {
  const bool second = name.starts_with("SECOND"), from_one = name.ends_with('1');
  const bool row = name[name.size() - 1 - from_one] == 'I';
  return named(name + "_" + name_of(z), z, operand, operand, [=](In, In, Cell at_x, Cell at_y) {
    const Cell cell = second ? at_y : at_x;
    return Value::integer(z, (row ? cell.row : cell.column) + from_one);
  });
}

Operator positional_index_unary(const std::string& name, Type z, Type operand) {
  const auto f = kIndexUnary.at(name);
  return named(z == kBool ? name : name + "_" + name_of(z), z, operand, z == kInt32 ? kInt32 : kInt64,
               [=](In, In y, Cell cell, Cell) { return Value::integer(z, f(cell.row, cell.column, y.bits())); });
}

Operator value_test(const std::string& comparison, Type type) {
  Operator op = builtin_binary(comparison, type);
  op.name = "VALUE" + op.name;
  op.handle = handle_of(op.name);
  return op;
}

}  // namespace model

// The model's own definitions of the built-in operators that random cases use, by name: "PLUS", "ROWINDEX".
#pragma once

#include "model/reference.hpp"

namespace model {

Operator builtin_unary(const std::string& name, Type type);
Operator builtin_binary(const std::string& name, Type type);
Monoid builtin_monoid(const std::string& name, Type type);
// These read no value, so they accept operands of any type; `operand` is the one that the case will use.
Operator positional(const std::string& name, Type z, Type operand);
Operator positional_index_unary(const std::string& name, Type z, Type operand);
// VALUEEQ and its kin, given "EQ".
Operator value_test(const std::string& comparison, Type type);

}  // namespace model

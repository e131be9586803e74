// The arithmetic in which systems are solved.
#pragma once

#include <array>

#include "algebra/algebra.hpp"
#include "kernels/solve/solve_arguments.h"

namespace weft {

// In the order of Field::operators.
constexpr std::array<std::string_view, 5> kFieldOperations = {"plus", "minus", "times", "divide", "magnitude"};
// Kernels keep a band's worth of values on the stack.
constexpr size_t kLargestFieldType = 1024;

struct Field {
  using Operators = std::array<const Operator*, kFieldOperations.size()>;

  const Type* type;
  Operators operators;  // all null unless the arithmetic is a user's
  weft_field calls;

  bool is_users() const { return calls.is_users; }
};

inline bool is_floating(TypeCode code) { return code >= TypeCode::fp32 && code <= TypeCode::fc64; }
inline bool is_single_precision(TypeCode code) { return code == TypeCode::fp32 || code == TypeCode::fc32; }

// Throws GrB_DOMAIN_MISMATCH unless the type is a floating-point one.
Field builtin_field(const Type* type);
// The same if the operators do not work in one type. It borrows `one`.
Field user_field(const Field::Operators& operators, const void* one);

}  // namespace weft

// The names and types that the C API reports for types, operators, monoids and semirings.
#pragma once

#include <string_view>

#include "api/boundary.hpp"

namespace weft {

// GrB_NAME: a built-in's symbol, or what the user has set.
inline std::string_view name_of(const AlgebraObject& object) {
  return object.user ? std::string_view(object.user->name) : object.symbol;
}

// Fills a buffer of GxB_MAX_NAME_LEN characters with the C name of a type: "" for none.
inline void copy_name(char* name, const Type* type) {
  required(name, "name");
  name[type ? c_name(*type).copy(name, GxB_MAX_NAME_LEN - 1) : 0] = '\0';
}

inline Operator as_reported(const GB_IndexUnaryOp_opaque& op) { return op; }

// A built-in positional unary or binary operator takes any type, but reports its result type for each input.
inline Operator as_reported(const Operator& op) {
  Operator reported = op;
  if (op.user || op.signature < WEFT_INDEX_UNARY) return reported;
  reported.x = op.z;
  reported.y = reported.theta_type = op.signature == WEFT_INDEX_BINARY ? op.z : nullptr;
  return reported;
}

}  // namespace weft

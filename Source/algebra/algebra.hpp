// Types, operators, monoids and semirings. The built-in ones are constant-initialised, because clients read their
// handles before GrB_init.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "algebra/opcode.hpp"
#include "kernels/frame.h"

namespace weft {

// The first word of every object behind a handle.
enum class Magic : uint32_t { live = 0x74666577, freed = 0x64616564 };

// What only a user's object has.
struct UserData {
  int arena = 0;
  size_t block_bytes = 0;            // of the allocation that holds the object
  std::string name;                  // GrB_NAME
  std::string c_name;                // GxB_JIT_C_NAME
  std::string definition;            // GxB_JIT_C_DEFINITION
  uint64_t hash = 0;                 // of the C name and definition; 0 until both are known
  std::shared_ptr<const void> code;  // keeps loaded a function that was compiled from the definition
  bool pure = false;                 // an operator that has been declared free of side effects
  std::atomic<int> holders = 1;      // the user's handle, and deferred calls
};

struct AlgebraObject {
  Magic magic = Magic::live;
  const char* symbol = nullptr;  // of a built-in, such as "GrB_PLUS_FP64"
  UserData* user = nullptr;      // null for a built-in
};

// Numbered as in serialized blobs.
enum class TypeCode : uint8_t {
  none,
  boolean,
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  fp32,
  fp64,
  fc32,
  fc64,
  user
};

struct Operator;

struct Type : AlgebraObject {
  TypeCode code = TypeCode::none;
  size_t size = 0;
  const Operator* truth = nullptr;                              // a user type's cast to bool
  int64_t (*print)(char*, size_t, const void*, int) = nullptr;  // GxB_PRINT_FUNCTION
};

// Every kind of operator: z = f(x, y), which may also look at positions.
struct Operator : AlgebraObject {
  Opcode opcode = Opcode::user;
  weft_signature signature = WEFT_BINARY;  // how `function` is called; built-in positional operators take indices
  const Type* z = nullptr;
  const Type* x = nullptr;  // null where any type will do, as for a positional operator
  const Type* y = nullptr;
  const Type* theta_type = nullptr;
  weft_function function = nullptr;  // never null once the operator is handed to the user
  const void* theta = nullptr;       // bound by GxB_BinaryOp_new_IndexOp
  uint8_t ignores = 0;               // Weft_Ignores bits: always exact for a built-in (FIRST ignores y)

  bool reads_x() const { return x && !(ignores & WEFT_IGNORES_X); }
  bool reads_y() const { return y && !(ignores & WEFT_IGNORES_Y); }
  bool pure() const { return !user || user->pure; }
  bool positional() const {
    constexpr int kPosition = WEFT_IGNORES_ROW | WEFT_IGNORES_COLUMN;
    return signature >= WEFT_INDEX_UNARY && (ignores & kPosition) != kPosition;
  }
};

struct Monoid : AlgebraObject {
  const Operator* op = nullptr;
  const void* identity = nullptr;
  const void* terminal = nullptr;  // null if none
  const void* neutral = nullptr;   // neutral_value(op)
};

struct Semiring : AlgebraObject {
  const Monoid* add = nullptr;
  const Operator* multiply = nullptr;
};

// For messages: the symbol, GrB_NAME or C name, else `unnamed`.
std::string_view display_name(const AlgebraObject& object, std::string_view unnamed);

// ---- Types and casts ----

const Type* builtin_type(TypeCode code);
std::string_view c_name(const Type& type);        // "double"; empty for a user type that has none
std::string_view display_name(const Type& type);  // for messages: never empty
inline bool can_cast(const Type* to, const Type* from) {
  return to == from || (to->code != TypeCode::user && from->code != TypeCode::user);
}
// The function behind a cast that can_cast allows. Between equal types it copies `size` bytes.
weft_cast cast_function(const Type* to, const Type* from);
inline void cast_value(void* z, const Type* to, const void* x, const Type* from) {
  cast_function(to, from)(z, x, from->size);
}

// ---- Operators and monoids ----

// The built-in operator on inputs of `type` (for a positional one, with that result type), or null if there is none.
const Operator* builtin_operator(Opcode opcode, TypeCode type);
// IDENTITY, FIRST, SECOND, ANY or ONEB on any type, a user's too, where `function` is null: kernels only move bytes.
Operator moving_operator(Opcode opcode, const Type* type);
// The built-in monoid that a built-in operator forms (bool PLUS gives LOR's), or null.
const Monoid* builtin_monoid(const Operator* op);
// A value e with op(e, x) equal to x in every bit (but a NaN's): -0.0 for a floating PLUS, NaN for MIN and MAX. Null
// when there is none (complex TIMES) or it is not known (a user's operator). For ANY, whose result is its second input,
// any value.
const void* neutral_value(const Operator* op);
// Whether op(x, x) is always x.
bool is_idempotent(const Operator* op);
std::string_view c_name(const Operator& op);  // "plus" for a built-in; empty for a user operator that has none
std::string_view display_name(const Operator& op);

// ---- C text for kernels ----

// A built-in type as kernels/scalar.h spells it: c_name, except that the complex ones are weft_fc32 and weft_fc64.
std::string_view kernel_type_name(TypeCode code);

// A C expression for a built-in operator's result, and for a cast between built-in types, in the terms of
// kernels/scalar.h. The operator's inputs are the values x, y and the int64_t positions ix, jx, iy, jy.
std::string operator_expression(Opcode opcode, TypeCode type);
std::string cast_expression(TypeCode to, TypeCode from, std::string_view value);

}  // namespace weft

struct GB_Type_opaque : weft::Type {};
struct GB_UnaryOp_opaque : weft::Operator {};
struct GB_BinaryOp_opaque : weft::Operator {};
struct GB_IndexUnaryOp_opaque : weft::Operator {};
struct GB_IndexBinaryOp_opaque : weft::Operator {};
struct GB_Monoid_opaque : weft::Monoid {};
struct GB_Semiring_opaque : weft::Semiring {};

// The older form of select: an index-unary opcode, applied in the matrix's own type to the thunk or to zero.
struct GB_SelectOp_opaque : weft::AlgebraObject {
  weft::Opcode opcode = weft::Opcode::user;
  bool against_zero = false;
};

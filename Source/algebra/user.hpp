// The types, operators, monoids and semirings that users make. Each is one block in an arena, with its own copy of
// every value that it was given. Arguments that are objects are live and not null: the caller has checked the handles.
// Every function throws Error on bad input, and then has changed and leaked nothing.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "algebra/algebra.hpp"

namespace weft {

// Keeps arithmetic on sizes far from overflow.
constexpr size_t kMaxTypeSize = size_t{1} << 40;

// A size of 0 or a null function is accepted here; the caller fills it in from the definition, or frees the object.
GB_Type_opaque* new_type(size_t size, int arena);

struct OperatorTypes {
  const Type* z = nullptr;
  const Type* x = nullptr;
  const Type* y = nullptr;      // not for a unary operator
  const Type* theta = nullptr;  // only for an index-binary operator
};

GB_UnaryOp_opaque* new_unary_operator(weft_function function, OperatorTypes types, int arena);
GB_BinaryOp_opaque* new_binary_operator(weft_function function, OperatorTypes types, int arena);
GB_IndexUnaryOp_opaque* new_index_unary_operator(weft_function function, OperatorTypes types, int arena);
GB_IndexBinaryOp_opaque* new_index_binary_operator(weft_function function, OperatorTypes types, int arena);

// One value and its type. A null type means "the user type that is expected", as in the _UDT calls.
struct TypedValue {
  const void* data = nullptr;
  const Type* type = nullptr;
};

// The binary operator that calls `op` with theta, which is cast to op's theta type. `op` may be freed afterwards.
GB_BinaryOp_opaque* bind_theta(const Operator* op, TypedValue theta, int arena);

// `terminal` may be null; both values have identity.type. GrB_NULL_POINTER if identity.data is null.
GB_Monoid_opaque* new_monoid(const Operator* op, TypedValue identity, const void* terminal, int arena);
GB_Semiring_opaque* new_semiring(const Monoid* add, const Operator* multiply, int arena);

// Frees an object made above and returns true. Returns false, doing nothing, for a built-in or an already freed one.
bool free_object(AlgebraObject* object) noexcept;

// Keeps the user's objects in memory for a deferred call, even if they are freed meanwhile.
class Holds {
 public:
  Holds() = default;
  Holds(const Holds&) = delete;
  Holds& operator=(const Holds&) = delete;
  ~Holds();

  void add(const AlgebraObject* object);
  // These take the objects that they are made of too.
  void add(const Operator* op);
  void add(const Monoid* monoid);

 private:
  std::vector<const AlgebraObject*> objects_;
};

// GrB_NAME, GxB_JIT_C_NAME and GxB_JIT_C_DEFINITION. Each can be set once (else GrB_ALREADY_SET).
// GrB_INVALID_VALUE for a built-in, and for a C name that is empty or not shorter than GxB_MAX_NAME_LEN.
void set_name(AlgebraObject& object, std::string_view name);
void set_c_name(AlgebraObject& object, std::string_view name);
void set_definition(AlgebraObject& object, std::string_view definition);

}  // namespace weft

// The calls on unary, binary, index-unary and index-binary operators.
#include <cstdio>
#include <initializer_list>

#include "api/algebra_objects.hpp"
#include "api/identity.hpp"
#include "api/names.hpp"
#include "api/scalars.hpp"
#include "jit/bad_text.hpp"
#include "jit/mistakes.hpp"
#include "jit/settings.hpp"
#include "weft.h"

using namespace weft;

namespace {

constexpr int kIgnorable = WEFT_IGNORES_X | WEFT_IGNORES_Y | WEFT_IGNORES_ROW | WEFT_IGNORES_COLUMN;

// The arguments of any operator's constructor.
struct OperatorArguments {
  template <class Function>
  OperatorArguments(Function* f, std::initializer_list<GrB_Type> signature, SourceText source = {},
                    const int* where = nullptr)
      : function(reinterpret_cast<weft_function>(f)), types(signature), text(source), arena(where) {}

  weft_function function;
  std::initializer_list<GrB_Type> types;  // z, x, and then y and theta if there are any
  SourceText text;
  const int* arena;
};

OperatorTypes checked_types(std::initializer_list<GrB_Type> handles) {
  constexpr const char* kNames[] = {"ztype", "xtype", "ytype", "theta_type"};
  const Type* types[std::size(kNames)] = {};
  for (size_t k = 0; k < handles.size(); k++) types[k] = &live(handles.begin()[k], kNames[k]);
  return {types[0], types[1], types[2], types[3]};
}

[[noreturn]] void refuse_call() {
  fail(GxB_JIT_ERROR, "the text of an operator has a mistake, which `weft jit doctor` shows");
}

// The peer accepts a text with a mistake, and its clients make such operators without ever using them. So a stand-in
// refuses the calls that run one instead.
weft_function function_from_text(Operator& op) try {
  return compile_missing(op, GrB_NULL_POINTER, "the function is NULL", [&] { return jit::compile_function(op); });
} catch (const Error& error) {
  if (!identity().is_stand_in || !jit::reports_mistake(error.what(), op.user->c_name)) throw;
  std::fprintf(stderr, "weft: calls that use this operator will fail: %s\n", jit::first_error(error.what()).c_str());
  op.user->hash = 0;  // so that no kernel includes the text
  return refuse_call;
}

template <class T>
GrB_Info make_operator(const char* function, T** handle, T* (*make)(weft_function, OperatorTypes, int),
                       const OperatorArguments& given) {
  return construct(function, handle, given.arena, [&](int arena) {
    AlgebraPtr<T> op(make(given.function, checked_types(given.types), arena));
    given.text.attach_to(*op);
    if (!op->function) op->function = function_from_text(*op);
    return op.release();
  });
}

GrB_Info bind(const char* function, GrB_BinaryOp* handle, GxB_IndexBinaryOp op, GrB_Scalar theta, const int* arena) {
  return construct(function, handle, arena, [&](int where) {
    live(op, "index_op");
    const Value value = scalar_value(theta, op->theta_type, "theta");
    return bind_theta(op, {value.data(), op->theta_type}, where);
  });
}

GrB_Info declare_ignored(const char* function, Operator* op, int arguments) {
  return guard(function, [&] {
    if (!live(op, "op").user) fail(GrB_INVALID_VALUE, "{} is built in and cannot be changed", op->symbol);
    if (arguments & ~kIgnorable) fail(GrB_INVALID_VALUE, "{} is not a sum of Weft_Ignores values", arguments);
    op->ignores = static_cast<uint8_t>(arguments);
  });
}

GrB_Info declare_pure(const char* function, Operator* op) {
  return guard(function, [&] {
    if (live(op, "op").user) op->user->pure = true;
  });
}

// A select operator takes any type, for its entry and its thunk.
GrB_Info any_type(const char* function, GrB_Type* type, GxB_SelectOp op) {
  return guard(function, [&] {
    live(op, "op");
    required(type, "type") = nullptr;
  });
}

}  // namespace

#define TWO_INPUT_CONSTRUCTORS(Kind, Function, make)                                                                 \
  GrB_Info GrB_##Kind##_new(GrB_##Kind* op, Function function, GrB_Type ztype, GrB_Type xtype, GrB_Type ytype) {     \
    return make_operator(__func__, op, make, {function, {ztype, xtype, ytype}});                                     \
  }                                                                                                                  \
  GrB_Info GxB_##Kind##_new(GrB_##Kind* op, Function function, GrB_Type ztype, GrB_Type xtype, GrB_Type ytype,       \
                            const char* name, const char* definition) {                                              \
    return make_operator(__func__, op, make, {function, {ztype, xtype, ytype}, {name, definition}});                 \
  }                                                                                                                  \
  GrB_Info GxB_##Kind##_new_arena(GrB_##Kind* op, Function function, GrB_Type ztype, GrB_Type xtype, GrB_Type ytype, \
                                  const char* name, const char* definition, int header_arena) {                      \
    return make_operator(__func__, op, make, {function, {ztype, xtype, ytype}, {name, definition}, &header_arena});  \
  }

#define TYPE_NAME_QUERY(Kind, which)                                                     \
  GrB_Info GxB_##Kind##_##which##type_name(char* name, GrB_##Kind op) {                  \
    return guard(__func__, [&] { copy_name(name, as_reported(live(op, "op")).which); }); \
  }

#define TYPE_QUERIES(Kind, which)                                                                           \
  TYPE_NAME_QUERY(Kind, which)                                                                              \
  GrB_Info GxB_##Kind##_##which##type(GrB_Type* type, GrB_##Kind op) {                                      \
    return guard(__func__, [&] { required(type, "type") = handle_of(as_reported(live(op, "op")).which); }); \
  }

extern "C" {

WEFT_LIFETIME_CALLS(GrB_UnaryOp)
WEFT_LIFETIME_CALLS(GrB_BinaryOp)
WEFT_LIFETIME_CALLS(GrB_IndexUnaryOp)
WEFT_LIFETIME_CALLS(GxB_IndexBinaryOp)

TWO_INPUT_CONSTRUCTORS(BinaryOp, GxB_binary_function, new_binary_operator)
TWO_INPUT_CONSTRUCTORS(IndexUnaryOp, GxB_index_unary_function, new_index_unary_operator)

TYPE_QUERIES(UnaryOp, x)
TYPE_QUERIES(UnaryOp, z)
TYPE_QUERIES(BinaryOp, x)
TYPE_QUERIES(BinaryOp, y)
TYPE_QUERIES(BinaryOp, z)
TYPE_NAME_QUERY(IndexUnaryOp, x)
TYPE_NAME_QUERY(IndexUnaryOp, y)
TYPE_NAME_QUERY(IndexUnaryOp, z)

GrB_Info GxB_SelectOp_xtype(GrB_Type* type, GxB_SelectOp op) { return any_type(__func__, type, op); }
GrB_Info GxB_SelectOp_ttype(GrB_Type* type, GxB_SelectOp op) { return any_type(__func__, type, op); }

GrB_Info GrB_UnaryOp_new(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type ztype, GrB_Type xtype) {
  return make_operator(__func__, op, new_unary_operator, {function, {ztype, xtype}});
}

GrB_Info GxB_UnaryOp_new(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type ztype, GrB_Type xtype, const char* name,
                         const char* definition) {
  return make_operator(__func__, op, new_unary_operator, {function, {ztype, xtype}, {name, definition}});
}

GrB_Info GxB_UnaryOp_new_arena(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type ztype, GrB_Type xtype,
                               const char* name, const char* definition, int header_arena) {
  return make_operator(__func__, op, new_unary_operator, {function, {ztype, xtype}, {name, definition}, &header_arena});
}

GrB_Info GxB_IndexBinaryOp_new(GxB_IndexBinaryOp* op, GxB_index_binary_function function, GrB_Type ztype,
                               GrB_Type xtype, GrB_Type ytype, GrB_Type theta_type, const char* name,
                               const char* definition) {
  return make_operator(__func__, op, new_index_binary_operator,
                       {function, {ztype, xtype, ytype, theta_type}, {name, definition}});
}

GrB_Info GxB_IndexBinaryOp_new_arena(GxB_IndexBinaryOp* op, GxB_index_binary_function function, GrB_Type ztype,
                                     GrB_Type xtype, GrB_Type ytype, GrB_Type theta_type, const char* name,
                                     const char* definition, int header_arena) {
  return make_operator(__func__, op, new_index_binary_operator,
                       {function, {ztype, xtype, ytype, theta_type}, {name, definition}, &header_arena});
}

GrB_Info GxB_BinaryOp_new_IndexOp(GrB_BinaryOp* op, GxB_IndexBinaryOp index_op, GrB_Scalar theta) {
  return bind(__func__, op, index_op, theta, nullptr);
}

GrB_Info GxB_BinaryOp_new_IndexOp_arena(GrB_BinaryOp* op, GxB_IndexBinaryOp index_op, GrB_Scalar theta,
                                        int header_arena) {
  return bind(__func__, op, index_op, theta, &header_arena);
}

GrB_Info Weft_UnaryOp_set_pure(GrB_UnaryOp op) { return declare_pure(__func__, op); }
GrB_Info Weft_BinaryOp_set_pure(GrB_BinaryOp op) { return declare_pure(__func__, op); }
GrB_Info Weft_IndexUnaryOp_set_pure(GrB_IndexUnaryOp op) { return declare_pure(__func__, op); }

GrB_Info Weft_BinaryOp_ignores(GrB_BinaryOp op, int arguments) { return declare_ignored(__func__, op, arguments); }

GrB_Info Weft_IndexUnaryOp_ignores(GrB_IndexUnaryOp op, int arguments) {
  return declare_ignored(__func__, op, arguments);
}

GrB_Info Weft_IndexBinaryOp_ignores(GxB_IndexBinaryOp op, int arguments) {
  return declare_ignored(__func__, op, arguments);
}

}  // extern "C"

// The fields of types, operators, monoids and semirings. A monoid also answers for its operator's types, and a semiring
// for its multiplier's types and its monoid.
#include "algebra/user.hpp"
#include "api/algebra_objects.hpp"
#include "api/names.hpp"
#include "api/settings/field.hpp"
#include "weft.h"

namespace weft {
namespace {

constexpr Property<AlgebraObject> kCommon[] = {
    {GrB_NAME, [](auto& object) { return Setting::text(name_of(object)); },
     [](auto& object, auto& value) { set_name(object, value.bytes); }},
    {GxB_ARENA_HEADER, [](auto& object) { return Setting::integer(object.user ? object.user->arena : 0); }},
};

template <class Owner>
constexpr Property<Owner> kDefinition = {
    GxB_JIT_C_DEFINITION, [](const Owner& object) { return Setting::text(object.user ? object.user->definition : ""); },
    [](Owner& object, const Setting& value) { give_definition(object, value.bytes); }};

constexpr Property<Type> kType[] = {
    {GrB_EL_TYPE_CODE, [](auto& type) { return Setting::code_of(&type); }},
    {GrB_EL_TYPE_STRING, [](auto& type) { return Setting::name_of(&type); }},
    {GrB_SIZE, [](auto& type) { return Setting::size(type.size); }},
    {GxB_JIT_C_NAME, [](auto& type) { return Setting::text(c_name(type)); },
     [](auto& type, auto& value) { set_c_name(type, value.bytes); }},
    kDefinition<Type>,
};

constexpr Property<Type> kUserType[] = {
    {GxB_PRINT_FUNCTION, [](auto& type) { return Setting::pointer(type.print); },
     [](auto& type, auto& value) {
       if (!value.data) fail(GrB_NULL_POINTER, "the print function is NULL");
       value.to_function(type.print);
     }},
};

constexpr Property<Operator> kOperatorText[] = {
    {GxB_JIT_C_NAME, [](auto& op) { return Setting::text(c_name(op)); },
     [](auto& op, auto& value) { set_c_name(op, value.bytes); }},
    kDefinition<Operator>,
};

constexpr Property<const Monoid> kMonoid[] = {
    {GxB_MONOID_OPERATOR, [](auto& monoid) { return Setting::pointer(monoid.op); }},
    {GxB_MONOID_IDENTITY, [](auto& monoid) { return Setting::entry(monoid.identity, monoid.op->z); }},
    {GxB_MONOID_TERMINAL, [](auto& monoid) { return Setting::entry(monoid.terminal, monoid.op->z); }},
};

constexpr Property<const Semiring> kSemiring[] = {
    {GxB_SEMIRING_MONOID, [](auto& semiring) { return Setting::pointer(semiring.add); }},
    {GxB_SEMIRING_MULTIPLY, [](auto& semiring) { return Setting::pointer(semiring.multiply); }},
};

Field type_code(const Type* type) {
  return {[=] { return Setting::code_of(type); }};
}
Field type_name(const Type* type) {
  return {[=] { return Setting::name_of(type); }};
}

// The fields that describe an operator's arguments. They hold no reference to `op`.
Field signature_field(const Operator& op, int field) {
  static constexpr int64_t kZero = 0;  // the theta of every built-in positional operator
  const Type* theta_type = op.theta_type;
  const void* theta = op.user ? op.theta : &kZero;
  switch (field) {
    case GrB_INP0_TYPE_CODE: return type_code(op.x);
    case GrB_INP1_TYPE_CODE: return type_code(op.y);
    case GrB_OUTP_TYPE_CODE: return type_code(op.z);
    case GxB_THETA_TYPE_CODE: return type_code(theta_type);
    case GrB_INP0_TYPE_STRING: return type_name(op.x);
    case GrB_INP1_TYPE_STRING: return type_name(op.y);
    case GrB_OUTP_TYPE_STRING: return type_name(op.z);
    case GxB_THETA_TYPE_STRING: return type_name(theta_type);
    case Weft_POSITIONAL: return {[positional = op.positional()] { return Setting::integer(positional); }};
    case GxB_THETA: return theta_type && theta ? Field{[=] { return Setting::entry(theta, theta_type); }} : Field{};
    default: return {};
  }
}

template <class Handle>
Field operator_field(Handle op, int field) {
  if (Field found = look_up(kCommon, live(op, "op"), field)) return found;
  if (Field found = look_up(kOperatorText, *op, field)) return found;
  return signature_field(as_reported(*op), field);
}

}  // namespace

Field find_field(GrB_Type type, int field) {
  if (Field found = look_up(kCommon, live(type, "type"), field)) return found;
  if (Field found = look_up(kType, *type, field)) return found;
  return type->user ? look_up(kUserType, *type, field) : Field{};
}

Field find_field(GrB_UnaryOp op, int field) { return operator_field(op, field); }
Field find_field(GrB_BinaryOp op, int field) { return operator_field(op, field); }
Field find_field(GrB_IndexUnaryOp op, int field) { return operator_field(op, field); }
Field find_field(GxB_IndexBinaryOp op, int field) { return operator_field(op, field); }

Field find_field(GrB_Monoid monoid, int field) {
  if (Field found = look_up(kCommon, live(monoid, "monoid"), field)) return found;
  if (Field found = look_up(kMonoid, *monoid, field)) return found;
  return signature_field(*monoid->op, field);
}

Field find_field(GrB_Semiring semiring, int field) {
  if (Field found = look_up(kCommon, live(semiring, "semiring"), field)) return found;
  if (Field found = look_up(kSemiring, *semiring, field)) return found;
  if (Field found = look_up(kMonoid, *semiring->add, field)) return found;
  return signature_field(as_reported(*semiring->multiply), field);
}

}  // namespace weft

// apply, select and transpose: an operator on the entries of one matrix.
#include "api/call.hpp"

namespace weft {
namespace {

template <class Handle>
constexpr bool kIsMatrix = std::is_same_v<Handle, GrB_Matrix>;

// The one input. A vector is never transposed.
struct Source {
  template <class Handle>
  Source(Handle handle) : object(unwrap(handle)), is_matrix(kIsMatrix<Handle>) {}

  // As the operator's second input, a matrix follows the descriptor's second setting.
  Input checked(const Call& call, bool second = false) const {
    return input(object, is_matrix ? "A" : "u",
                 is_matrix && (second ? call.options.transpose_second : call.options.transpose_first));
  }

  Object* object;
  bool is_matrix;
};

void check_result(const Call& call, const Input& input, const Type* result) {
  call.check_output(result);
  call.check_shape(input.rows(), input.columns(), [&] { return input.description(); });
}

GrB_Info apply_unary(const char* function, const Target& target, GrB_UnaryOp handle, Source source) {
  return operation(function, target, [&](const Call& call) {
    const Operator& op = live(handle, "the operator");
    const Input a = source.checked(call);
    check_input(op, false, a.type(), a.name);
    check_result(call, a, op.z);
    execute({.kind = Operation::Kind::apply, .to = call.destination(), .a = a.argument(), .f = {&op}});
  });
}

enum class Use { scalar_first, scalar_second, select };

void bind(const Call& call, const Operator& op, const Input& a, const ScalarArgument& argument, Use use) {
  const bool first = use == Use::scalar_first;
  const HeldScalar scalar(argument, first ? op.x : op.y, "the scalar");
  check_input(op, first, a.type(), a.name);
  check_input(op, !first, scalar.type(), "the scalar");
  if (use == Use::select) check_cast(builtin_type(TypeCode::boolean), "a condition", op.z, "the operator's result");
  const Scalar value = scalar.get();
  check_result(call, a, use == Use::select ? a.type() : op.z);
  execute({.kind = use == Use::select ? Operation::Kind::select : Operation::Kind::apply,
           .to = call.destination(),
           .a = a.argument(),
           .b = {.scalar = value},
           .f = {.op = &op, .swap_operands = first}});
}

GrB_Info with_scalar(const char* function, const Target& target, const Operator* op, Source source,
                     const ScalarArgument& scalar, Use use) {
  return operation(function, target, [&](const Call& call) {
    bind(call, usable(op, "the operator"), source.checked(call, use == Use::scalar_first), scalar, use);
  });
}

GrB_Info select_by_thunk(const char* function, const Target& target, GxB_SelectOp handle, Source source,
                         GrB_Scalar thunk) {
  return operation(function, target, [&](const Call& call) {
    const GB_SelectOp_opaque& choice = live(handle, "the operator");
    const Input a = source.checked(call);
    const bool by_value = choice.opcode >= Opcode::valueeq;
    const Operator* op = builtin_operator(choice.opcode, by_value ? a.type()->code : TypeCode::boolean);
    if (!op) fail(GrB_DOMAIN_MISMATCH, "{} is not defined for type {}", choice.symbol, display_name(*a.type()));
    const int64_t zero = 0;
    const bool has_thunk = thunk && !choice.against_zero && live(unwrap(thunk), "the thunk").entries() > 0;
    bind(call, *op, a, has_thunk ? ScalarArgument(thunk) : ScalarArgument(&zero, GrB_INT64), Use::select);
  });
}

}  // namespace
}  // namespace weft

using namespace weft;

GrB_Info GrB_transpose(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, GrB_Matrix A, GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, [&](const Call& call) {
    const Input a = input(unwrap(A), "A", !call.options.transpose_first);
    check_result(call, a, a.type());
    execute({.kind = Operation::Kind::copy, .to = call.destination(), .a = a.argument()});
  });
}

#define OUTPUT(Kind) GrB_##Kind C, GrB_##Kind M, GrB_BinaryOp accum
#define SCALAR_FIRST(name, Kind, ctype, argument)                                            \
  GrB_Info name(OUTPUT(Kind), GrB_BinaryOp op, ctype x, GrB_##Kind A, GrB_Descriptor desc) { \
    return with_scalar(__func__, {C, M, accum, desc}, op, A, argument, Use::scalar_first);   \
  }
#define SCALAR_LAST(name, Kind, Op, use, ctype, argument)                          \
  GrB_Info name(OUTPUT(Kind), Op op, GrB_##Kind A, ctype x, GrB_Descriptor desc) { \
    return with_scalar(__func__, {C, M, accum, desc}, op, A, argument, Use::use);  \
  }
#define TWINS_OF(Kind, prefix, suffix, ctype, argument)                                                         \
  SCALAR_FIRST(prefix##_##Kind##_apply_BinaryOp1st_##suffix, Kind, ctype, argument)                             \
  SCALAR_LAST(prefix##_##Kind##_apply_BinaryOp2nd_##suffix, Kind, GrB_BinaryOp, scalar_second, ctype, argument) \
  SCALAR_LAST(prefix##_##Kind##_apply_IndexOp_##suffix, Kind, GrB_IndexUnaryOp, scalar_second, ctype, argument) \
  SCALAR_LAST(prefix##_##Kind##_select_##suffix, Kind, GrB_IndexUnaryOp, select, ctype, argument)
#define TWINS(...) TWINS_OF(Matrix, __VA_ARGS__) TWINS_OF(Vector, __VA_ARGS__)
WEFT_SCALAR_FORMS(TWINS)
TWINS(GrB, UDT, const void*, ScalarArgument(x, nullptr))

#define UNTYPED(Kind)                                                                                                \
  GrB_Info GrB_##Kind##_apply(OUTPUT(Kind), GrB_UnaryOp op, GrB_##Kind A, GrB_Descriptor desc) {                     \
    return apply_unary(__func__, {C, M, accum, desc}, op, A);                                                        \
  }                                                                                                                  \
  GrB_Info GxB_##Kind##_select(OUTPUT(Kind), GxB_SelectOp op, GrB_##Kind A, GrB_Scalar thunk, GrB_Descriptor desc) { \
    return select_by_thunk(__func__, {C, M, accum, desc}, op, A, thunk);                                             \
  }                                                                                                                  \
  SCALAR_FIRST(GxB_##Kind##_apply_BinaryOp1st, Kind, GrB_Scalar, x)                                                  \
  SCALAR_LAST(GxB_##Kind##_apply_BinaryOp2nd, Kind, GrB_BinaryOp, scalar_second, GrB_Scalar, x)
UNTYPED(Matrix)
UNTYPED(Vector)

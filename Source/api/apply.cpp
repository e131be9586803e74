// apply, select and transpose: an operator on the entries of one matrix.
#include "compute/apply.hpp"

#include "api/call.hpp"
#include "compute/select.hpp"
#include "output/in_place.hpp"

namespace weft {
namespace {

template <class Handle>
constexpr bool kIsMatrix = std::is_same_v<Handle, GrB_Matrix>;

// The one input. A vector is never transposed.
struct Source {
  template <class Handle>
  Source(Handle handle) : object(unwrap(handle)), is_matrix(kIsMatrix<Handle>) {}

  // As the operator's second input, a matrix follows the descriptor's second setting.
  Input input(Call& call, bool second = false) const {
    return call.input(object, is_matrix ? "A" : "u",
                      is_matrix && (second ? call.options.transpose_second : call.options.transpose_first));
  }

  Object* object;
  bool is_matrix;
};

void check_result(const Call& call, const Input& input, const Type* result) {
  call.check_output(result);
  call.check_shape(input.rows(), input.columns(), [&] { return input.description(); });
}

// Computes in the input's own orientation.
void transform(const Call& call, const Input& input, const Type* result,
               FunctionRef<Matrix(const Matrix&, bool by_column, const Buffer& spare)> compute) {
  const Output output = call.output();
  const Buffer spare = spare_values(output, result, input.object.by_column() != input.transposed);
  Operand a = input.operand();
  const bool masked = a.transposed == output.transposed() && apply_mask_early(a.matrix, output.mask);
  a.matrix = compute(a.matrix, a.transposed, spare);
  deliver(output, std::move(a), {masked});
}

// With `first`, the scalar is the operator's first input.
void apply_to(const Call& call, const Operator& op, const Input& a, Scalar scalar, bool first) {
  check_result(call, a, op.z);
  if (call.is_plain() && !a.transposed && apply_in_place(call.c, {&op, first}, a.object, scalar)) return;
  const lazy::Argument entries = a.argument(), bound{.scalar = scalar};
  if (call.defers(&op, first ? bound : entries, first ? entries : bound)) return;
  transform(call, a, op.z, [&](const Matrix& matrix, bool by_column, const Buffer& spare) {
    return apply({&op, first, by_column}, matrix, scalar, op.z, spare);
  });
}

void select_from(const Call& call, const Operator& op, const Input& a, Scalar scalar) {
  check_result(call, a, a.type());
  const bool transposed = a.object.by_column() != a.transposed;
  if (auto t = a.object.pending() ? lazy::select({&op, false, transposed}, a.object, scalar) : std::nullopt) {
    return deliver(call.output(), Operand{std::move(*t), transposed});
  }
  transform(call, a, a.type(), [&](const Matrix& matrix, bool by_column, const Buffer&) {
    return select({&op, false, by_column}, matrix, scalar);
  });
}

GrB_Info apply_unary(const char* function, const Target& target, GrB_UnaryOp handle, Source source) {
  return operation(function, target, [&](Call& call) {
    const Operator& op = live(handle, "the operator");
    const Input a = source.input(call);
    check_input(op, false, a.type(), a.name);
    apply_to(call, op, a, {}, false);
  });
}

enum class Use { scalar_first, scalar_second, select };

void bind(Call& call, const Operator& op, const Input& a, const ScalarArgument& argument, Use use) {
  const bool first = use == Use::scalar_first;
  const HeldScalar scalar(argument, first ? op.x : op.y, "the scalar");
  check_input(op, first, a.type(), a.name);
  check_input(op, !first, scalar.type(), "the scalar");
  if (use == Use::select) check_cast(builtin_type(TypeCode::boolean), "a condition", op.z, "the operator's result");
  use == Use::select ? select_from(call, op, a, scalar.get()) : apply_to(call, op, a, scalar.get(), first);
}

GrB_Info with_scalar(const char* function, const Target& target, const Operator* op, Source source,
                     const ScalarArgument& scalar, Use use) {
  return operation(function, target, [&](Call& call) {
    bind(call, usable(op, "the operator"), source.input(call, use == Use::scalar_first), scalar, use);
  });
}

GrB_Info select_by_thunk(const char* function, const Target& target, GxB_SelectOp handle, Source source,
                         GrB_Scalar thunk) {
  return operation(function, target, [&](Call& call) {
    const GB_SelectOp_opaque& choice = live(handle, "the operator");
    const Input a = source.input(call);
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
  return operation(__func__, {C, M, accum, desc}, [&](Call& call) {
    const Input a = call.input(unwrap(A), "A", !call.options.transpose_first);
    check_result(call, a, a.type());
    transform(call, a, a.type(), [](const Matrix& matrix, bool, const Buffer&) { return matrix; });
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

// Reducing a matrix to a vector, and a matrix or vector to a scalar.
#include <cstring>

#include "api/call.hpp"

namespace weft {
namespace {

const Monoid& monoid_of(GrB_Monoid monoid) { return live(monoid, "the monoid"); }

const Monoid& monoid_of(GrB_BinaryOp handle) {
  const Operator& op = usable(handle, "the operator");
  if (op.signature == WEFT_BINARY && (op.x != op.z || op.y != op.z)) {
    fail(GrB_DOMAIN_MISMATCH, "to reduce with {}, its inputs and result must have one type", display_name(op));
  }
  const Monoid* monoid = builtin_monoid(&op);
  if (!monoid) fail(GrB_NOT_IMPLEMENTED, "{} has no known identity; make a monoid of it", display_name(op));
  return *monoid;
}

// The sums of the rows are A times a full vector, with a multiplication that passes A's entry on.
void reduce_rows(const Call& call, const Monoid& add, Object* matrix) {
  const Input a = input(matrix, "A", call.options.transpose_first);
  call.check_output(add.op->z);
  check_cast(add.op->z, "the monoid", a.type(), a.name);
  call.check_shape(a.rows(), 1, [&] { return "reducing the rows of " + a.description(); });
  const Operator first = moving_operator(Opcode::first, add.op->z);
  execute(
      {.kind = Operation::Kind::reduce_rows, .to = call.destination(), .a = a.argument(), .f = {&first}, .add = &add});
}

void reduce_to_object(const Call& call, const Monoid& add, Object* object) {
  const Input a = input(object, "the input");
  const Type* type = add.op->z;
  call.check_output(type);
  check_cast(type, "the monoid", a.type(), a.name);
  call.check_shape(1, 1, [] { return std::string("a reduction to a scalar"); });
  // A descriptor has no say here.
  execute({.kind = Operation::Kind::reduce_all,
           .to = {.c = call.c, .accum = call.destination().accum},
           .a = a.argument(),
           .add = &add});
}

// A null `type` is a user type: the monoid's.
GrB_Info reduce_to_value(const char* function, void* result, const Type* type, GrB_BinaryOp accum, GrB_Monoid monoid,
                         Object* object) {
  return guard(function, [&] {
    required(static_cast<char*>(result), "the result");
    const Monoid& add = monoid_of(monoid);
    const Object& a = live(object, "the input");
    const Type* z = add.op->z;
    if (!type) type = z;
    check_accumulator(accum ? &accumulator(accum) : nullptr, type, z);
    check_cast(z, "the monoid", a.type(), "the input");
    const std::optional<Value> sum = sum_of(add, a);
    const Scalar total{sum ? sum->data() : add.identity, z};
    const Value value = accum ? evaluate({accum}, {result, type}, total, type) : cast_scalar(total, type);
    std::memcpy(result, value.data(), type->size);
  });
}

}  // namespace
}  // namespace weft

using namespace weft;

#define TO_SCALAR(Kind, Algebra)                                                                                    \
  GrB_Info GrB_##Kind##_reduce_##Algebra##_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_##Algebra op, GrB_##Kind A, \
                                                  GrB_Descriptor desc) {                                            \
    return operation(__func__, {s, GrB_Scalar{}, accum, desc},                                                      \
                     [&](const Call& call) { reduce_to_object(call, monoid_of(op), unwrap(A)); });                  \
  }
#define TO_OBJECTS(Algebra)                                                                                 \
  TO_SCALAR(Matrix, Algebra)                                                                                \
  TO_SCALAR(Vector, Algebra)                                                                                \
  GrB_Info GrB_Matrix_reduce_##Algebra(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_##Algebra op, \
                                       GrB_Matrix A, GrB_Descriptor desc) {                                 \
    return operation(__func__, {w, mask, accum, desc},                                                      \
                     [&](const Call& call) { reduce_rows(call, monoid_of(op), unwrap(A)); });               \
  }
TO_OBJECTS(Monoid)
TO_OBJECTS(BinaryOp)

#define TO_VALUE(Kind, prefix, suffix, ctype, type)                                                         \
  GrB_Info prefix##_##Kind##_reduce_##suffix(ctype* c, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_##Kind A, \
                                             GrB_Descriptor) {                                              \
    return reduce_to_value(__func__, c, type, accum, monoid, unwrap(A));                                    \
  }
#define TWINS(prefix, suffix, ctype) \
  TO_VALUE(Matrix, prefix, suffix, ctype, prefix##_##suffix) TO_VALUE(Vector, prefix, suffix, ctype, prefix##_##suffix)
WEFT_TYPES(TWINS)
TO_VALUE(Matrix, GrB, UDT, void, nullptr)
TO_VALUE(Vector, GrB, UDT, void, nullptr)

// GrB_mxm, GrB_mxv and GrB_vxm.
#include "api/call.hpp"

namespace weft {
namespace {

MethodHint hint_of(const Options& options) {
  if (options.method == GxB_DEFAULT) return MethodHint::none;
  return options.method == GxB_AxB_DOT ? MethodHint::dots : MethodHint::rows;
}

// C = A * B, or with `transposed` C' = A * B.
void multiply_into(const Call& call, GrB_Semiring handle, const Input& a, const Input& b, bool transposed) {
  const Semiring& semiring = live(handle, "the semiring");
  call.check_output(semiring.add->op->z);
  check_input(*semiring.multiply, false, a.type(), a.name);
  check_input(*semiring.multiply, true, b.type(), b.name);
  const auto product = [&] { return a.description() + " times " + b.description(); };
  if (a.columns() != b.rows()) fail(GrB_DIMENSION_MISMATCH, "the inner dimensions of {} differ", product());
  call.check_shape(transposed ? b.columns() : a.rows(), transposed ? a.rows() : b.columns(), product);

  Operation record{.kind = Operation::Kind::multiply,
                   .to = call.destination(),
                   .a = a.argument(),
                   .b = b.argument(),
                   .f = {semiring.multiply},
                   .add = semiring.add,
                   .hint = hint_of(call.options)};
  if (transposed) {  // C is B' * A'
    std::swap(record.a, record.b);
    record.a.transposed = !record.a.transposed;
    record.b.transposed = !record.b.transposed;
    record.f = record.f.transposed();
  }
  execute(record);
}

}  // namespace
}  // namespace weft

using namespace weft;

GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                 GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, [&](const Call& call) {
    multiply_into(call, semiring, input(unwrap(A), "A", call.options.transpose_first),
                  input(unwrap(B), "B", call.options.transpose_second), false);
  });
}

GrB_Info GrB_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u,
                 GrB_Descriptor desc) {
  return operation(__func__, {w, mask, accum, desc}, [&](const Call& call) {
    multiply_into(call, semiring, input(unwrap(A), "A", call.options.transpose_first), input(unwrap(u), "u"), false);
  });
}

GrB_Info GrB_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Vector u, GrB_Matrix A,
                 GrB_Descriptor desc) {
  return operation(__func__, {w, mask, accum, desc}, [&](const Call& call) {
    multiply_into(call, semiring, input(unwrap(u), "u", true), input(unwrap(A), "A", call.options.transpose_second),
                  true);
  });
}

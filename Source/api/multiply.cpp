// GrB_mxm, GrB_mxv and GrB_vxm.
#include "api/call.hpp"
#include "output/in_place.hpp"

namespace weft {
namespace {

MultiplyHints::Method method_of(const Options& options) {
  if (options.method == GxB_DEFAULT) return MultiplyHints::automatic;
  return options.method == GxB_AxB_DOT ? MultiplyHints::dot : MultiplyHints::rows;
}

// C = A * B, or with `transposed` C' = A * B.
void multiply_into(const Call& call, GrB_Semiring handle, const Input& a, const Input& b, bool transposed) {
  const Semiring& semiring = live(handle, "the semiring");
  call.check_output(semiring.add->op->z);
  check_input(*semiring.multiply, false, a.type(), a.name);
  check_input(*semiring.multiply, true, b.type(), b.name);
  const auto product = [&] { return a.description() + " times " + b.description(); };
  if (a.columns() != b.rows()) fail(GrB_DIMENSION_MISMATCH, "the inner dimensions of {} differ", product());
  transposed ? call.check_shape(b.columns(), a.rows(), product) : call.check_shape(a.rows(), b.columns(), product);

  // Work in the orientation that C is stored in: (A * B)' is B' * A'.
  Ring ring{semiring.add, {semiring.multiply}};
  const bool flipped = transposed != call.c.by_column();
  if (flipped) ring.multiply = ring.multiply.transposed();
  const Input &first = flipped ? b : a, &second = flipped ? a : b;
  const auto is_transposed = [&](const Input& input) {
    return (input.object.by_column() != input.transposed) != flipped;
  };
  if (call.is_plain() && call.c.stored_height() == 1 && !is_transposed(first) && is_transposed(second) &&
      pull_in_place(call.c, ring, first.object, second.object)) {
    return;
  }
  const Output output = call.output();
  Operand left = first.operand(), right = second.operand();
  left.transposed = is_transposed(first);
  right.transposed = is_transposed(second);
  const MultiplyHints::Method method = method_of(call.options);
  if (lazy::may_defer(call.c) &&
      lazy::defer_product(call.destination(), ring, left, right, second.object, output.mask, method))
    return;
  const MultiplyHints hints{method, direct_sink(output, semiring.add->op)};
  deliver(output, multiply(ring, std::move(left), std::move(right), output.mask, hints));
}

}  // namespace
}  // namespace weft

using namespace weft;

GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                 GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, [&](Call& call) {
    multiply_into(call, semiring, call.input(unwrap(A), "A", call.options.transpose_first),
                  call.input(unwrap(B), "B", call.options.transpose_second), false);
  });
}

GrB_Info GrB_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u,
                 GrB_Descriptor desc) {
  return operation(__func__, {w, mask, accum, desc}, [&](Call& call) {
    multiply_into(call, semiring, call.input(unwrap(A), "A", call.options.transpose_first), call.input(unwrap(u), "u"),
                  false);
  });
}

GrB_Info GrB_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Vector u, GrB_Matrix A,
                 GrB_Descriptor desc) {
  return operation(__func__, {w, mask, accum, desc}, [&](Call& call) {
    multiply_into(call, semiring, call.input(unwrap(u), "u", true),
                  call.input(unwrap(A), "A", call.options.transpose_second), true);
  });
}

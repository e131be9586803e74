// GrB_mxm, GrB_mxv and GrB_vxm, and the products that keep only the best of each row.
#include <cmath>

#include "api/call.hpp"
#include "weft.h"

namespace weft {
namespace {

MethodHint hint_of(const Options& options) {
  if (options.method == GxB_DEFAULT) return MethodHint::none;
  return options.method == GxB_AxB_DOT ? MethodHint::dots : MethodHint::rows;
}

// C = A * B, or with `transposed` C' = A * B.
Operation product_of(const Call& call, GrB_Semiring handle, const Input& a, const Input& b, bool transposed) {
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
  return record;
}

void require_real(const Type* type, const char* name) {
  if (type->code > TypeCode::fp64)
    fail(GrB_DOMAIN_MISMATCH, "{} must be real numbers, not {}", name, display_name(*type));
}

void execute_top(Operation record, const Weft_Top* wanted) {
  const Weft_Top& given = required(wanted, "top");
  if (given.has_threshold && std::isnan(given.threshold)) fail(GrB_INVALID_VALUE, "the threshold is not a number");
  const auto report = [&](double share) {
    if (!given.progress(share, given.context)) fail(GrB_INVALID_VALUE, "the progress function asked to stop");
  };
  Top top{
      .ranking = {.k = static_cast<int64_t>(std::min<uint64_t>(given.k, kMaxDimension)), .smallest = given.smallest}};
  if (given.has_threshold) top.ranking.threshold = given.threshold;
  if (given.progress) top.progress.emplace(report);
  record.top = &top;
  execute(record);
}

Operation comparison_of(const Call& call, Weft_Similarity measure, const Input& a,
                        const std::optional<Input>& given_b) {
  const Input& b = given_b ? *given_b : a;
  if (measure != Weft_COSINE && measure != Weft_JACCARD)
    fail(GrB_INVALID_VALUE, "{} is not a Weft_Similarity", static_cast<int>(measure));
  if (measure == Weft_COSINE) {
    require_real(a.type(), "A's values");
    require_real(b.type(), "B's values");
  }
  call.check_output(GrB_FP64);
  const auto pairs = [&] { return "the rows of " + a.description() + " and of " + b.description(); };
  if (a.columns() != b.columns()) fail(GrB_DIMENSION_MISMATCH, "{} differ in length", pairs());
  call.check_shape(a.rows(), b.rows(), pairs);
  return {.kind = Operation::Kind::similar,
          .to = call.destination(),
          .a = a.argument(),
          .b = given_b ? b.argument() : Argument{},
          .measure = measure == Weft_COSINE ? Similarity::cosine : Similarity::jaccard};
}

}  // namespace
}  // namespace weft

using namespace weft;

GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                 GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, [&](const Call& call) {
    execute(product_of(call, semiring, input(unwrap(A), "A", call.options.transpose_first),
                       input(unwrap(B), "B", call.options.transpose_second), false));
  });
}

GrB_Info GrB_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u,
                 GrB_Descriptor desc) {
  return operation(__func__, {w, mask, accum, desc}, [&](const Call& call) {
    execute(
        product_of(call, semiring, input(unwrap(A), "A", call.options.transpose_first), input(unwrap(u), "u"), false));
  });
}

GrB_Info GrB_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Vector u, GrB_Matrix A,
                 GrB_Descriptor desc) {
  return operation(__func__, {w, mask, accum, desc}, [&](const Call& call) {
    execute(product_of(call, semiring, input(unwrap(u), "u", true),
                       input(unwrap(A), "A", call.options.transpose_second), true));
  });
}

GrB_Info Weft_mxm_top(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                      const Weft_Top* top, GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, [&](const Call& call) {
    Operation record = product_of(call, semiring, input(unwrap(A), "A", call.options.transpose_first),
                                  input(unwrap(B), "B", call.options.transpose_second), false);
    require_real(record.add->op->z, "the semiring's sums");
    record.kind = Operation::Kind::multiply_top;
    execute_top(record, top);
  });
}

GrB_Info Weft_Matrix_similar(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, Weft_Similarity measure, GrB_Matrix A,
                             GrB_Matrix B, const Weft_Top* top, GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, [&](const Call& call) {
    const auto b = B ? std::optional(input(unwrap(B), "B", call.options.transpose_second)) : std::nullopt;
    execute_top(comparison_of(call, measure, input(unwrap(A), "A", call.options.transpose_first), b), top);
  });
}

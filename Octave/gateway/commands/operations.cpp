// The GraphBLAS operations, C<M> = accum(C, T).
#include "../operation.hpp"
#include "../operators.hpp"

namespace gateway {
namespace {

void mxm(Call& call) {
  Operation o(call, {"mxm(C, M, accum, semiring, A, B, desc)"});
  o.take_inputs(2);
  GrB_Semiring op = semiring(o.op, o.common());
  o.expect(result_type(op), {o.shape(0).rows, o.shape(1).columns});
  o.finish(GrB_mxm(o.C(), o.M, o.accum, op, *o.in[0], *o.in[1], o.options));
}

void elementwise(Call& call, const char* signature, decltype(GrB_Matrix_eWiseAdd_BinaryOp) function) {
  Operation o(call, {signature});
  o.take_inputs(2);
  GrB_BinaryOp op = binary_op(o.op, o.common());
  o.expect(result_type(op), o.shape(0));
  o.finish(function(o.C(), o.M, o.accum, op, *o.in[0], *o.in[1], o.options));
}

void eadd(Call& call) { elementwise(call, "eadd(C, M, accum, op, A, B, desc)", GrB_Matrix_eWiseAdd_BinaryOp); }
void emult(Call& call) { elementwise(call, "emult(C, M, accum, op, A, B, desc)", GrB_Matrix_eWiseMult_BinaryOp); }

void eunion(Call& call) {
  Operation o(call, {"eunion(C, M, accum, op, A, alpha, B, beta, desc)"});
  o.take_inputs(4);
  const Matrix alpha = scalar_of(*o.in[1]), beta = scalar_of(*o.in[3]);
  o.in = {o.in[0], o.in[2]};
  GrB_BinaryOp op = binary_op(o.op, o.common());
  o.expect(result_type(op), o.shape(0));
  o.finish(
      GxB_Matrix_eWiseUnion(o.C(), o.M, o.accum, op, *o.in[0], alpha.scalar(), *o.in[1], beta.scalar(), o.options));
}

void kronecker(Call& call) {
  Operation o(call, {"kronecker(C, M, accum, op, A, B, desc)"});
  o.take_inputs(2);
  GrB_BinaryOp op = binary_op(o.op, o.common());
  Shape shape;
  if (__builtin_mul_overflow(o.shape(0).rows, o.shape(1).rows, &shape.rows) ||
      __builtin_mul_overflow(o.shape(0).columns, o.shape(1).columns, &shape.columns)) {
    fail("a dimension of the Kronecker product would exceed 2^60");
  }
  o.expect(result_type(op), shape);
  o.finish(GrB_Matrix_kronecker_BinaryOp(o.C(), o.M, o.accum, op, *o.in[0], *o.in[1], o.options));
}

void apply(Call& call) {
  Operation o(call, {"apply(C, M, accum, op, A, desc)"});
  o.take_inputs(1);
  GrB_UnaryOp op = unary_op(o.op, o.in[0]->type());
  o.expect(result_type(op), o.shape(0));
  o.finish(GrB_Matrix_apply(o.C(), o.M, o.accum, op, *o.in[0], o.options));
}

void apply_to_positions(Operation& o) {
  const IndexOperator op = position_op(o.op, *o.in[1]);
  o.expect(result_type(op.handle), o.shape(0));
  o.finish(GrB_Matrix_apply_IndexOp_Scalar(o.C(), o.M, o.accum, op.handle, *o.in[0], op.bound.scalar(), o.options));
}

void apply2(Call& call) {
  Operation o(call, {"apply2(C, M, accum, op, A, B, desc), where A or B is a scalar"});
  o.take_inputs(2);
  if (!built_in_stem(Family::position, o.op).empty()) return apply_to_positions(o);
  const size_t k = o.in[1]->is_scalar() ? 0 : 1;
  if (!o.in[1 - k]->is_scalar()) o.misuse();
  const Matrix scalar = scalar_of(*o.in[1 - k]);
  GrB_BinaryOp op = binary_op(o.op, o.common());
  o.expect(result_type(op), o.shape(k));
  o.finish(k ? GrB_Matrix_apply_BinaryOp1st_Scalar(o.C(), o.M, o.accum, op, scalar.scalar(), *o.in[1], o.options)
             : GrB_Matrix_apply_BinaryOp2nd_Scalar(o.C(), o.M, o.accum, op, *o.in[0], scalar.scalar(), o.options));
}

bool is_nan(const Matrix& scalar) { return scalar.type().is_float() && number_in(applied("isnan", scalar)) != 0; }

void select_entries(Call& call) {
  Operation o(call, {"select(C, M, accum, op, A, b, desc)"});
  const bool has_bound = built_in_stem(Family::test_on_zero, o.op).empty() && o.ends_in_a_scalar();
  o.take_inputs(has_bound ? 2 : 1);
  const Matrix& A = *o.in[0];
  const IndexOperator op = select_op(o.op, A.type(), has_bound ? *o.in[1] : Matrix());
  o.expect(A.type(), o.shape(0));

  // NaN equals nothing, so as a bound it can only be meant to pick the NaNs out.
  const string& stem = built_in_stem(Family::test_on_scalar, o.op);
  if ((stem == "VALUEEQ" || stem == "VALUENE") && A.type().is_float() && is_nan(op.bound)) {
    const Matrix kept = selected_by_nan(A, stem == "VALUEEQ");
    return o.finish(GrB_Matrix_apply(o.C(), o.M, o.accum, unary_op("identity", A.type()), kept, o.options));
  }
  o.finish(GrB_Matrix_select_Scalar(o.C(), o.M, o.accum, op.handle, A, op.bound.scalar(), o.options));
}

void reduce(Call& call) {
  Operation o(call, {"reduce(c, accum, monoid, A, desc)"});
  o.take_inputs(1);
  if (o.M) o.misuse();
  const Type& type = result_type(monoid(o.op, o.in[0]->type()));
  o.expect(type, {1, 1});
  const Matrix sum = o.in[0]->entries() ? reduced(o.op, *o.in[0]) : Matrix(type, {1, 1});
  o.finish(GrB_transpose(o.C(), nullptr, o.accum, sum, nullptr));
}

void vreduce(Call& call) {
  Operation o(call, {"vreduce(C, M, accum, monoid, A, desc)"});
  o.take_inputs(1);
  GrB_Monoid op = monoid(o.op, o.in[0]->type());
  o.expect(result_type(op), {o.shape(0).rows, 1});
  if (o.C().columns() != 1 || (o.M && o.M.columns() != 1)) fail("C and M must be columns");
  const Matrix mask = o.M ? by_column(o.M) : Matrix();
  o.C().set(GxB_FORMAT, GxB_BY_COL);
  o.finish(GrB_Matrix_reduce_Monoid(o.C().vector(), mask.vector(), o.accum, op, *o.in[0], o.options));
}

void trans(Call& call) {
  Operation o(call, {.signature = "trans(C, M, accum, A, desc)", .has_operator = false});
  o.take_inputs(1);
  o.expect(o.in[0]->type(), o.shape(0).transposed());
  o.finish(GrB_transpose(o.C(), o.M, o.accum, *o.in[0], o.options));
}

void extract(Call& call) {
  Operation o(call, {.signature = "extract(C, M, accum, A, I, J, desc)", .has_operator = false, .index_lists = 2});
  o.take_inputs(1);
  if (o.has_only_an_accumulator()) o.misuse();
  const Shape whole = o.shape(0);
  const Region region = o.region(whole);
  region.require_within(whole);
  o.expect(o.in[0]->type(), region.shape(whole));
  region.extract(o.C(), *o.in[0], whole, o.modifiers());
  o.finish();
}

void assign_region(Call& call, const char* signature, MaskCovers covers) {
  Operation o(call, {.signature = signature, .has_operator = false, .index_lists = 2});
  o.take_inputs(1);
  if (!o.has_output()) o.misuse();
  const Region region = o.region(o.C().shape());
  o.expect(o.C().type(), {});
  region.assign(o.C(), *o.in[0], covers, o.modifiers());
  o.finish();
}

void assign(Call& call) { assign_region(call, "assign(C, M, accum, A, I, J, desc)", MaskCovers::matrix); }
void subassign(Call& call) { assign_region(call, "subassign(C, M, accum, A, I, J, desc)", MaskCovers::region); }

void describe_options(Call& call) {
  Options options;
  options.set(GrB_OUTP, GrB_DEFAULT);  // so that there is a descriptor to print
  options.read(call.at(0));
  check(GxB_Descriptor_fprint(options, "desc", GxB_COMPLETE, nullptr));
  host::print("  kind: %s\n  base: %s\n", options.kind.c_str(), options.base.c_str());
}

}  // namespace

Commands operation_commands() {
  return {{"mxm", mxm},
          {"eadd", eadd},
          {"emult", emult},
          {"eunion", eunion},
          {"kronecker", kronecker},
          {"apply", apply},
          {"apply2", apply2},
          {"select", select_entries},
          {"reduce", reduce},
          {"vreduce", vreduce},
          {"trans", trans},
          {"extract", extract},
          {"assign", assign},
          {"subassign", subassign},
          {"descriptorinfo", describe_options}};
}

}  // namespace gateway

// eWiseMult, eWiseAdd, eWiseUnion and kronecker: a binary operator on pairs of entries.
#include "api/call.hpp"

namespace weft {
namespace {

const Operator& multiplier(GrB_BinaryOp op) { return usable(op, "the operator"); }
const Operator& multiplier(GrB_Monoid monoid) { return *live(monoid, "the monoid").op; }
const Operator& multiplier(GrB_Semiring semiring) { return *live(semiring, "the semiring").multiply; }
const Operator& adder(GrB_Semiring semiring) { return *live(semiring, "the semiring").add->op; }
const Operator& adder(auto handle) { return multiplier(handle); }

// The checked inputs. A vector is never transposed.
struct CheckedPair {
  CheckedPair(const Call& call, const Operator& op, Object* first, Object* second, bool matrices)
      : a(input(first, matrices ? "A" : "u", matrices && call.options.transpose_first)),
        b(input(second, matrices ? "B" : "v", matrices && call.options.transpose_second)) {
    call.check_output(op.z);
    check_input(op, false, a.type(), a.name);
    check_input(op, true, b.type(), b.name);
  }

  void check_shapes(const Call& call) const {
    if (a.rows() != b.rows() || a.columns() != b.columns()) {
      fail(GrB_DIMENSION_MISMATCH, "{} and {} differ in shape", a.description(), b.description());
    }
    call.check_shape(a.rows(), a.columns(), [&] { return a.description(); });
  }

  void run(Operation::Kind kind, const Call& call, const Operator& op, const Fills* fills = nullptr) const {
    execute({.kind = kind, .to = call.destination(), .a = a.argument(), .b = b.argument(), .f = {&op}, .fills = fills});
  }

  Input a, b;
};

void ewise_mult(const Call& call, const Operator& op, Object* first, Object* second, bool matrices) {
  const CheckedPair pair(call, op, first, second, matrices);
  pair.check_shapes(call);
  pair.run(Operation::Kind::intersect, call, op);
}

// With `fills`, eWiseUnion.
void ewise_add(const Call& call, const Operator& op, Object* first, Object* second, bool matrices,
               const ScalarArgument* fills = nullptr) {
  std::optional<HeldScalar> alpha, beta;
  if (fills) {
    alpha.emplace(fills[0], nullptr, "alpha");
    beta.emplace(fills[1], nullptr, "beta");
  }
  const CheckedPair pair(call, op, first, second, matrices);
  Fills values;
  if (fills) {
    values = {alpha->get(), beta->get()};
    check_input(op, false, alpha->type(), "alpha");
    check_input(op, true, beta->type(), "beta");
  } else {
    for (const Input* side : {&pair.a, &pair.b}) check_cast(op.z, "the operator's result", side->type(), side->name);
  }
  pair.check_shapes(call);
  pair.run(Operation::Kind::unite, call, op, fills ? &values : nullptr);
}

void kronecker_product(const Call& call, const Operator& op, Object* first, Object* second, bool matrices) {
  const CheckedPair pair(call, op, first, second, matrices);
  const Input &a = pair.a, &b = pair.b;
  call.check_shape(saturating_product(a.rows(), b.rows()), saturating_product(a.columns(), b.columns()),
                   [&] { return "the Kronecker product of " + a.description() + " and " + b.description(); });
  pair.run(Operation::Kind::kronecker, call, op);
}

}  // namespace
}  // namespace weft

using namespace weft;

#define PAIRWISE(name, Kind, Algebra, function, pick)                                                         \
  GrB_Info name(GrB_##Kind C, GrB_##Kind M, GrB_BinaryOp accum, GrB_##Algebra op, GrB_##Kind A, GrB_##Kind B, \
                GrB_Descriptor desc) {                                                                        \
    return operation(__func__, {C, M, accum, desc}, [&](const Call& call) {                                   \
      function(call, pick(op), unwrap(A), unwrap(B), std::is_same_v<GrB_##Kind, GrB_Matrix>);                 \
    });                                                                                                       \
  }
#define FOR_EACH_ALGEBRA(Kind, name, function, pick)                       \
  PAIRWISE(GrB_##Kind##_##name##_BinaryOp, Kind, BinaryOp, function, pick) \
  PAIRWISE(GrB_##Kind##_##name##_Monoid, Kind, Monoid, function, pick)     \
  PAIRWISE(GrB_##Kind##_##name##_Semiring, Kind, Semiring, function, pick)
FOR_EACH_ALGEBRA(Matrix, eWiseMult, ewise_mult, multiplier)
FOR_EACH_ALGEBRA(Vector, eWiseMult, ewise_mult, multiplier)
FOR_EACH_ALGEBRA(Matrix, eWiseAdd, ewise_add, adder)
FOR_EACH_ALGEBRA(Vector, eWiseAdd, ewise_add, adder)
FOR_EACH_ALGEBRA(Matrix, kronecker, kronecker_product, multiplier)
PAIRWISE(GxB_kron, Matrix, BinaryOp, kronecker_product, multiplier)

#define UNION(Kind)                                                                                               \
  GrB_Info GxB_##Kind##_eWiseUnion(GrB_##Kind C, GrB_##Kind M, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_##Kind A, \
                                   GrB_Scalar alpha, GrB_##Kind B, GrB_Scalar beta, GrB_Descriptor desc) {        \
    return operation(__func__, {C, M, accum, desc}, [&](const Call& call) {                                       \
      const ScalarArgument fills[] = {alpha, beta};                                                               \
      ewise_add(call, adder(op), unwrap(A), unwrap(B), std::is_same_v<GrB_##Kind, GrB_Matrix>, fills);            \
    });                                                                                                           \
  }
UNION(Matrix)
UNION(Vector)

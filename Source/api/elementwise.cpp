// eWiseMult, eWiseAdd, eWiseUnion and kronecker: a binary operator on pairs of entries.
#include "compute/elementwise.hpp"

#include "api/call.hpp"
#include "compute/kronecker.hpp"
#include "output/in_place.hpp"

namespace weft {
namespace {

const Operator& multiplier(GrB_BinaryOp op) { return usable(op, "the operator"); }
const Operator& multiplier(GrB_Monoid monoid) { return *live(monoid, "the monoid").op; }
const Operator& multiplier(GrB_Semiring semiring) { return *live(semiring, "the semiring").multiply; }
const Operator& adder(GrB_Semiring semiring) { return *live(semiring, "the semiring").add->op; }
const Operator& adder(auto handle) { return multiplier(handle); }

// The checked inputs. A vector is never transposed.
struct Pair {
  Pair(Call& call, const Operator& op, Object* first, Object* second, bool matrices)
      : a(call.input(first, matrices ? "A" : "u", matrices && call.options.transpose_first)),
        b(call.input(second, matrices ? "B" : "v", matrices && call.options.transpose_second)) {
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

  // Deals with the call if it is small and simple, or can be deferred.
  bool takes_shortcut(const Call& call, const Operator& op, bool is_union) const {
    if (call.is_plain() && !a.transposed && !b.transposed && combine_in_place(call.c, op, a.object, b.object))
      return true;
    return call.defers(&op, a.argument(), b.argument(), is_union);
  }

  // The inputs' own orientation if they agree, so that at most one matrix is transposed.
  bool by_column(const Call& call) const {
    const bool first = a.object.by_column() != a.transposed, second = b.object.by_column() != b.transposed;
    return first == second ? first : call.c.by_column();
  }

  Input a, b;
};

void ewise_mult(Call& call, const Operator& op, Object* first, Object* second, bool matrices) {
  const Pair pair(call, op, first, second, matrices);
  pair.check_shapes(call);
  if (pair.takes_shortcut(call, op, false)) return;
  const Output output = call.output();
  const bool by_column = pair.by_column(call);
  const Buffer spare = spare_values(output, op.z, by_column);
  Matrix a = pair.a.stored(by_column), b = pair.b.stored(by_column);
  const bool masked = by_column == output.transposed() && apply_mask_early(a.entries <= b.entries ? a : b, output.mask);
  Matrix t = intersect({&op, false, by_column}, a, b, op.z, spare);
  deliver(output, {std::move(t), by_column}, {masked});
}

// With `fills`, eWiseUnion.
void ewise_add(Call& call, const Operator& op, Object* first, Object* second, bool matrices,
               const ScalarArgument* fills = nullptr) {
  std::optional<HeldScalar> alpha, beta;
  if (fills) {
    alpha.emplace(fills[0], nullptr, "alpha");
    beta.emplace(fills[1], nullptr, "beta");
  }
  const Pair pair(call, op, first, second, matrices);
  Fills values;
  if (fills) {
    values = {alpha->get(), beta->get()};
    check_input(op, false, alpha->type(), "alpha");
    check_input(op, true, beta->type(), "beta");
  } else {
    for (const Input* input : {&pair.a, &pair.b}) check_cast(op.z, "the operator's result", input->type(), input->name);
  }
  pair.check_shapes(call);
  if (pair.takes_shortcut(call, op, true)) return;
  const Output output = call.output();
  const bool by_column = pair.by_column(call);
  const Buffer spare = spare_values(output, op.z, by_column);
  Matrix a = pair.a.stored(by_column), b = pair.b.stored(by_column);
  const bool masked = by_column == output.transposed() && apply_mask_early(a.slots() >= b.slots() ? a : b, output.mask);
  if (masked) {
    a = apply_mask(std::move(a), output.mask);
    b = apply_mask(std::move(b), output.mask);
  }
  Matrix t = unite({&op, false, by_column}, std::move(a), std::move(b), op.z, fills ? &values : nullptr, spare);
  deliver(output, {std::move(t), by_column}, {masked});
}

void kronecker_product(Call& call, const Operator& op, Object* first, Object* second, bool matrices) {
  const Pair pair(call, op, first, second, matrices);
  const Input &a = pair.a, &b = pair.b;
  call.check_shape(saturating_product(a.rows(), b.rows()), saturating_product(a.columns(), b.columns()),
                   [&] { return "the Kronecker product of " + a.description() + " and " + b.description(); });
  const Binding f{&op, false, call.c.by_column()};
  const Matrix x = a.stored(f.swap_indices), y = b.stored(f.swap_indices);
  if (lazy::may_defer(call.c) && lazy::defer_kronecker(call.destination(), f, x, y)) return;
  write_back(call.output(), kronecker(f, x, y));
}

}  // namespace
}  // namespace weft

using namespace weft;

#define PAIRWISE(name, Kind, Algebra, function, pick)                                                         \
  GrB_Info name(GrB_##Kind C, GrB_##Kind M, GrB_BinaryOp accum, GrB_##Algebra op, GrB_##Kind A, GrB_##Kind B, \
                GrB_Descriptor desc) {                                                                        \
    return operation(__func__, {C, M, accum, desc}, [&](Call& call) {                                         \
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
    return operation(__func__, {C, M, accum, desc}, [&](Call& call) {                                             \
      const ScalarArgument fills[] = {alpha, beta};                                                               \
      ewise_add(call, adder(op), unwrap(A), unwrap(B), std::is_same_v<GrB_##Kind, GrB_Matrix>, fills);            \
    });                                                                                                           \
  }
UNION(Matrix)
UNION(Vector)

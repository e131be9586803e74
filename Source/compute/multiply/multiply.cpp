// Carries out the plan that choose.cpp makes: brings each operand to lie as the method wants it, and runs the method.
#include <fmt/core.h>

#include "base/error.hpp"
#include "base/trace.hpp"
#include "compute/columns.hpp"
#include "compute/extract.hpp"
#include "compute/multiply/methods.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

using Method = MultiplyPlan::Method;
using Access = MultiplyPlan::Access;
using Masking = MultiplyPlan::Masking;

// Tells an operand what its transpose would have saved. Returns whether that has earned it.
bool earns_transpose(const Operand& operand, OperandFacts MultiplyFacts::*which, MultiplyFacts facts, double cost) {
  constexpr double kLeastShare = 0.25;  // the estimates are too rough to show a smaller saving
  if (!operand.derived || (facts.*which).transpose_cost == 0 || operand.rows() == 1 || operand.columns() == 1)
    return false;
  (facts.*which).transpose_cost = 0;
  const double saving = cost - choose(facts).cost;
  return saving > kLeastShare * cost && operand.derived->earn_transpose(operand.matrix, saving);
}

MultiplyPlan make_plan(const Multiplication& product, const ProductAlgebra& algebra) {
  constexpr double kNegligible = 2000;
  const MultiplyFacts facts = facts_of(product, algebra);
  const MultiplyPlan plan = choose(facts);
  if (plan.cost < kNegligible) return plan;
  // An operand that the plan transposes anyway counts that need itself.
  const bool turns_a = (plan.flips ? plan.b : plan.a) == Access::transpose;
  const bool turns_b = (plan.flips ? plan.a : plan.b) == Access::transpose;
  const bool earned = (!turns_b && earns_transpose(product.b, &MultiplyFacts::b, facts, plan.cost)) ||
                      (!turns_a && earns_transpose(product.a, &MultiplyFacts::a, facts, plan.cost));
  return earned ? choose(facts_of(product, algebra)) : plan;
}

void trace_plan(const MultiplyPlan& plan) {
  if (!tracing()) return profile_step("multiply", plan.name());
  constexpr const char* kAccess[] = {"as stored", "transposed", "scanned"};
  constexpr const char* kMasking[] = {"before", "during", "after"};
  trace_step("multiply", plan.name(),
             fmt::format("{}; {}A {}, B {}, mask {}, cost {:.0f}", plan.reason, plan.flips ? "flipped, " : "",
                         kAccess[static_cast<int>(plan.a)], kAccess[static_cast<int>(plan.b)],
                         kMasking[static_cast<int>(plan.masking)], plan.cost));
}

// The operand by row, with at least the rows that are needed.
Matrix by_row(Operand operand, Access access, FunctionRef<IndexList()> needed) {
  if (access == Access::transpose && operand.derived) operand.derived->look_for_symmetry(operand.matrix);
  if (access != Access::scan) return oriented(std::move(operand), false);
  return transpose(entries_in_columns(operand.matrix, needed()));
}

// Through slices, if the matrix that B came from has earned them.
Result pull(const ProductAlgebra& algebra, Matrix u, const Matrix& b, Derived* derived, Access access, const Mask& mask,
            Matrix* sink) {
  if (derived && mask.allows_all()) {
    const auto slices = slices_for(algebra.semiring, u, b, *derived, access == Access::transpose);
    if (slices) return multiply_sliced(algebra, u, b, *slices, sink);
  }
  return multiply_pull(algebra, std::move(u), b, mask, sink);
}

Result run(const MultiplyPlan& plan, Multiplication product, const ProductAlgebra& algebra) {
  if (plan.method == Method::diagonal) return multiply_diagonal(algebra, std::move(product));
  const int64_t rows = product.a.rows(), columns = product.b.columns();
  const Mask mask = plan.masking == Masking::after ? Mask() : product.mask.aligned();
  const bool walks_mask =
      plan.method == Method::masked_rows || plan.method == Method::dots || plan.masking == Masking::before;
  const Matrix places = !walks_mask      ? Matrix{}
                        : mask.is_list() ? mask.pattern()
                                         : to_sparse_form(full_pattern(rows, columns));
  const auto nothing = [&] { return Result::already_masked(empty_matrix(algebra.type(), rows, columns)); };
  if (walks_mask && places.entries == 0) return nothing();

  const auto wanted_rows = [&] { return stored_rows(drop_empty_rows(places)); };
  Matrix a = by_row(std::move(product.a), plan.a, wanted_rows);
  if (plan.masking == Masking::before) a = within(a, {wanted_rows(), IndexList::all(a.columns)});
  if (a.entries == 0) return nothing();

  if (plan.method == Method::count) {
    if (plan.b == Access::as_stored) return count_products(algebra, flipped(std::move(product.b)));
    return count_products(
        algebra, {plan.b == Access::scan ? column_offsets(product.b.matrix) : oriented(std::move(product.b), true)});
  }
  const bool wants_columns = plan.method == Method::dots || plan.method == Method::pull || plan.method == Method::group;
  Derived* const derived = product.b.derived;
  const Matrix b = wants_columns ? by_row(flipped(std::move(product.b)), plan.b, [&] { return used_columns(places); })
                                 : by_row(std::move(product.b), plan.b, [&] { return used_columns(a); });
  if (b.entries == 0) return nothing();

  Result result;
  switch (plan.method) {
    case Method::masked_rows: return Result::already_masked(multiply_masked(algebra, to_sparse_form(a), b, places));
    case Method::dots: result = Result::already_masked(multiply_dot(algebra, a, b, places)); break;
    case Method::pull:
      result = pull(algebra, std::move(a), b, derived, plan.b, mask,
                    plan.masking == Masking::after ? nullptr : product.sink);
      break;
    case Method::group: result = multiply_group(algebra, std::move(a), b, mask); break;
    case Method::dense: result = multiply_dense(algebra, std::move(a), b, mask); break;
    default: result = multiply_by_rows(algebra, std::move(a), b, mask, product.mask);
  }
  result.masked &= plan.masking != Masking::after;
  return result;
}

Result turned_back(Result result) {
  result.t.transposed = !result.t.transposed;
  return result;
}

}  // namespace

ProductAlgebra::ProductAlgebra(BoundSemiring of, const Matrix& a, const Matrix& b)
    : semiring(of),
      product(constant_result(of.multiply, iso_value(a), iso_value(b), of.type())),
      iso(product && is_idempotent(of.add->op)) {}

Matrix ProductAlgebra::prepared(Matrix c) const {
  if (iso && product) make_iso(c, type(), product->data());
  return c;
}

Spec ProductAlgebra::spec(Family family, const char* method, const Matrix& a, const Matrix& b, const Matrix& c,
                          const weft_mask& mask, int64_t work) const {
  Spec spec = semiring.multiply.spec(family, method, &a, &b, &c);
  spec.mask = mask.matrix.form == WEFT_ABSENT ? nullptr : &mask;
  spec.monoid = semiring.add;
  spec.work = work;
  return spec;
}

Multiplication flipped(Multiplication product) {
  return {.semiring = product.semiring.transposed(),
          .a = flipped(std::move(product.b)),
          .b = flipped(std::move(product.a)),
          .mask = product.mask.flipped(),
          .hint = product.hint,
          .observer = product.observer};
}

std::optional<Result> multiply_without_kernel(const Multiplication& product, const ProductAlgebra& algebra) {
  const Matrix &a = product.a.matrix, &b = product.b.matrix;
  const int64_t rows = product.a.rows(), columns = product.b.columns();
  if (a.entries == 0 || b.entries == 0) return Result::already_masked(empty_matrix(algebra.type(), rows, columns));
  if (algebra.product && a.form == Form::full && b.form == Form::full) {
    const Value sum = repeated_sum(*algebra.semiring.add, algebra.product->data(), product.a.columns());
    return Result::unmasked(constant_matrix(algebra.type(), rows, columns, sum.data()));
  }
  if (a.slots() == INT64_MAX || b.slots() == INT64_MAX)
    fail(GrB_OUT_OF_MEMORY, "an operand has more than 2^63 entries");
  return std::nullopt;
}

Result multiply(Multiplication product) {
  if (product.b.columns() == 1 && product.a.rows() != 1) return turned_back(multiply(flipped(std::move(product))));
  ProductAlgebra algebra(product.semiring, product.a.matrix, product.b.matrix);
  algebra.observer = product.observer;
  if (auto result = multiply_without_kernel(product, algebra)) {
    trace_step("multiply", "none", "an operand is empty, or every sum is the same");
    return std::move(*result);
  }
  const MultiplyPlan plan = make_plan(product, algebra);
  trace_plan(plan);
  if (!plan.flips) return run(plan, std::move(product), algebra);
  algebra.semiring = algebra.semiring.transposed();
  return turned_back(run(plan, flipped(std::move(product)), algebra));
}

Result multiply_by_pull(BoundSemiring semiring, const Matrix& u, const Matrix& b, const Slices* slices, Matrix* sink) {
  trace_step("multiply", "pull", "it was deferred as one");
  const ProductAlgebra algebra(semiring, u, b);
  return slices ? multiply_sliced(algebra, u, b, *slices, sink) : multiply_pull(algebra, u, b, Mask(), sink);
}

}  // namespace weft

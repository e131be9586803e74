// Chooses the orientation to compute in, and then the method.
#include "base/error.hpp"
#include "compute/multiply/methods.hpp"
#include "compute/offload/offload.hpp"
#include "storage/convert.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

// In units of one product.
constexpr int64_t kSparseTransposeCost = 8;

int64_t transpose_cost(const Matrix& a) {
  if (a.dense()) return a.rows == 1 || a.columns == 1 || (a.iso && a.form == Form::full) ? 0 : a.cells();
  return saturating_product(a.entries, kSparseTransposeCost);
}

// Whether computing B' * A' and transposing that moves less than bringing A and B to be stored by row.
bool better_transposed(const Operand& a, const Operand& b) {
  if (a.rows() == 1 || b.columns() == 1) return a.rows() != 1;
  if (!a.transposed && !b.transposed) return false;
  const auto cost = [](const Operand& operand, bool flipped) {
    return static_cast<double>(operand.transposed != flipped ? transpose_cost(operand.matrix) : 0);
  };
  const double cells = static_cast<double>(a.rows()) * static_cast<double>(b.columns());
  const double entries = static_cast<double>(a.matrix.entries) + static_cast<double>(b.matrix.entries);
  const double result = std::min(cells, entries * kSparseTransposeCost);
  return cost(a, true) + cost(b, true) + result < cost(a, false) + cost(b, false);
}

// The entries of a dense A in the columns for which a hypersparse B has a row. A may be far too long to walk.
Matrix useful_entries(const Matrix& a, const Matrix& b) {
  const int64_t count = b.stored_rows;
  const Plan plan = plan_rows(a.rows, a.columns, [&](int64_t i) { return saturating_product(i, count); });
  return pick_entries(a, a, a.columns, plan, [&](const weft_task&) {
    return [count, x = a.view(), y = b.view()](int64_t i, Picker& picker) {
      for (int64_t k = 0; k < count; k++) {
        const int64_t j = row_number(&y, k), p = i * x.columns + j;
        picker.add(j, p, is_present(&x, p));
      }
    };
  });
}

Matrix multiply_under_list(const Problem& problem, const Matrix& a, const Operand& b, const Matrix& mask,
                           MultiplyHints::Method method) {
  const bool by_rows = method == MultiplyHints::automatic ? !b.transposed : method == MultiplyHints::rows;
  const bool a_too_large = a.dense() && a.entries > transpose_cost(b.matrix);  // to list its entries
  if (by_rows && !b.matrix.dense() && !a_too_large) {
    // Dot products cost a transpose, and then about an average column of B for each entry of the mask.
    const int64_t dots = saturating_product(mask.entries, 4 + b.matrix.entries / b.columns());
    const int64_t limit = method == MultiplyHints::rows
                              ? INT64_MAX
                              : saturating_product(4, saturating_sum(transpose_cost(b.matrix), dots));
    if (auto c = multiply_masked(problem, to_sparse_form(a), oriented(b, false), mask, limit)) return std::move(*c);
  }
  return multiply_dot(problem, a, oriented(b, true), mask);
}

Product multiply_by_rows(const Problem& problem, Matrix a, const Matrix& b, const Mask& mask) {
  if (b.form == Form::full && !problem.iso) return {{multiply_dense(problem, std::move(a), b)}};
  if (b.dense()) {
    const int64_t flops = saturating_product(a.entries, b.columns);
    return {{multiply_push(problem, std::move(a), b, mask, flops)}, mask.is_dense()};
  }
  a = to_sparse_form(std::move(a));
  const Flops flops(a, b);
  constexpr int64_t kProductsPerCell = 4;
  if (flops.total() / kProductsPerCell >= saturating_product(a.stored_rows, b.columns)) {
    return {{multiply_push(problem, std::move(a), b, mask, flops.total())}, mask.is_dense()};
  }
  return {{multiply_rows(problem, a, b, mask, flops)}, true};
}

}  // namespace

Matrix Problem::prepared(Matrix c) const {
  if (iso && product) make_iso(c, type(), product->data());
  return c;
}

Spec Problem::spec(Family family, const char* method, const Matrix& a, const Matrix& b, const Matrix& c,
                   const weft_mask& mask, int64_t work) const {
  Spec spec = ring.multiply.spec(family, method, &a, &b, &c);
  spec.mask = mask.matrix.form == WEFT_ABSENT ? nullptr : &mask;
  spec.monoid = ring.add;
  spec.work = work;
  return spec;
}

Product multiply(Ring ring, Operand a, Operand b, const Mask& mask, const MultiplyHints& hints) {
  const Type* type = ring.add->op->z;
  if (a.matrix.entries == 0 || b.matrix.entries == 0 || mask.allows_none()) {
    return {{empty_matrix(type, a.rows(), b.columns())}, true};
  }
  const bool wants_dot = mask.is_list() && b.transposed && b.columns() > 1;
  if (!wants_dot && better_transposed(a, b)) {
    a.transposed = !a.transposed;
    b.transposed = !b.transposed;
    Product product = multiply({ring.add, ring.multiply.transposed()}, std::move(b), std::move(a), mask.transposed(),
                               {hints.method, nullptr, hints.observer});
    product.result.transposed = !product.result.transposed;
    return product;
  }

  Problem problem{ring, constant_result(ring.multiply, iso_value(a.matrix), iso_value(b.matrix), type)};
  problem.observer = hints.observer;
  problem.iso = problem.product && is_idempotent(ring.add->op);
  if (problem.product && a.matrix.form == Form::full && b.matrix.form == Form::full) {
    return {{constant_matrix(type, a.rows(), b.columns(),
                             repeated_sum(*ring.add, problem.product->data(), a.columns()).data())}};
  }
  if (a.matrix.slots() == INT64_MAX || b.matrix.slots() == INT64_MAX) {
    fail(GrB_OUT_OF_MEMORY, "an operand has more than 2^63 entries");
  }
  if (device::enabled())
    if (auto t = offload::multiply(problem, a, b, mask)) return {{std::move(*t)}, true};

  Matrix left = oriented(std::move(a), false);
  // One row under a mask that is longer than B's rows does better to apply it last, in parallel.
  const bool long_mask =
      left.rows == 1 && !b.transposed && mask.is_list() && mask.matrix().entries > b.matrix.entries / b.rows();
  if (mask.is_list() && !long_mask)
    return {{multiply_under_list(problem, left, b, mask.pattern(), hints.method)}, true};
  if (left.rows == 1 && b.transposed)
    return vector_times_transpose(problem, std::move(left), b.matrix, mask, hints.sink);

  const Matrix right = oriented(std::move(b), false);
  if (left.dense() && right.form == Form::hypersparse) {
    left = useful_entries(left, right);
    if (left.entries == 0) return {{empty_matrix(type, left.rows, right.columns)}, true};
  }
  return left.rows > 1 ? multiply_by_rows(problem, std::move(left), right, mask)
                       : vector_times_matrix(problem, std::move(left), right, mask);
}

}  // namespace weft

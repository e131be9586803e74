// Measuring a product for the planner, in time that does not grow with its operands. (A matrix that looks diagonal is
// checked in full, once.)
#include "compute/multiply/methods.hpp"
#include "storage/costs.hpp"

namespace weft {
namespace {

double cost_to_turn(const Operand& operand) {
  if (operand.has_transpose()) return 0;
  const bool is_checked = operand.derived && operand.derived->may_be_symmetric(operand.matrix);
  return is_checked ? cost::kMirrorEntry * static_cast<double>(operand.matrix.entries) : transpose_cost(operand.matrix);
}

OperandFacts facts_of(const Operand& operand) {
  const Matrix& matrix = operand.matrix;
  const auto entries = static_cast<double>(matrix.entries);
  const double rows = std::min(entries, static_cast<double>(matrix.stored_rows));
  const double columns = std::min(entries, static_cast<double>(matrix.columns));
  return {.rows = static_cast<double>(operand.rows()),
          .columns = static_cast<double>(operand.columns()),
          .entries = entries,
          .used_rows = operand.transposed ? columns : rows,
          .used_columns = operand.transposed ? rows : columns,
          .dense = matrix.dense(),
          .full = matrix.form == Form::full,
          .by_column = operand.transposed,
          .transpose_cost = cost_to_turn(operand)};
}

// The entries of `named` in the rows that the entries of `naming` name, from evenly spaced samples. In a skewed graph
// that is far more than the averages say.
double sample_products(const Matrix& naming, const Matrix& named) {
  constexpr int64_t kSamples = 32;
  const int64_t samples = std::min(naming.entries, kSamples), step = naming.entries / samples;
  const weft_matrix rows = named.view();
  int64_t found = 0;
  for (int64_t k = 0; k < samples; k++) {
    const row entries = find_row(&rows, index_at(naming.indices.data(), naming.wide, k * step + step / 2));
    found += entries.end - entries.begin;
  }
  return static_cast<double>(found) * static_cast<double>(naming.entries) / static_cast<double>(samples);
}

// How many values of the inner index the entries are spread over. Where there are more values than entries, as in a
// graph with hashed vertex numbers, the stored rows are the better guess.
double inner_indices(const Operand& a, const Operand& b) {
  const bool mostly_unused = a.columns() > saturating_sum(a.matrix.entries, b.matrix.entries);
  const int64_t stored_rows = std::max(a.matrix.stored_rows, b.matrix.stored_rows);
  const bool is_graph = a.matrix.rows == a.columns() || b.matrix.rows == a.columns();
  return static_cast<double>(mostly_unused && is_graph ? std::min(stored_rows, a.columns()) : a.columns());
}

double estimate_products(const Operand& a, const Operand& b) {
  const double on_average =
      static_cast<double>(a.matrix.entries) * static_cast<double>(b.matrix.entries) / inner_indices(a, b);
  if (a.matrix.dense() || b.matrix.dense() || a.transposed != b.transposed) return on_average;
  return a.transposed ? sample_products(b.matrix, a.matrix) : sample_products(a.matrix, b.matrix);
}

// A diagonal with gaps must first be spread out, which only a large product pays for.
bool scales(const Operand& diagonal, const Operand& other, const Mask& mask) {
  constexpr int64_t kPlacesPerEntry = 4;
  const Matrix& matrix = diagonal.matrix;
  const bool pays = other.matrix.entries >= matrix.rows / kPlacesPerEntry && !mask.is_list();
  return (matrix.entries == matrix.rows || pays) && diagonal.is_diagonal();
}

}  // namespace

MultiplyFacts facts_of(const Multiplication& product, const ProductAlgebra& algebra) {
  using MaskKind = MultiplyFacts::MaskKind;
  const Mask& mask = product.mask;
  MultiplyFacts facts{.a = facts_of(product.a),
                      .b = facts_of(product.b),
                      .products = estimate_products(product.a, product.b),
                      .cheap_product = cost_of(product.semiring.multiply.op->opcode) == OperatorCost::plain,
                      .constant_product = algebra.product.has_value(),
                      .first_term_ends = algebra.iso || product.semiring.add->op->opcode == Opcode::any,
                      .hint = product.hint};
  facts.a.diagonal = scales(product.a, product.b, mask);
  facts.b.diagonal = scales(product.b, product.a, mask);
  facts.allowed = facts.a.rows * facts.b.columns;
  if (!mask.has_matrix()) return facts;
  facts.mask = facts_of(mask.source());
  facts.mask_kind = mask.is_dense() ? MaskKind::dense : mask.is_list() ? MaskKind::list : MaskKind::negated_list;
  facts.mask_has_values = !mask.structural();
  if (!mask.complement()) facts.allowed = facts.mask.entries;
  if (mask.complement() && mask.structural()) facts.allowed -= facts.mask.entries;
  return facts;
}

}  // namespace weft

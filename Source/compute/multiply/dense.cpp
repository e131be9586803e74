// Products whose rows are dense enough to be computed in place.
#include <bit>
#include <cstring>

#include "compute/columns.hpp"
#include "compute/extract.hpp"
#include "compute/multiply/methods.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

// The result has a dense row for each stored row of A, so most of those must have entries.
Matrix without_idle_rows(Matrix a) {
  if (a.dense()) return a;
  if (a.form == Form::sparse && count_nonempty_rows(a) >= a.rows / 4) return a;
  return drop_empty_rows(std::move(a));
}

// Moves such a result's rows to where A has them.
Matrix in_rows_of(const Matrix& a, Matrix c) {
  if (a.stored_rows == a.rows) return c;
  const int64_t columns = c.columns;
  return scatter(std::move(c), stored_rows(a), IndexList::all(columns), a.rows, columns);
}

// A full result becomes a bitmap if A has rows with no entry.
void clear_idle_rows(const Matrix& a, Matrix& c) {
  const int64_t nonempty = count_nonempty_rows(a);
  if (nonempty == a.stored_rows) return;
  c.form = Form::bitmap;
  c.bitmap = Buffer(c.cells(), 1);
  c.entries = nonempty * c.columns;
  const auto mark_rows = [&, view = a.view()](int64_t first, int64_t last) {
    for (int64_t k = first; k < last; k++) {
      std::memset(c.bitmap.as<char>() + k * c.columns, row_start(&view, k) < row_start(&view, k + 1), c.columns);
    }
  };
  parallel_ranges(a.stored_rows, mark_rows, 1 + c.columns / 16);
}

// A task has at least a cell of the result for each row, whatever A holds.
Schedule schedule_dense_rows(const Matrix& a, int64_t columns, int64_t cost_per_entry, const CutRow* cut) {
  return schedule_rows(
      a.stored_rows, columns,
      [&, view = a.view()](int64_t k) {
        return saturating_sum(saturating_product(row_start(&view, k), cost_per_entry),
                              saturating_product(k, columns / 4));
      },
      cut);
}

// Every row of A streams all of B. So where both are full, and A has a few long rows, as in X' * Y for two tall
// matrices, B is cut into panels that stay in cache. This is their height, or 0.
int64_t panel_rows(const ProductAlgebra& algebra, const Matrix& a, const Matrix& b, const Matrix& c) {
  constexpr int64_t kPanelBytes = 256 << 10, kLeastPanels = 8, kLeastRows = 4, kShortestPanel = 64;
  if (a.form != Form::full || c.form != Form::full || b.iso || algebra.semiring.multiply.op->positional()) return 0;
  const int64_t rows = std::max(kPanelBytes / static_cast<int64_t>(b.type->size) / b.columns, kShortestPanel);
  // The panels' results then take no more room than B.
  return a.rows >= kLeastRows && a.rows <= rows && b.rows >= kLeastPanels * rows ? rows : 0;
}

// C is the sum of a product for each panel.
Result multiply_in_panels(const ProductAlgebra& algebra, const Launch& launch, const Matrix& a, const Matrix& b,
                          Matrix c, int64_t height) {
  const int64_t panels = divide_up(b.rows, height);
  const Matrix parts = dense_matrix(c.type, panels, c.cells(), Form::full, /*iso=*/false);
  const auto multiply_panels = [&](int64_t first, int64_t last) {
    weft_frame frame = launch.frame;
    for (int64_t panel = first; panel < last; panel++) {
      frame.a.columns = std::min(height, b.rows - panel * height);
      frame.b.values = b.value(panel * height * b.columns);
      for (int64_t i = 0; i < a.rows; i++) {
        frame.a.values = a.value(i * a.columns + panel * height);
        frame.c.values = parts.value(panel * c.cells() + i * c.columns);
        weft_task task{.first = 0, .last = 1, .low = 0, .high = c.columns};
        launch.run(frame, task);
      }
    }
  };
  parallel_ranges(panels, multiply_panels, saturating_product(height, c.cells()) / 4);
  const Operator second = moving_operator(Opcode::second, c.type);
  const Matrix ones = full_pattern(1, panels);
  const ProductAlgebra adding({algebra.semiring.add, {&second}}, ones, parts);
  c.values = multiply_dense(adding, ones, parts, Mask()).t.matrix.values;
  return Result::unmasked(std::move(c));
}

}  // namespace

Result multiply_push(const ProductAlgebra& algebra, Matrix a, const Matrix& b, const Mask& mask, int64_t flops) {
  a = without_idle_rows(std::move(a));
  Matrix c = algebra.prepared(dense_matrix(algebra.type(), a.stored_rows, b.columns, Form::bitmap, algebra.iso));
  const weft_mask view = mask.is_dense() ? mask.view() : weft_mask{};
  const Launch launch(algebra.spec(Family::multiply_push, "push", a, b, c, view, flops));
  c.entries =
      run_schedule(schedule_dense_rows(a, b.columns, 1 + flops / a.slots(), nullptr), [&](weft_task& task, int) {
        const push_task own{.bitmap = c.bitmap.as<int8_t>() + task.first * c.columns,
                            .sums = c.value(task.first * c.columns)};
        task.own = &own;
        launch.run(task);
      });
  return masked_if_dense(in_rows_of(a, std::move(c)), mask);
}

Result multiply_dense(const ProductAlgebra& algebra, Matrix a, const Matrix& b, const Mask& mask) {
  if (a.form == Form::bitmap) a = to_sparse_form(std::move(a));
  a = without_idle_rows(std::move(a));
  const bool has_holes = b.form == Form::bitmap || mask.is_dense() || algebra.iso;
  Matrix c = algebra.prepared(
      dense_matrix(algebra.type(), a.stored_rows, b.columns, has_holes ? Form::bitmap : Form::full, algebra.iso));

  // As many sums as the vector registers hold.
  constexpr size_t kBlockBytes = 256, kWidestBlock = 32, kWidestWithHoles = 8;
  const size_t fitting = std::clamp<size_t>(kBlockBytes / c.type->size, 1, has_holes ? kWidestWithHoles : kWidestBlock);
  const auto width = static_cast<int64_t>(std::bit_floor(std::min<size_t>(fitting, b.columns)));
  const auto cut_blocks = [&](int64_t, int64_t piece, int64_t pieces) {
    return width * coarse_start(b.columns / width, piece, pieces, b.columns / width);
  };
  const CutRow cut = cut_blocks;
  const weft_mask view = mask.is_dense() ? mask.view() : weft_mask{};
  Spec spec = algebra.spec(Family::multiply_dense, "dense", a, b, c, view, saturating_product(a.entries, b.columns));
  spec.variant = static_cast<int>(width);
  const Launch launch(spec);
  if (const int64_t height = panel_rows(algebra, a, b, c)) return multiply_in_panels(algebra, launch, a, b, c, height);
  const int64_t entries = run_schedule(schedule_dense_rows(a, b.columns, 1 + b.columns / 4, &cut),
                                       [&](weft_task& task, int) { launch.run(task); });
  if (has_holes) c.entries = entries;
  if (!has_holes) clear_idle_rows(a, c);
  return masked_if_dense(in_rows_of(a, std::move(c)), mask);
}

}  // namespace weft

#include "compute/band.hpp"

#include <algorithm>
#include <cstring>

#include "base/cells.hpp"
#include "storage/filter.hpp"
#include "storage/spans.hpp"

namespace weft {
namespace {

// The columns [low, high) that row i keeps.
struct Run {
  int64_t low, high;
};

Run run_of(const Band& band, int64_t i) {
  if (i < band.top || i >= band.bottom) return {0, 0};
  return {std::max(band.left, i + band.lowest), std::min(band.right, i + band.highest + 1)};
}

// Draws the sides in to the rows and columns that the diagonals cross.
Band tightened(Band band) {
  band.top = std::max(band.top, band.left - band.highest);
  band.bottom = std::min(band.bottom, band.right - band.lowest);
  band.left = std::max(band.left, band.top + band.lowest);
  band.right = std::min(band.right, band.bottom + band.highest);
  return band;
}

bool is_empty(const Band& band) { return band.top >= band.bottom || band.left >= band.right; }

bool keeps_whole_rows(const Matrix& a, const Band& band) {
  return run_of(band, band.bottom - 1).low == 0 && run_of(band, band.top).high == a.columns;
}

// The stored rows [low, high) that lie in the band.
Run stored_rows_in(const weft_matrix& a, const Band& band) {
  if (a.form != WEFT_HYPERSPARSE) return {band.top, band.bottom};
  return {search(a.hyper, a.wide, 0, a.stored_rows, band.top), search(a.hyper, a.wide, 0, a.stored_rows, band.bottom)};
}

// The values stay where they are, under a new bitmap.
Matrix cut_cells(Matrix a, const Band& band) {
  const Buffer bitmap = Buffer::zeroed(a.cells(), 1);
  const auto keep_runs = [&](int64_t first, int64_t last) {
    int64_t count = 0;
    for (int64_t i = band.top + first; i < band.top + last; i++) {
      const auto [low, high] = run_of(band, i);
      int8_t* cells = bitmap.as<int8_t>() + i * a.columns + low;
      count += or_cells(cells, a.bitmap ? a.bitmap.as<int8_t>() + i * a.columns + low : nullptr, high - low);
    }
    return count;
  };
  constexpr int64_t kCellsPerUnit = 8;
  a.entries = parallel_sum(band.bottom - band.top, keep_runs, 1 + (band.right - band.left) / kCellsPerUnit);
  a.form = Form::bitmap;
  a.bitmap = bitmap;
  return a;
}

Matrix cut_rows(const Matrix& matrix, const Band& band) {
  const weft_matrix a = matrix.view();
  const auto [first, last] = stored_rows_in(a, band);
  Matrix list{.rows = a.rows, .stored_rows = last - first, .form = Form::sparse, .wide = true};
  if (list.stored_rows < a.rows) {
    list.form = Form::hypersparse;
    list.hyper = Buffer(list.stored_rows, sizeof(int64_t));
  }
  const Spans spans(list.stored_rows, 1, [=, first = first, numbers = list.hyper.as<int64_t>()](int64_t k) {
    const int64_t i = row_number(&a, first + k);
    if (numbers) numbers[k] = i;
    const auto [low, high] = run_of(band, i);
    const row whole = stored_row(&a, first + k);
    return high - low < a.columns ? slice_row(&a, whole, low, high) : whole;
  });
  if (!matrix.dense()) return spans.copy(matrix, list, 0, a.columns);
  return pick_entries(matrix, list, a.columns, spans.schedule(),
                      [&, first = first](const weft_task& task, Picker& picker) {
                        for (int64_t k = task.first; k < task.last; k++) {
                          const row cells = spans.part(k, task);
                          for (int64_t p = cells.begin; p < cells.end; p++)
                            picker.add(p - row_start(&a, first + k), p, is_present(&a, p));
                          picker.end_row();
                        }
                      });
}

// The scalar of a built-in positional operator.
std::optional<int64_t> offset_of(Binding f, Scalar scalar) {
  if (f.op->user || !f.op->positional()) return std::nullopt;
  int64_t y = 0;
  std::memcpy(&y, cast_scalar(scalar, builtin_type(TypeCode::int64)).data(), sizeof y);
  // Beyond this the operators' own arithmetic may wrap, which is left to them.
  if (y < -2 * kMaxDimension || y > 2 * kMaxDimension) return std::nullopt;
  return y;
}

}  // namespace

std::optional<int64_t> dropped_diagonal(Binding f, Scalar scalar) {
  const std::optional<int64_t> y = f.op->opcode == Opcode::offdiag ? offset_of(f, scalar) : std::nullopt;
  return y && f.swap_indices ? -*y : y;
}

std::optional<Band> band_of(Binding f, Scalar scalar, const Matrix& a) {
  const std::optional<int64_t> offset = offset_of(f, scalar);
  if (!offset) return std::nullopt;
  const int64_t y = *offset;

  // As the user sees the matrix.
  const int64_t rows = f.swap_indices ? a.columns : a.rows, columns = f.swap_indices ? a.rows : a.columns;
  Band band{.top = 0, .bottom = rows, .left = 0, .right = columns, .lowest = -rows, .highest = columns};
  switch (f.op->opcode) {
    case Opcode::tril: band.highest = y; break;
    case Opcode::triu: band.lowest = y; break;
    case Opcode::diag: band.lowest = band.highest = y; break;
    case Opcode::rowle: band.bottom = std::min(rows, y + 1); break;
    case Opcode::rowgt: band.top = std::max<int64_t>(0, y + 1); break;
    case Opcode::colle: band.right = std::min(columns, y + 1); break;
    case Opcode::colgt: band.left = std::max<int64_t>(0, y + 1); break;
    default: return std::nullopt;
  }
  if (!f.swap_indices) return tightened(band);
  return tightened({.top = band.left,
                    .bottom = band.right,
                    .left = band.top,
                    .right = band.bottom,
                    .lowest = -band.highest,
                    .highest = -band.lowest});
}

// Testing streams over all entries at a cycle or two each. Cutting costs a few searches and branches for each row.
bool is_worth_cutting(const Matrix& a, const Band& band) {
  constexpr int64_t kTestsPerRow = 24;
  if (is_empty(band)) return true;
  const auto [first, last] = stored_rows_in(a.view(), band);
  const bool keeps_all = last - first == a.stored_rows && keeps_whole_rows(a, band);
  if (a.slots() == INT64_MAX) return keeps_all;  // the cells of so large an iso matrix cannot be numbered
  return keeps_all || last - first <= a.slots() / kTestsPerRow || last - first <= 1;
}

Matrix cut_band(const Matrix& a, const Band& band) {
  if (is_empty(band)) return empty_matrix(a.type, a.rows, a.columns);
  const auto [first, last] = stored_rows_in(a.view(), band);
  if (first == last) return empty_matrix(a.type, a.rows, a.columns);
  if (last - first == a.stored_rows && keeps_whole_rows(a, band)) return a;
  constexpr int64_t kThinShare = 64;  // sparser than any bitmap that conform would keep
  const int64_t width = std::min(band.right - band.left, band.highest - band.lowest + 1);
  const bool stays_dense = a.dense() && saturating_product(last - first, width) >= a.cells() / kThinShare;
  return stays_dense ? cut_cells(a, band) : cut_rows(a, band);
}

}  // namespace weft

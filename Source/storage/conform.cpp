#include "storage/conform.hpp"

#include <algorithm>
#include <bit>

#include "kernels/rows.h"
#include "storage/convert.hpp"

namespace weft {
namespace {

constexpr int kSparseForms = WEFT_HYPERSPARSE | WEFT_SPARSE;

// Each threshold is twice as far on the way back, so that a matrix near one does not flip at every step.
bool prefers_bitmap(const Matrix& matrix, float bitmap_switch) {
  const double limit = bitmap_switch * static_cast<double>(matrix.rows) * static_cast<double>(matrix.columns);
  return matrix.cells()<kMaxDimension&& static_cast<double>(matrix.entries)>(matrix.dense() ? limit / 2 : limit);
}

bool prefers_hyper(const Matrix& matrix, float hyper_switch) {
  const double limit = static_cast<double>(matrix.rows) * hyper_switch * (matrix.form == Form::hypersparse ? 2 : 1);
  if (static_cast<double>(std::min(matrix.entries, matrix.stored_rows)) <= limit) return true;
  const void* offsets = matrix.offsets.data();  // a view would fetch all of a device's result
  const auto most = static_cast<int64_t>(std::max(limit, -1.0));
  int64_t nonempty = 0;
  for (int64_t k = 0; k < matrix.stored_rows && nonempty <= most; k++) {
    nonempty += index_at(offsets, matrix.wide, k) != index_at(offsets, matrix.wide, k + 1);
  }
  return nonempty <= most;
}

int allowed_forms(const Matrix& matrix, const FormControls& controls) {
  const int forms = controls.forms & kAnyForm ? controls.forms & kAnyForm : kAnyForm;
  return matrix.rows <= 1 && (forms & WEFT_HYPERSPARSE) ? (forms & ~WEFT_HYPERSPARSE) | WEFT_SPARSE : forms;
}

}  // namespace

bool hints_wide(WidthHints own) {
  const auto wide = [](int hint, int global) { return (hint ? hint : global) == 64; };
  const WidthHints global = settings.widths;
  return wide(own.offsets, global.offsets) || wide(own.rows, global.rows) || wide(own.columns, global.columns);
}

FormControls default_controls(int64_t rows, int64_t columns) {
  const auto shorter = static_cast<uint64_t>(std::clamp<int64_t>(std::min(rows, columns), 1, 128));
  return {.hyper_switch = settings.hyper_switch, .bitmap_switch = settings.bitmap_switch[std::bit_width(shorter - 1)]};
}

std::optional<Form> dense_form(const Matrix& matrix, const FormControls& controls) {
  const int forms = allowed_forms(matrix, controls);
  if ((forms & WEFT_FULL) && matrix.entries == matrix.cells()) return Form::full;
  const bool bitmap =
      !(forms & kSparseForms) || ((forms & WEFT_BITMAP) && prefers_bitmap(matrix, controls.bitmap_switch));
  return bitmap ? std::optional(Form::bitmap) : std::nullopt;
}

Matrix conform(Matrix matrix, const FormControls& controls) {
  if (const auto form = dense_form(matrix, controls)) return to_form(std::move(matrix), *form);
  const int forms = allowed_forms(matrix, controls);
  matrix = to_sparse_form(std::move(matrix));
  const bool hyper =
      !(forms & WEFT_SPARSE) || ((forms & WEFT_HYPERSPARSE) && prefers_hyper(matrix, controls.hyper_switch));
  matrix = hyper ? drop_empty_rows(std::move(matrix)) : to_form(std::move(matrix), Form::sparse);
  const bool wide = needs_wide(matrix.rows, matrix.columns, matrix.entries) || hints_wide(controls.widths);
  return to_width(std::move(matrix), wide);
}

}  // namespace weft

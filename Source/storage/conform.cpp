#include "storage/conform.hpp"

#include <algorithm>
#include <bit>

#include "base/trace.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

constexpr int kSparseForms = WEFT_HYPERSPARSE | WEFT_SPARSE;

// Each threshold is twice as far on the way back, so that a matrix near one does not flip at every step.
bool prefers_bitmap(const Matrix& matrix, float bitmap_switch) {
  const double limit = bitmap_switch * static_cast<double>(matrix.rows) * static_cast<double>(matrix.columns);
  if (matrix.cells() >= kMaxDimension) return false;
  return static_cast<double>(matrix.entries) > (matrix.dense() ? limit / 2 : limit);
}

bool prefers_hyper(const Matrix& matrix, float hyper_switch) {
  const double limit = static_cast<double>(matrix.rows) * hyper_switch * (matrix.form == Form::hypersparse ? 2 : 1);
  if (static_cast<double>(std::min(matrix.entries, matrix.stored_rows)) <= limit) return true;
  const void* offsets = matrix.offsets.data();  // a view would fetch all of a device's result
  const auto most = static_cast<int64_t>(std::max(limit, -1.0));
  const auto count_nonempty = [&](int64_t first, int64_t last) -> int64_t {
    return with_index_type(matrix.wide, [&]<class Index>(Index) {
      const auto* starts = static_cast<const Index*>(offsets);
      Index found = 0;
      for (int64_t k = first; k < last; k++) found += starts[k] != starts[k + 1];
      return static_cast<int64_t>(found);
    });
  };
  // One thread can usually stop after a sixteenth of the rows.
  constexpr int64_t kManyThreads = 8, kBlock = 256;
  if (threads_for(matrix.stored_rows) >= kManyThreads) return parallel_sum(matrix.stored_rows, count_nonempty) <= most;
  int64_t nonempty = 0;
  for (int64_t first = 0; first < matrix.stored_rows && nonempty <= most; first += kBlock) {
    const int64_t last = std::min(first + kBlock, matrix.stored_rows);
    nonempty += count_nonempty(first, last);
    count_touched(last - first);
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

bool becomes_hypersparse(int64_t rows, int64_t nonempty_rows, const FormControls& controls) {
  const int forms = allowed_forms({.rows = rows}, controls);
  const bool few = static_cast<double>(nonempty_rows) <= static_cast<double>(rows) * controls.hyper_switch;
  return !(forms & WEFT_SPARSE) || ((forms & WEFT_HYPERSPARSE) && few);
}

bool is_conformed(const Matrix& matrix, const FormControls& controls) {
  if (const auto form = dense_form(matrix, controls); form || matrix.dense()) return form == matrix.form;
  const bool wide = needs_wide(matrix.rows, matrix.columns, matrix.entries) || hints_wide(controls.widths);
  if (matrix.wide != wide) return false;
  if (matrix.rows <= 1) return matrix.form == Form::sparse;
  const bool may_be_hyper = (allowed_forms(matrix, controls) & WEFT_HYPERSPARSE) && controls.hyper_switch >= 0;
  return matrix.stored_rows == 0 && matrix.form == Form::hypersparse && may_be_hyper;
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

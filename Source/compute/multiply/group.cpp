// A few rows times the transpose of a sparse matrix: a pull for up to eight rows at once.
#include <cstring>

#include "compute/multiply/methods.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

// A byte for each column, whose bit t says whether the mask allows it in row `first_row` + t.
Buffer allowed_rows(const weft_mask& mask, int64_t first_row, int64_t rows, int64_t columns) {
  Buffer bytes(columns, 1);
  const bool starts_allowed = mask.matrix.form == WEFT_ABSENT || mask.complement;
  const auto mark = [&](int64_t low, int64_t high) {
    const weft_mask m = mask;
    uint8_t* const allowed = bytes.as<uint8_t>();
    std::memset(allowed + low, starts_allowed ? (1 << rows) - 1 : 0, high - low);
    for (int64_t t = 0; t < rows && m.matrix.form != WEFT_ABSENT; t++) {
      const row part = slice_row(&m.matrix, find_row(&m.matrix, first_row + t), low, high);
      if (m.matrix.form == WEFT_BITMAP && m.matrix.size == 0) {  // the usual case, which vectorises
        for (int64_t j = low; j < high; j++) allowed[j] ^= m.matrix.bitmap[part.base + j] << t;
        continue;
      }
      for (int64_t p = part.begin; p < part.end; p++) allowed[column_at(&m.matrix, part, p)] ^= is_true(&m, p) << t;
    }
  };
  parallel_ranges(columns, mark);
  return bytes;
}

}  // namespace

Result multiply_group(const ProductAlgebra& algebra, Matrix a, const Matrix& b_transposed, const Mask& mask) {
  const Matrix& b = b_transposed;
  if (!a.dense()) a = to_form(std::move(a), Form::bitmap);
  Matrix c = algebra.prepared(dense_matrix(algebra.type(), a.rows, b.rows, Form::bitmap, algebra.iso));
  const Schedule schedule =
      schedule_rows(b.stored_rows, b.columns, [view = b.view()](int64_t k) { return row_start(&view, k); });
  Launch launch(algebra.spec(Family::multiply_group, "group", a, b, c, {}, saturating_product(b.entries, a.rows)));
  for (int64_t first_row = 0; first_row < a.rows; first_row += GROUP_ROWS) {
    const int64_t rows = std::min<int64_t>(GROUP_ROWS, a.rows - first_row);
    const Buffer present = allowed_rows(structural_view(a), first_row, rows, a.columns);
    const Buffer wanted = allowed_rows(mask.view(), first_row, rows, c.columns);
    const group_arguments arguments{
        .first_row = first_row, .rows = rows, .present = present.as<uint8_t>(), .wanted = wanted.as<uint8_t>()};
    launch.frame.arguments = &arguments;
    c.entries += run_schedule(schedule, [&](weft_task& task, int) { launch.run(task); });
  }
  return Result::already_masked(std::move(c));
}

}  // namespace weft

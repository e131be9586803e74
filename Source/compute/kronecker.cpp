// Every row's length is known in advance, so tasks are equal ranges of the result's slots.
#include "compute/kronecker.hpp"

#include "kernels/rows.h"
#include "storage/convert.hpp"

namespace weft {
namespace {

void list_rows(Matrix& c, const weft_matrix& a, const weft_matrix& b) {
  c.wide = needs_wide(c.rows, c.columns, c.entries);
  c.indices = Buffer(c.entries, c.index_size());
  c.offsets = Buffer(c.stored_rows + 1, c.index_size());
  c.hyper = Buffer(c.stored_rows, c.index_size());
  const int64_t b_entries = row_start(&b, b.stored_rows);
  parallel_ranges(c.stored_rows, [&](int64_t first, int64_t last) {
    for (int64_t k = first; k < last; k++) {
      const int64_t ka = k / b.stored_rows, kb = k % b.stored_rows;
      const row entries = stored_row(&a, ka);
      set_index(c.hyper.data(), c.wide, k, row_number(&a, ka) * b.rows + row_number(&b, kb));
      set_index(c.offsets.data(), c.wide, k,
                entries.begin * b_entries + (entries.end - entries.begin) * row_start(&b, kb));
    }
  });
  set_index(c.offsets.data(), c.wide, c.stored_rows, c.entries);
}

}  // namespace

Matrix kronecker(Binding f, Matrix a, Matrix b) {
  Matrix c = empty_matrix(f.op->z, a.rows * b.rows, a.columns * b.columns);
  if (a.entries == 0 || b.entries == 0) return c;
  const auto constant = constant_result(f, iso_value(a), iso_value(b), c.type);
  if (a.form == Form::full && b.form == Form::full) {
    if (constant) return constant_matrix(c.type, c.rows, c.columns, constant->data());
    c = dense_matrix(c.type, c.rows, c.columns, Form::full, false);
  } else {
    a = drop_empty_rows(to_sparse_form(std::move(a)));
    b = drop_empty_rows(to_sparse_form(std::move(b)));
    c.form = Form::hypersparse;
    c.stored_rows = a.stored_rows * b.stored_rows;
    c.entries = saturating_product(a.entries, b.entries);
    constant ? make_iso(c, c.type, constant->data()) : void(c.values = Buffer(c.entries, c.type->size));
    list_rows(c, a.view(), b.view());
  }

  Spec spec = f.spec(Family::kronecker, "kronecker", &a, &b, &c);
  spec.work = c.entries;
  const Launch launch(spec);
  const int64_t tasks = divide_up(c.entries, task_grain(c.entries));
  parallel_tasks(tasks, threads_for(c.entries), [&](int64_t t, int) {
    weft_task task{.low = piece_start(c.entries, tasks, t), .high = piece_start(c.entries, tasks, t + 1)};
    task.first =
        c.dense() ? task.low / c.columns : search(c.offsets.data(), c.wide, 0, c.stored_rows, task.low + 1) - 1;
    launch.run(task);
  });
  // With every row present, which is usual, the list says nothing.
  return c.form == Form::hypersparse && c.stored_rows == c.rows ? to_form(std::move(c), Form::sparse) : c;
}

}  // namespace weft

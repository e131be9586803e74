// Every row's length is known in advance, so tasks are equal ranges of the result's slots.
#include "compute/kronecker.hpp"

#include "base/allocator.hpp"
#include "compute/mask.hpp"
#include "kernels/arguments.h"
#include "storage/assemble.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

void list_rows(Matrix& c, const weft_matrix& a, const weft_matrix& b) {
  c.offsets = Buffer(c.stored_rows + 1, c.index_size());
  // With every row present, which is usual, a list would say nothing.
  c.form = c.stored_rows < c.rows ? Form::hypersparse : Form::sparse;
  if (c.form == Form::hypersparse) c.hyper = Buffer(c.stored_rows, c.index_size());
  const int64_t b_entries = row_start(&b, b.stored_rows);
  parallel_ranges(c.stored_rows, [&](int64_t first, int64_t last) {
    for (int64_t k = first; k < last; k++) {
      const int64_t ka = k / b.stored_rows, kb = k % b.stored_rows;
      const row entries = stored_row(&a, ka);
      if (c.hyper) set_index(c.hyper.data(), c.wide, k, row_number(&a, ka) * b.rows + row_number(&b, kb));
      set_index(c.offsets.data(), c.wide, k,
                entries.begin * b_entries + (entries.end - entries.begin) * row_start(&b, kb));
    }
  });
  set_index(c.offsets.data(), c.wide, c.stored_rows, c.entries);
}

}  // namespace

Kronecker::Kronecker(Binding f, Matrix a, Matrix b, bool wide)
    : f_(f), a_(std::move(a)), b_(std::move(b)), c_{f.op->z, a_.rows * b_.rows, a_.columns * b_.columns} {
  c_.entries = saturating_product(a_.entries, b_.entries);
  if (const auto constant = constant_result(f, iso_value(a_), iso_value(b_), c_.type)) {
    make_iso(c_, c_.type, constant->data());
  }
  if (a_.form == Form::full && b_.form == Form::full) {
    c_.form = Form::full;
    c_.stored_rows = c_.rows;
    return;
  }
  a_ = drop_empty_rows(to_sparse_form(std::move(a_)));
  b_ = drop_empty_rows(to_sparse_form(std::move(b_)));
  c_.stored_rows = a_.stored_rows * b_.stored_rows;
  c_.wide = wide || needs_wide(c_.rows, c_.columns, c_.entries);
  array_bytes(c_.entries, 1);  // so that offsets cannot overflow
  list_rows(c_, a_.view(), b_.view());
}

Matrix Kronecker::stream(const Matrix& shape, FunctionRef<Matrix(const Stream&)> consume) const {
  Spec spec = f_.spec(Family::kronecker, "kronecker", &a_, &b_, &c_);
  spec.work = c_.entries;
  count_shared(c_.entries, threads_for(c_.entries));
  const Launch launch(spec);
  const auto fill = [&](int64_t first, int64_t last, void* indices, void* values) {
    const kronecker_task own{.begin = first, .end = last};
    weft_task task{.indices = indices, .values = static_cast<char*>(values), .own = &own};
    task.first = c_.dense() ? first / c_.columns : search(c_.offsets.data(), c_.wide, 0, c_.stored_rows, first + 1) - 1;
    launch.run(task);
  };
  return consume({shape, c_.entries, fill});
}

Matrix Kronecker::compute() const {
  if (c_.dense() && c_.iso) return c_;
  return stream(c_, [](const Stream& product) {
    Matrix c = product.shape;
    if (!c.dense()) c.indices = Buffer(c.entries, c.index_size());
    if (!c.iso) c.values = Buffer(c.entries, c.type->size);
    const int64_t tasks = divide_up(c.entries, task_grain(c.entries));
    parallel_tasks(tasks, threads_for(c.entries), [&](int64_t t, int) {
      const int64_t first = piece_start(c.entries, tasks, t);
      product.fill(first, piece_start(c.entries, tasks, t + 1),
                   c.dense() ? nullptr : c.indices.as<char>() + first * c.index_size(), c.value(first));
    });
    return c;
  });
}

Matrix kronecker(Binding f, Matrix a, Matrix b) {
  if (a.entries == 0 || b.entries == 0) return empty_matrix(f.op->z, a.rows * b.rows, a.columns * b.columns);
  return Kronecker(f, std::move(a), std::move(b)).compute();
}

Matrix kronecker_under_mask(Binding f, const Matrix& a, const Matrix& b, const Matrix& places) {
  if (a.entries == 0 || b.entries == 0 || places.entries == 0)
    return empty_matrix(f.op->z, places.rows, places.columns);
  const auto constant = constant_result(f, iso_value(a), iso_value(b), f.op->z);
  const Schedule schedule = schedule_slots(places);
  Matrix c = result_shape(f.op->z, places, places.columns, schedule, constant.has_value());
  if (constant) make_iso(c, c.type, constant->data());
  const weft_mask mask = structural_view(places);
  Spec spec = f.spec(Family::kronecker_masked, "masked kronecker", &a, &b, &c);
  spec.mask = &mask;
  spec.work = schedule.work;
  const Launch launch(spec);
  return assemble(std::move(c), schedule, [&](weft_task& task, int) { launch.run(task); });
}

}  // namespace weft

// A vector times the transpose of a matrix: a dot product with each of the matrix's rows.
#include <cstring>

#include "compute/backup.hpp"
#include "compute/columns.hpp"
#include "compute/extract.hpp"
#include "compute/multiply/methods.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

// A sparse vector is spread into a bitmap unless that has more than so many cells for each of the matrix's entries.
constexpr int64_t kCellsPerEntry = 64;

// The kernel takes the matrix first.
Launch start(BoundSemiring semiring, const Matrix& u, const Matrix& b, const Matrix& c, const weft_mask& mask,
             bool into_c) {
  Spec spec = semiring.multiply.transposed().spec(Family::multiply_pull, "pull", &b, &u, &c);
  spec.variant = into_c ? INTO_C : 0;
  spec.mask = mask.matrix.form == WEFT_ABSENT ? nullptr : &mask;
  spec.monoid = semiring.add;
  spec.work = b.slots();
  return Launch(spec);
}

// Adds the sums that the slices of long rows left in `partial` to their cells of C. Returns how many cells they fill.
int64_t finish_slices(const ProductAlgebra& algebra, const Schedule& schedule, const Matrix& partial, const Matrix& b,
                      Matrix& c, Value& sum) {
  const size_t size = algebra.type()->size;
  const weft_matrix rows = b.view();
  int64_t filled = 0;
  bool seen = false;
  for (int64_t t = 0; t < std::ssize(schedule.tasks); t++) {
    const weft_task& task = schedule.tasks[t];
    if (!task.sliced) continue;
    if (partial.bitmap.as<int8_t>()[t] && !algebra.iso) {
      if (seen) add_into(*algebra.semiring.add, sum.data(), partial.value(t));
      if (!seen) std::memcpy(sum.data(), partial.value(t), size);
    }
    seen |= partial.bitmap.as<int8_t>()[t] != 0;
    if (task.continued) continue;
    if (c.form == Form::full) {
      if (seen) add_into(*algebra.semiring.add, c.value(row_number(&rows, task.first)), sum.data());
    } else {
      c.bitmap.as<int8_t>()[task.first] = static_cast<int8_t>(seen);
      if (seen && !algebra.iso) std::memcpy(c.value(task.first), sum.data(), size);
    }
    filled += std::exchange(seen, false);
  }
  return filled;
}

}  // namespace

PullKernel::PullKernel(BoundSemiring semiring, const Matrix& u, const Matrix& b, void* sums, bool adds, int8_t* present)
    : launch_(
          start(semiring, u, b,
                {.type = semiring.add->op->z, .rows = 1, .columns = b.rows, .form = adds ? Form::full : Form::bitmap},
                {}, adds)) {
  launch_.frame.c.values = static_cast<char*>(sums);
  launch_.frame.c.bitmap = present;
}

int64_t PullKernel::run(int64_t first, int64_t last) const {
  weft_task task{.first = first, .last = last};
  launch_.run(task);
  return task.count;
}

Matrix at_stored_rows(Matrix cells, const Matrix& b) {
  if (cells.entries == cells.columns) cells = to_form(std::move(cells), Form::full);
  if (b.stored_rows == b.rows) return cells;
  if (cells.form == Form::bitmap) return scatter(std::move(cells), IndexList::all(1), stored_rows(b), 1, b.rows);
  return {.type = cells.type,
          .rows = 1,
          .columns = b.rows,
          .stored_rows = 1,
          .entries = cells.entries,
          .form = Form::sparse,
          .wide = b.wide,
          .iso = cells.iso,
          .offsets = multiples(2, cells.entries, b.wide),
          .indices = b.hyper,
          .values = std::move(cells.values)};
}

Result multiply_pull(const ProductAlgebra& algebra, Matrix u, const Matrix& b, const Mask& mask, Matrix* sink) {
  if (!u.dense() && u.columns / kCellsPerEntry <= b.slots()) u = to_form(std::move(u), Form::bitmap);
  if (algebra.iso) sink = nullptr;
  Matrix own;
  if (!sink) {
    own = algebra.prepared(dense_matrix(algebra.type(), 1, b.stored_rows, Form::full, algebra.iso));
    own.form = Form::bitmap;
    own.bitmap = Buffer(b.stored_rows, 1);
  }
  Matrix& c = sink ? *sink : own;
  Schedule schedule = schedule_slots(b);
  const bool sliced =
      std::any_of(schedule.tasks.begin(), schedule.tasks.end(), [](const weft_task& task) { return task.sliced; });
  const int64_t slices = sliced ? std::ssize(schedule.tasks) : 0;
  const Matrix partial = slices ? dense_matrix(algebra.type(), 1, slices, Form::bitmap, false) : Matrix{};

  Value sum(algebra.type()->size);
  const Launch launch = start(algebra.semiring, u, b, c, mask.view(), sink != nullptr);
  const Backup backup(sink && (launch.may_throw() || (slices && algebra.semiring.add->op->user)), c);
  int64_t entries = run_schedule(schedule, [&](weft_task& task, int) {
    if (task.sliced) task.values = partial.value(task.number);
    launch.run(task);
    if (task.sliced) partial.bitmap.as<int8_t>()[task.number] = static_cast<int8_t>(std::exchange(task.count, 0));
  });
  if (slices) entries += finish_slices(algebra, schedule, partial, b, c, sum);
  if (sink) return Result::written_in_place();

  own.entries = entries;
  return Result::already_masked(at_stored_rows(std::move(own), b));
}

}  // namespace weft

// A vector times the transpose of a matrix: a dot product with each of the matrix's rows.
#include <cstring>

#include "compute/extract.hpp"
#include "compute/multiply/methods.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

// A vector is worth treating as sparse if it has an entry in fewer than one of so many columns.
constexpr int64_t kSparseShare = 8;

// The kernel takes the matrix first.
Launch start(Ring ring, const Matrix& u, const Matrix& b, const Matrix& c, const weft_mask& mask, bool into_c) {
  Spec spec = ring.multiply.transposed().spec(Family::multiply_pull, "pull", &b, &u, &c);
  spec.variant = into_c ? INTO_C : 0;
  spec.mask = mask.matrix.form == WEFT_ABSENT ? nullptr : &mask;
  spec.monoid = ring.add;
  spec.work = b.slots();
  return Launch(spec);
}

// Adds the sums that the slices of long rows left in `partial` to their cells of C. Returns how many cells they fill.
int64_t finish_slices(const Problem& problem, const Plan& plan, const Matrix& partial, const Matrix& b, Matrix& c,
                      Value& sum) {
  const size_t size = problem.type()->size;
  const weft_matrix rows = b.view();
  int64_t filled = 0;
  bool seen = false;
  for (const weft_task& task : plan.tasks) {
    if (!task.sliced) continue;
    if (partial.bitmap.as<int8_t>()[task.part] && !problem.iso) {
      seen ? add_into(*problem.ring.add, sum.data(), partial.value(task.part))
           : void(std::memcpy(sum.data(), partial.value(task.part), size));
    }
    seen |= partial.bitmap.as<int8_t>()[task.part] != 0;
    if (task.continued) continue;
    if (c.form == Form::full) {
      if (seen) add_into(*problem.ring.add, c.value(row_number(&rows, task.first)), sum.data());
    } else {
      c.bitmap.as<int8_t>()[task.first] = static_cast<int8_t>(seen);
      if (seen && !problem.iso) std::memcpy(c.value(task.first), sum.data(), size);
    }
    filled += std::exchange(seen, false);
  }
  return filled;
}

}  // namespace

Puller::Puller(Ring ring, const Matrix& u, const Matrix& b, void* sums, bool adds, int8_t* present)
    : launch_(start(ring, u, b,
                    {.type = ring.add->op->z, .rows = 1, .columns = b.rows, .form = adds ? Form::full : Form::bitmap},
                    {}, adds)) {
  launch_.frame.c.values = static_cast<char*>(sums);
  launch_.frame.c.bitmap = present;
}

int64_t Puller::run(int64_t first, int64_t last) const {
  weft_task task{.first = first, .last = last};
  launch_.run(task);
  return task.count;
}

Product vector_times_transpose(const Problem& problem, Matrix u, const Matrix& b, const Mask& mask, Matrix* sink) {
  if (b.dense() && u.entries < u.columns / kSparseShare) {
    // Walk the vector, not the matrix: that is a dot product under a mask that allows everything.
    const Matrix everywhere = constant_matrix(builtin_type(TypeCode::boolean), 1, b.rows, "\1");
    return {{multiply_dot(problem, to_sparse_form(std::move(u)), b, to_sparse_form(everywhere))}};
  }
  if (!u.dense() && u.columns / kSparseShare <= b.slots()) u = to_form(std::move(u), Form::bitmap);
  if (problem.iso) sink = nullptr;
  Matrix own;
  if (!sink) {
    own = problem.prepared(dense_matrix(problem.type(), 1, b.stored_rows, Form::full, problem.iso));
    own.form = Form::bitmap;
    own.bitmap = Buffer(b.stored_rows, 1);
  }
  Matrix& c = sink ? *sink : own;
  Plan plan = plan_slots(b);
  int64_t slices = 0;
  for (weft_task& task : plan.tasks) task.part = task.sliced ? slices++ : 0;
  const Matrix partial = slices ? dense_matrix(problem.type(), 1, slices, Form::bitmap, false) : Matrix{};

  Value sum(problem.type()->size);
  const Launch launch = start(problem.ring, u, b, c, mask.view(), sink != nullptr);
  int64_t entries = run_plan(plan, [&](weft_task& task, int) {
    if (task.sliced) task.values = partial.value(task.part);
    launch.run(task);
    if (task.sliced) partial.bitmap.as<int8_t>()[task.part] = static_cast<int8_t>(std::exchange(task.count, 0));
  });
  if (slices) entries += finish_slices(problem, plan, partial, b, c, sum);
  if (sink) return {.sunk = true};

  own.entries = entries;
  if (b.stored_rows == b.rows) return {{std::move(own)}, true};
  const IndexList rows(to_width(b.hyper, b.stored_rows, b.wide, true), b.stored_rows);
  return {{scatter(std::move(own), IndexList::all(1), rows, 1, b.rows)}, true};
}

}  // namespace weft

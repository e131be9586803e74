// A vector times a matrix: pushed along the matrix's rows, or pulled through those of its transpose.
//
// A push is shared out by splitting the vector, and the threads' partial results are then added up. This is the one
// place where the number of threads can change the rounding of a floating-point sum.
#include <cstring>

#include "compute/elementwise.hpp"
#include "compute/extract.hpp"
#include "compute/multiply/methods.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

// With a product for every so many columns, a dense result is the cheaper one.
constexpr int64_t kColumnsPerProduct = 8;
constexpr int64_t kSegment = 256;

// The entries of a sparse vector as the rows of a matrix, which start at the given slots.
Matrix cut_into_rows(Matrix u, int64_t rows, FunctionRef<int64_t(int64_t)> start) {
  u.stored_rows = u.rows = rows;
  u.offsets = Buffer(rows + 1, u.index_size());
  for (int64_t k = 0; k < rows; k++) set_index(u.offsets.data(), u.wide, k, start(k));
  set_index(u.offsets.data(), u.wide, rows, u.entries);
  return u;
}

// Part k takes U's columns from first_column(k), into a bitmap of its own.
Product push_parts(const Problem& problem, const Matrix& u, const Matrix& b, const Mask& mask, int64_t flops,
                   FunctionRef<int64_t(int64_t part, int64_t parts)> first_column) {
  const int64_t parts = std::clamp<int64_t>(flops / b.columns, 1, threads_for(flops));
  std::vector<Matrix> sums(parts);
  for (Matrix& sum : sums)
    sum = problem.prepared(dense_matrix(problem.type(), 1, b.columns, Form::bitmap, problem.iso));
  {
    const weft_mask view = mask.is_dense() ? mask.view() : weft_mask{};
    const Launch launch(problem.spec(Family::multiply_push, "push", u, b, sums[0], view, flops));
    parallel_tasks(parts, static_cast<int>(parts), [&](int64_t k, int) {
      weft_task task{.last = 1,
                     .low = k ? first_column(k, parts) : 0,
                     .high = k + 1 < parts ? first_column(k + 1, parts) : u.columns,
                     .sliced = true,
                     .indices = sums[k].bitmap.data(),
                     .values = sums[k].value(0)};
      launch.run(task);
      sums[k].entries = task.count;
    });
  }
  for (int64_t k = 1; k < parts; k++) DenseUpdate(sums[0], Binding{problem.ring.add->op}, sums[k], Mask()).run();
  return {{std::move(sums[0])}, mask.is_dense()};
}

// The sum of a sparse matrix's rows.
Matrix add_rows(const Problem& problem, const Matrix& rows) {
  const Operator second = moving_operator(Opcode::second, rows.type);
  const Matrix ones = to_sparse_form(constant_matrix(builtin_type(TypeCode::boolean), 1, rows.rows, "\1"));
  return multiply_rows({{problem.ring.add, {&second}}, problem.product, problem.iso}, ones, rows, Mask(),
                       Flops(ones, rows));
}

// Adds the sums that the slices of long rows left in `partial` to their cells of C. Returns how many cells they fill.
int64_t finish_slices(const Problem& problem, const Plan& plan, const Matrix& partial, const Matrix& b, Matrix& c) {
  const size_t size = problem.type()->size;
  const weft_matrix rows = b.view();
  Value sum(size);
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

Product vector_times_matrix(const Problem& problem, Matrix u, const Matrix& b, const Mask& mask) {
  if (b.form == Form::full && !problem.iso) return {{multiply_dense(problem, std::move(u), b)}};
  if (u.dense()) {
    const double share = static_cast<double>(u.entries) / static_cast<double>(u.columns);
    const auto flops = static_cast<int64_t>(share * static_cast<double>(b.slots()));
    if (flops >= b.columns / kColumnsPerProduct) {
      return push_parts(problem, u, b, mask, flops, [&](int64_t part, int64_t parts) {
        if (b.dense()) return piece_start(b.rows, parts, part);
        return search(b.offsets.data(), b.wide, 0, b.rows, piece_start(b.entries, parts, part));
      });
    }
  }

  // Counting the products by segment shows where to split.
  u = to_form(std::move(u), Form::sparse);
  const int64_t segment = std::min(kSegment, task_grain(0)), segments = divide_up(u.entries, segment);
  const Flops flops(segments == 1 ? u : cut_into_rows(u, segments, [&](int64_t k) { return k * segment; }), b);
  const auto first_slot = [&](int64_t part, int64_t parts) {
    return segment * search(flops.before(), true, 0, segments - 1, piece_start(flops.total(), parts, part));
  };
  if (b.dense() || flops.total() >= b.columns / kColumnsPerProduct) {
    return push_parts(problem, u, b, mask, flops.total(), [&](int64_t part, int64_t parts) {
      return index_at(u.indices.data(), u.wide, first_slot(part, parts));
    });
  }
  const int parts = threads_for(flops.total() / 2);
  if (parts == 1) return {{multiply_rows(problem, u, b, mask, Flops(flops.total()))}, true};
  const Matrix pieces = cut_into_rows(u, parts, [&](int64_t k) { return first_slot(k, parts); });
  return {{add_rows(problem, multiply_rows(problem, pieces, b, mask, Flops(pieces, b), true))}, true};
}

Product vector_times_transpose(const Problem& problem, Matrix u, const Matrix& b, const Mask& mask, Matrix* sink) {
  if (b.dense() && u.entries < u.columns / kColumnsPerProduct) {
    // Walk the vector, not the matrix: that is a dot product under a mask that allows everything.
    const Matrix everywhere = constant_matrix(builtin_type(TypeCode::boolean), 1, b.rows, "\1");
    return {{multiply_dot(problem, to_sparse_form(std::move(u)), b, to_sparse_form(everywhere))}};
  }
  if (!u.dense() && u.columns / kColumnsPerProduct <= b.slots()) u = to_form(std::move(u), Form::bitmap);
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

  // The kernel takes the matrix first.
  const Problem flipped{{problem.ring.add, problem.ring.multiply.transposed()}};
  const weft_mask view = mask.view();
  Spec spec = flipped.spec(Family::multiply_pull, "pull", b, u, c, view, plan.work);
  spec.variant = sink ? INTO_C : 0;
  const Launch launch(spec);
  int64_t entries = run_plan(plan, [&](weft_task& task, int) {
    if (task.sliced) task.values = partial.value(task.part);
    launch.run(task);
    if (task.sliced) partial.bitmap.as<int8_t>()[task.part] = static_cast<int8_t>(std::exchange(task.count, 0));
  });
  if (slices) entries += finish_slices(problem, plan, partial, b, c);
  if (sink) return {.sunk = true};

  own.entries = entries;
  if (b.stored_rows == b.rows) return {{std::move(own)}, true};
  const IndexList rows(to_width(b.hyper, b.stored_rows, b.wide, true), b.stored_rows);
  return {{scatter(std::move(own), IndexList::all(1), rows, 1, b.rows)}, true};
}

}  // namespace weft

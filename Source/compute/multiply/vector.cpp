// A vector times a matrix, pushed along the matrix's rows.
//
// A push is shared out by splitting the vector, and the threads' partial results are then added up. This is the one
// place where the number of threads can change the rounding of a floating-point sum.
#include "base/trace.hpp"
#include "compute/multiply/methods.hpp"
#include "compute/update.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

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
Result push_parts(const ProductAlgebra& algebra, const Matrix& u, const Matrix& b, const Mask& mask, int64_t flops,
                  FunctionRef<int64_t(int64_t part, int64_t parts)> first_column) {
  const int64_t parts = std::clamp<int64_t>(flops / b.columns, 1, threads_for(flops));
  count_touched(flops + parts * b.columns);
  std::vector<Matrix> sums(parts);
  for (Matrix& sum : sums)
    sum = algebra.prepared(dense_matrix(algebra.type(), 1, b.columns, Form::bitmap, algebra.iso));
  {
    const weft_mask view = mask.is_dense() ? mask.view() : weft_mask{};
    const Launch launch(algebra.spec(Family::multiply_push, "push", u, b, sums[0], view, flops));
    parallel_tasks(parts, static_cast<int>(parts), [&](int64_t k, int) {
      const push_task own{.bitmap = sums[k].bitmap.as<int8_t>(), .sums = sums[k].value(0)};
      weft_task task{.last = 1,
                     .low = k ? first_column(k, parts) : 0,
                     .high = k + 1 < parts ? first_column(k + 1, parts) : u.columns,
                     .sliced = true,
                     .own = &own};
      launch.run(task);
      sums[k].entries = task.count;
    });
  }
  for (int64_t k = 1; k < parts; k++) DenseUpdate(sums[0], Binding{algebra.semiring.add->op}, sums[k]).run();
  return masked_if_dense(std::move(sums[0]), mask);
}

// The sum of a sparse matrix's rows.
Matrix add_rows(const ProductAlgebra& algebra, const Matrix& rows) {
  const Operator second = moving_operator(Opcode::second, rows.type);
  const Matrix ones = to_sparse_form(full_pattern(1, rows.rows));
  ProductAlgebra adding = algebra;
  adding.semiring.multiply = {&second};
  return multiply_rows(adding, ones, rows, Mask(), Flops(ones, rows));
}

bool fills_row(int64_t flops, const Matrix& b) {
  return b.dense() || fills_result(static_cast<double>(flops), 1, static_cast<double>(b.columns));
}

}  // namespace

Result vector_times_matrix(const ProductAlgebra& algebra, Matrix u, const Matrix& b, const Mask& mask) {
  if (u.dense()) {
    const double share = static_cast<double>(u.entries) / static_cast<double>(u.columns);
    const auto flops = static_cast<int64_t>(share * static_cast<double>(b.slots()));
    if (fills_row(flops, b)) {
      return push_parts(algebra, u, b, mask, flops, [&](int64_t part, int64_t parts) {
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
  if (fills_row(flops.total(), b)) {
    return push_parts(algebra, u, b, mask, flops.total(), [&](int64_t part, int64_t parts) {
      return index_at(u.indices.data(), u.wide, first_slot(part, parts));
    });
  }
  const int parts = threads_for(flops.total() / 2);
  if (parts == 1) return Result::already_masked(multiply_rows(algebra, u, b, mask, Flops(flops.total())));
  const Matrix pieces = cut_into_rows(u, parts, [&](int64_t k) { return first_slot(k, parts); });
  const Matrix partial = multiply_rows(algebra, pieces, b, mask, Flops(pieces, b), RowsOfA::pieces_of_one);
  return Result::already_masked(add_rows(algebra, partial));
}

}  // namespace weft

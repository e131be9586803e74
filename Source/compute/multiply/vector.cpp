// A vector, or a few rows, times a matrix, pushed along the matrix's rows.
//
// Threads share it by splitting the vector, and their partial results are then added up. This is the one place where
// the number of threads can change the rounding of a floating-point sum. A partial result is either a whole dense row,
// which is quicker for each product, or a sparse one, which lets any number of threads help.
#include "compute/multiply/methods.hpp"
#include "compute/update.hpp"
#include "storage/convert.hpp"
#include "storage/costs.hpp"

namespace weft {
namespace {

// The entries of a sparse matrix in other rows, which start at the given slots.
Matrix cut_into_rows(Matrix u, int64_t rows, FunctionRef<int64_t(int64_t)> start) {
  u.form = Form::sparse;
  u.hyper = {};
  u.stored_rows = u.rows = rows;
  u.offsets = Buffer(rows + 1, u.index_size());
  for (int64_t k = 0; k < rows; k++) set_index(u.offsets.data(), u.wide, k, start(k));
  set_index(u.offsets.data(), u.wide, rows, u.entries);
  return u;
}

// Counts the products of a sparse A for each segment of its entries, which shows where to split it.
class Segments {
 public:
  Segments(const Matrix& a, const Matrix& b)
      : length_(std::min(kLongest, task_grain(0))),
        count_(divide_up(a.entries, length_)),
        flops_(count_ == 1 && a.rows == 1 ? a : cut_into_rows(a, count_, [&](int64_t k) { return k * length_; }), b) {}

  int64_t flops() const { return flops_.total(); }
  int64_t first_slot(int64_t part, int64_t parts) const {
    return length_ * search(flops_.before(), true, 0, count_ - 1, piece_start(flops(), parts, part));
  }

 private:
  static constexpr int64_t kLongest = 256;

  int64_t length_, count_;
  Flops flops_;
};

// Each dense row must be paid for by as much work. Reaching a row of B costs more than a product.
int dense_parts(int64_t flops, const Matrix& u, const Matrix& b) {
  const int64_t work = saturating_sum(flops, 2 * std::min(u.entries, flops));
  return static_cast<int>(std::clamp<int64_t>(work / b.columns, 1, threads_for(flops)));
}

bool suits_dense_parts(int64_t flops, const Matrix& u, const Matrix& b) {
  const auto products = static_cast<double>(flops), columns = static_cast<double>(b.columns);
  if (b.dense()) return true;
  if (!fills_result(products, 1, columns)) return false;
  // Sparse parts sort each product twice.
  const int threads = threads_for(flops), parts = dense_parts(flops, u, b);
  return parts == threads || cost::kPushedProduct * products / parts + cost::kResultCell * columns <=
                                 2 * cost::kSortedProduct * products / threads;
}

// Part k takes U's columns from first_column(k), into a bitmap of its own.
Result push_dense_parts(const ProductAlgebra& algebra, const Matrix& u, const Matrix& b, const Mask& mask,
                        int64_t flops, FunctionRef<int64_t(int64_t part, int64_t parts)> first_column) {
  const int parts = dense_parts(flops, u, b);
  count_shared(flops + parts * b.columns, parts);
  std::vector<Matrix> sums(parts);
  for (Matrix& sum : sums) {
    sum = algebra.prepared(dense_matrix(algebra.type(), 1, b.columns, Form::bitmap, algebra.iso));
  }
  {
    const weft_mask view = mask.is_dense() ? mask.view() : weft_mask{};
    const Launch launch(algebra.spec(Family::multiply_push, "push", u, b, sums[0], view, flops));
    parallel_tasks(parts, parts, [&](int64_t k, int) {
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
  DenseUpdate::fold({algebra.semiring.add->op}, sums);
  return masked_if_dense(std::move(sums[0]), mask);
}

// For each row of A, the sum of the partial rows that come from its slots. Partial row k starts at slot starts[k].
Matrix add_parts(const ProductAlgebra& algebra, const Matrix& a, const std::vector<int64_t>& starts,
                 const Matrix& parts) {
  Matrix ones = to_width(to_sparse_form(full_pattern(1, parts.rows)), a.wide);
  ones.form = a.form;
  ones.rows = a.rows;
  ones.stored_rows = a.stored_rows;
  ones.hyper = a.hyper;
  ones.offsets = Buffer(a.stored_rows + 1, a.index_size());
  for (int64_t k = 0; k <= a.stored_rows; k++) {
    const int64_t part = search(starts.data(), true, 0, parts.rows, index_at(a.offsets.data(), a.wide, k));
    set_index(ones.offsets.data(), a.wide, k, part);
  }
  const Operator second = moving_operator(Opcode::second, parts.type);
  ProductAlgebra adding = algebra;
  adding.semiring.multiply = {&second};
  return multiply_rows(adding, ones, parts, Mask(), Flops(ones, parts));
}

// A is cut into about `count` parts, and at the end of each row. Every part takes the mask's row 0.
Matrix push_sparse_parts(const ProductAlgebra& algebra, const Matrix& a, const Matrix& b, const Mask& mask,
                         const Segments& segments, int count) {
  std::vector<int64_t> starts(count);
  for (int k = 0; k < count; k++) starts[k] = segments.first_slot(k, count);
  for (int64_t k = 1; k < a.stored_rows; k++) starts.push_back(index_at(a.offsets.data(), a.wide, k));
  std::sort(starts.begin(), starts.end());
  const Matrix pieces = cut_into_rows(a, std::ssize(starts), [&](int64_t k) { return starts[k]; });
  return add_parts(algebra, a, starts,
                   multiply_rows(algebra, pieces, b, mask, Flops(pieces, b), RowsOfA::pieces_of_one));
}

}  // namespace

Result vector_times_matrix(const ProductAlgebra& algebra, Matrix u, const Matrix& b, const Mask& mask) {
  // A thinner vector is worth listing, which tells how much work it has and which rows to fetch.
  if (u.dense() && (b.dense() || u.entries >= u.columns / 2)) {
    const double share = static_cast<double>(u.entries) / static_cast<double>(u.columns);
    const auto flops = static_cast<int64_t>(share * static_cast<double>(b.slots()));
    if (suits_dense_parts(flops, u, b)) {
      return push_dense_parts(algebra, u, b, mask, flops, [&](int64_t part, int64_t parts) {
        if (b.dense()) return piece_start(b.rows, parts, part);
        return search(b.offsets.data(), b.wide, 0, b.rows, piece_start(b.entries, parts, part));
      });
    }
  }

  u = to_form(std::move(u), Form::sparse);
  const Segments segments(u, b);
  if (suits_dense_parts(segments.flops(), u, b)) {
    return push_dense_parts(algebra, u, b, mask, segments.flops(), [&](int64_t part, int64_t parts) {
      return index_at(u.indices.data(), u.wide, segments.first_slot(part, parts));
    });
  }
  const int parts = threads_for(segments.flops() / 2);
  if (parts == 1) return Result::already_masked(multiply_rows(algebra, u, b, mask, Flops(segments.flops())));
  return Result::already_masked(push_sparse_parts(algebra, u, b, mask, segments, parts));
}

Result few_rows_times_matrix(const ProductAlgebra& algebra, Matrix a, const Matrix& b, int threads) {
  a = to_sparse_form(std::move(a));
  return {.t = {push_sparse_parts(algebra, a, b, Mask(), Segments(a, b), threads)}};
}

}  // namespace weft

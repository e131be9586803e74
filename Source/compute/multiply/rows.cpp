// Sparse times sparse, row by row: counts the work, cuts tasks, and lends each thread its workspace.
#include "base/trace.hpp"
#include "base/workspace.hpp"
#include "compute/multiply/methods.hpp"
#include "storage/convert.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

class Workspace {
 public:
  rows_task lend(const weft_task& task, const ProductAlgebra& algebra, const int64_t* flops, int64_t columns,
                 bool accumulates) {
    int64_t longest = 0;
    for (int64_t k = task.first; k < task.last; k++) longest = std::max(longest, flops[k + 1] - flops[k]);
    const size_t size = algebra.iso ? 0 : algebra.type()->size;
    if (accumulates && longest > SHORT_ROW) {
      longest = SHORT_ROW;
      if (!bits_.data()) make_accumulator(algebra, columns, size);
    }
    room_.reserve(longest + 64, ORDER_ROOM + 16 + size);
    return {.room = room_.as<char>(),
            .bits = static_cast<uint64_t*>(bits_.data()),
            .sums = static_cast<char*>(sums_.data() ? sums_.data() : raw_sums_.data())};
  }

 private:
  void make_accumulator(const ProductAlgebra& algebra, int64_t columns, size_t size) {
    if (const void* neutral = neutral_value(algebra.semiring.add->op); size && neutral) {
      sums_ = FilledArray(columns, neutral, size);
    } else {
      raw_sums_ = Buffer(columns, size);
    }
    bits_ = FilledArray::zeros(8 * (columns / 64 + columns / 4096 + 2));
  }

  Buffer room_, raw_sums_;
  FilledArray bits_, sums_;
};

// Whether each thread may have a sum for every column. Past a few million in all, the work must earn them.
bool affords_columns(int64_t columns, int64_t work) {
  constexpr int64_t kCheapColumns = int64_t{1} << 23, kColumnsPerProduct = 4;
  return columns <= std::max(kCheapColumns, saturating_product(work, kColumnsPerProduct)) / threads_for(work);
}

// The entries of a dense A in the columns for which a hypersparse B has a row. A may be far too long to walk.
Matrix useful_entries(const Matrix& a, const Matrix& b) {
  const int64_t count = b.stored_rows;
  const Schedule schedule = schedule_rows(a.rows, a.columns, [&](int64_t i) { return saturating_product(i, count); });
  return pick_entries(a, a, a.columns, schedule, [&](const weft_task& task, Picker& picker) {
    const weft_matrix x = a.view(), y = b.view();
    for (int64_t i = task.first; i < task.last; i++) {
      for (int64_t k = 0; k < count; k++) {
        const int64_t j = row_number(&y, k), p = i * x.columns + j;
        picker.add(j, p, is_present(&x, p));
      }
      picker.end_row();
    }
  });
}

}  // namespace

Flops::Flops(const Matrix& a, const Matrix& b) : totals_(a.stored_rows + 1, sizeof(int64_t)) {
  auto* totals = totals_.as<int64_t>();
  const auto count_rows = [&](int64_t first, int64_t last) {
    const weft_matrix x = a.view(), y = b.view();
    const auto count = [&](const auto& length) {
      for (int64_t k = first; k < last; k++) {
        int64_t sum = 0;
        for (int64_t p = row_start(&x, k), end = row_start(&x, k + 1); p < end; p++) sum += length(p);
        totals[k] = sum;
      }
    };
    if (b.form == Form::sparse && !a.wide && !b.wide) {
      return count([indices = a.indices.as<uint32_t>(), offsets = b.offsets.as<uint32_t>()](int64_t p) {
        return offsets[indices[p] + 1] - offsets[indices[p]];
      });
    }
    count([&](int64_t p) {
      const row entries = find_row(&y, index_at(x.indices, x.wide, p));
      return entries.end - entries.begin;
    });
  };
  parallel_ranges(a.stored_rows, count_rows, 1 + a.entries / std::max<int64_t>(a.stored_rows, 1));
  ends_[1] = exclusive_scan(totals, a.stored_rows);
}

Matrix multiply_rows(const ProductAlgebra& algebra, const Matrix& a, const Matrix& b, const Mask& mask,
                     const Flops& flops, RowsOfA rows) {
  const bool one_row = rows == RowsOfA::pieces_of_one;
  const int64_t* before = flops.before();
  const int threads = threads_for(flops.total());
  // Each slice searches all of the row's sources, so slice only a row that would hold up the other threads.
  const auto cut_columns = [&, view = a.view()](int64_t k, int64_t piece, int64_t pieces) {
    constexpr int64_t kSearchCost = 16;
    const int64_t work = before[k + 1] - before[k], sources = row_start(&view, k + 1) - row_start(&view, k);
    const int64_t share = threads == 1 || one_row ? 1 : work / (flops.total() / (4 * threads) + 1);
    return coarse_start(b.columns, piece, pieces, std::min(share, work / (kSearchCost * sources)));
  };
  const CutRow cut = cut_columns;
  Schedule schedule = schedule_rows(
      a.stored_rows, b.columns, [&](int64_t k) { return before[k]; }, &cut);
  for (weft_task& task : schedule.tasks) {
    task.bound = std::min(task.bound, saturating_product(task.last - task.first, task.high - task.low));
    task.sliced = task.high - task.low < b.columns;
  }

  Matrix c = algebra.prepared(result_shape(algebra.type(), a, b.columns, schedule, algebra.iso));
  const bool accumulates = affords_columns(b.columns, flops.total());
  const weft_mask view = mask.view();
  Spec spec = algebra.spec(Family::multiply_rows, "rows", a, b, c, view, flops.total());
  spec.variant = accumulates ? WITH_ACCUMULATOR : 0;
  Launch launch(spec);
  const rows_arguments arguments{.primitives = best_primitives(), .flops = before, .one_row = one_row};
  launch.frame.arguments = &arguments;
  PerThread<Workspace> workspaces(schedule);
  return assemble(std::move(c), schedule, [&](weft_task& task, int thread) {
    const rows_task own = workspaces[thread].lend(task, algebra, before, b.columns, accumulates);
    task.own = &own;
    launch.run(task);
  });
}

Result multiply_by_rows(const ProductAlgebra& algebra, Matrix a, const Matrix& b, const Mask& mask,
                        const Mask& call_mask) {
  if (a.dense() && b.form == Form::hypersparse) a = useful_entries(a, b);
  if (a.entries == 0) return Result::already_masked(empty_matrix(algebra.type(), a.rows, b.columns));
  if (a.rows == 1) return vector_times_matrix(algebra, std::move(a), b, mask);
  if (b.dense()) {
    const int64_t flops = saturating_product(a.entries, b.columns);
    return multiply_push(algebra, std::move(a), b, mask, flops);
  }
  // Pieces of a row lose its number, which an operator may read.
  constexpr int64_t kThreadsPerRow = 4;
  const int threads = threads_for(saturating_product(a.entries, divide_up(b.entries, b.rows)));
  if (a.stored_rows <= threads / kThreadsPerRow && !call_mask.is_list() &&
      !algebra.semiring.multiply.op->positional()) {
    return few_rows_times_matrix(algebra, std::move(a), b, threads);
  }
  if (a.dense()) {
    // With so many entries the average is a safe guess, and spares listing them.
    const double flops = static_cast<double>(a.entries) * static_cast<double>(b.entries) / static_cast<double>(b.rows);
    if (fills_result(flops, static_cast<double>(a.rows), static_cast<double>(b.columns))) {
      return multiply_push(algebra, std::move(a), b, mask, static_cast<int64_t>(flops));
    }
    a = to_sparse_form(std::move(a));
  }
  const Flops flops(a, b);
  if (call_mask.is_list() && outgrows_mask(static_cast<double>(flops.total()), static_cast<double>(a.entries),
                                           static_cast<double>(call_mask.matrix().entries))) {
    trace_step("multiply", "masked-rows", "there are far more products than estimated");
    const Matrix places = (mask.has_matrix() ? mask : call_mask.aligned()).pattern();
    return Result::already_masked(places.entries ? multiply_masked(algebra, a, b, places)
                                                 : empty_matrix(algebra.type(), a.rows, b.columns));
  }
  if (fills_result(static_cast<double>(flops.total()), static_cast<double>(a.stored_rows),
                   static_cast<double>(b.columns))) {
    return multiply_push(algebra, std::move(a), b, mask, flops.total());
  }
  return Result::already_masked(multiply_rows(algebra, a, b, mask, flops));
}

}  // namespace weft

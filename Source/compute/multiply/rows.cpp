// Sparse times sparse, row by row: counts the work, cuts tasks, and lends each thread its workspace.
#include "base/workspace.hpp"
#include "compute/multiply/methods.hpp"
#include "storage/assemble.hpp"

namespace weft {
namespace {

class Workspace {
 public:
  void lend(weft_task& task, const Problem& problem, const int64_t* flops, int64_t columns, bool accumulates) {
    int64_t longest = 0;
    for (int64_t k = task.first; k < task.last; k++) longest = std::max(longest, flops[k + 1] - flops[k]);
    const size_t size = problem.iso ? 0 : problem.type()->size;
    if (accumulates && longest > SHORT_ROW) {
      longest = SHORT_ROW;
      if (!bits_.data()) make_accumulator(problem, columns, size);
    }
    room_.reserve(longest + 64, ORDER_ROOM + 16 + size);
    task.scratch[0] = room_.data();
    task.scratch[1] = bits_.data();
    task.scratch[2] = sums_.data() ? sums_.data() : raw_sums_.data();
  }

 private:
  void make_accumulator(const Problem& problem, int64_t columns, size_t size) {
    if (const void* neutral = neutral_value(problem.ring.add->op); size && neutral) {
      sums_ = FilledArray(columns, neutral, size);
    } else {
      raw_sums_ = Buffer(columns, size);
    }
    bits_ = FilledArray::zeros(8 * (columns / 64 + columns / 4096 + 2));
  }

  Buffer room_, raw_sums_;
  FilledArray bits_, sums_;
};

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

Matrix multiply_rows(const Problem& problem, const Matrix& a, const Matrix& b, const Mask& mask, const Flops& flops,
                     bool one_row) {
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
  Plan plan = plan_rows(
      a.stored_rows, b.columns, [&](int64_t k) { return before[k]; }, &cut);
  for (weft_task& task : plan.tasks) {
    task.bound = std::min(task.bound, saturating_product(task.last - task.first, task.high - task.low));
    task.sliced = task.high - task.low < b.columns;
  }

  Matrix c = problem.prepared(result_shape(problem.type(), a, b.columns, plan, problem.iso));
  const bool accumulates = affords_columns(b.columns, flops.total());
  const weft_mask view = mask.view();
  Spec spec = problem.spec(Family::multiply_rows, "rows", a, b, c, view, flops.total());
  spec.variant = accumulates ? WITH_ACCUMULATOR : 0;
  Launch launch(spec);
  const multiply_plan arguments{.primitives = best_primitives(), .flops = before, .one_row = one_row};
  launch.frame.plan = &arguments;
  std::vector<Workspace> workspaces(plan.threads());
  return assemble(std::move(c), plan, [&](weft_task& task, int thread) {
    workspaces[thread].lend(task, problem, before, b.columns, accumulates);
    launch.run(task);
  });
}

}  // namespace weft

// Products under a sparse mask, which bounds the result: tasks walk the mask's rows, balanced by the work under each.
#include <atomic>
#include <cstring>

#include "base/workspace.hpp"
#include "compute/elementwise.hpp"
#include "compute/multiply/methods.hpp"
#include "storage/convert.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

// A probe of the marks costs a fraction of a product, and a search several.
constexpr int64_t kProbesPerUnit = 4, kProbesPerSearch = 64;
constexpr int64_t kProbesPerRow = 16;  // reaching a row of B
// What each slice of a row pays again for an entry of A: to mark it, or to find the slice in its row of B.
constexpr int64_t kMarkCost = 2, kSliceCost = 32;
constexpr int64_t kProbesPerMove = 64;  // transposing an entry of the mask, and its result back

int64_t length(row entries) { return entries.end - entries.begin; }

// Where all of B's rows are short, looking each one up to balance the tasks would cost as much as the products.
int64_t longest_if_worth_knowing(const Matrix& b, int64_t visits) {
  return !b.dense() && b.stored_rows <= visits ? row_bound(b) : INT64_MAX;
}

class MaskedWork {
 public:
  // probes(mask row, row of A) estimates the work under one row of the mask.
  template <class Probes>
  MaskedWork(const Matrix& a, const Matrix& mask, int64_t visits, const Probes& probes)
      : a_(a.view()), mask_(mask.view()), before_(mask.stored_rows + 1, sizeof(int64_t)) {
    const auto estimate = [&](int64_t first, int64_t last) {
      for (int64_t k = first, cursor = 0; k < last; k++) {
        const row allowed = stored_row(&mask_, k), entries = next_row(&a_, row_number(&mask_, k), &cursor);
        const bool meet = length(allowed) && length(entries);
        before_.as<int64_t>()[k] = length(allowed) + (meet ? probes(allowed, entries) / kProbesPerUnit : 0);
      }
    };
    parallel_ranges(mask.stored_rows, estimate, 1 + visits / (mask.stored_rows + 1));
    work_ = exclusive_scan(before_.as<int64_t>(), mask.stored_rows);
  }

  int64_t work() const { return work_; }

  // Every slice of a row pays `cost_per_entry` again for each entry in A's row.
  Schedule tasks(int64_t cost_per_entry) const {
    const auto* before = before_.as<int64_t>();
    const auto cut_mask = [&](int64_t k, int64_t piece, int64_t pieces) {
      const row allowed = stored_row(&mask_, k);
      const int64_t repeated = is_dense(&a_) ? 0 : cost_per_entry * length(find_row(&a_, row_number(&mask_, k)));
      const int64_t start = coarse_start(length(allowed), piece, pieces,
                                         std::min(length(allowed), (before[k + 1] - before[k]) / (repeated + 1)));
      return start ? column_at(&mask_, allowed, allowed.begin + start) : 0;
    };
    const CutRow cut = cut_mask;
    Schedule schedule = schedule_rows(
        mask_.stored_rows, mask_.columns, [&](int64_t k) { return before[k]; }, &cut);
    for (weft_task& task : schedule.tasks) task.bound = length(task_slots(&mask_, &task));
    return schedule;
  }

 private:
  weft_matrix a_, mask_;
  Buffer before_;
  int64_t work_;
};

// Marks need a bit and a place for each of B's columns and 32-bit indices, and the work must pay for both.
bool prepare_marks(Matrix& b, int64_t work) {
  constexpr int64_t kColumnsPerUnit = 256, kCheapColumns = int64_t{1} << 22;
  if (b.dense() || needs_wide(b.rows, b.columns, b.entries) || b.columns / kColumnsPerUnit > work) return false;
  if (b.columns > std::max(kCheapColumns, work / 2)) return false;
  if (b.wide && b.entries / kProbesPerUnit > work) return false;
  b = to_width(std::move(b), false);
  return true;
}

Matrix run(const ProductAlgebra& algebra, Family family, const Matrix& a, const Matrix& b, const Matrix& mask,
           const Schedule& schedule, int variant, const char* sums) {
  Matrix c = algebra.prepared(result_shape(algebra.type(), mask, mask.columns, schedule, algebra.iso));
  const weft_mask view = structural_view(mask);
  const bool dot = family == Family::multiply_dot;
  Spec spec = algebra.spec(family, dot ? "dot" : "masked rows", a, b, c, view, schedule.work);
  spec.variant = variant;
  Launch launch(spec);
  const masked_arguments arguments{.primitives = best_primitives(), .sums = sums};
  launch.frame.arguments = &arguments;

  struct Workspace {
    FilledArray bits;
    Buffer places, seen;
  };
  PerThread<Workspace> workspaces(schedule);
  return assemble(std::move(c), schedule, [&](weft_task& task, int thread) {
    Workspace& own = workspaces[thread];
    if ((variant & WITH_MARKS) && !own.bits.data()) {
      own.places = Buffer(b.columns, sizeof(uint32_t));
      own.bits = FilledArray::zeros(4 * (b.columns / 32 + 1));
    }
    if (!dot && own.seen.bytes() < static_cast<size_t>(task.bound)) {
      own.seen = Buffer(task.bound, 1);
      std::memset(own.seen.data(), 0, own.seen.bytes());
    }
    const masked_task arrays{.marks = static_cast<uint32_t*>(own.bits.data()),
                             .places = own.places.as<uint32_t>(),
                             .seen = own.seen.as<bool>()};
    task.own = &arrays;
    launch.run(task);
    if (algebra.observer && !algebra.iso) (*algebra.observer)(task.values, task.count);
  });
}

// Keeps the mask's entries whose row of B is, or is not, much longer than their row of A.
struct LongerInB {
  weft_matrix a, b;
  bool wanted;
  int64_t limit = 0;

  void start_row(int64_t i) { limit = length(find_row(&a, i)) + kProbesPerMove; }
  bool keeps(int64_t j) const { return (length(find_row(&b, j)) > limit) == wanted; }
};

enum class Sides { either, this_one };
Matrix dot_products(const ProductAlgebra& algebra, const Matrix& a, Matrix b, const Matrix& mask, Sides sides);

// Marking a row is cheap because it is shared, so the row that is streamed should be the shorter. Where that is A's,
// the entry is computed in the transposed product.
Matrix dot_from_both_sides(const ProductAlgebra& algebra, const Matrix& a, const Matrix& b, const Matrix& mask) {
  ProductAlgebra transposed = algebra;
  transposed.semiring = algebra.semiring.transposed();
  // A statement for each step, so that each result is freed as soon as it can be.
  Matrix theirs = transpose(filter_entries(mask, LongerInB{.a = a.view(), .b = b.view(), .wanted = true}));
  theirs = dot_products(transposed, b, a, theirs, Sides::this_one);
  theirs = transpose(theirs);
  Matrix ours = filter_entries(mask, LongerInB{.a = a.view(), .b = b.view(), .wanted = false});
  ours = dot_products(algebra, a, b, ours, Sides::this_one);
  const Operator either = moving_operator(Opcode::second, algebra.type());
  return unite({&either}, std::move(ours), std::move(theirs), algebra.type());
}

Matrix dot_products(const ProductAlgebra& algebra, const Matrix& a, Matrix b, const Matrix& mask, Sides sides) {
  std::atomic<int64_t> saving = 0;
  const int64_t longest_in_b = longest_if_worth_knowing(b, mask.entries);
  const MaskedWork dots(a, mask, mask.entries, [&, m = mask.view(), y = b.view()](row allowed, row entries) {
    if (longest_in_b < kProbesPerMove) return length(allowed) * (kProbesPerRow + longest_in_b / 2);
    const int64_t most = saturating_product(kProbesPerSearch, length(entries));
    int64_t probes = 0, avoidable = 0;
    for (int64_t t = allowed.begin; t < allowed.end; t++) {
      const int64_t streamed = std::min(length(find_row(&y, column_at(&m, allowed, t))), most);
      probes += kProbesPerRow + streamed;
      avoidable += std::max<int64_t>(streamed - length(entries) - kProbesPerMove, 0);
    }
    if (avoidable) saving.fetch_add(avoidable, std::memory_order_relaxed);
    return probes;
  });
  if (sides == Sides::either && !a.dense() && !b.dense() && mask.rows > 1 && saving / kProbesPerMove > mask.entries) {
    return dot_from_both_sides(algebra, a, b, mask);
  }
  int variant = !a.dense() && prepare_marks(b, dots.work()) ? WITH_MARKS : 0;
  Buffer sums;
  if (variant && algebra.product && !algebra.iso && a.stored_rows / kProbesPerUnit <= dots.work()) {
    if (const int64_t longest = row_bound(a); longest <= dots.work()) {
      sums = running_sums(algebra, *algebra.product, std::max<int64_t>(longest, 1));
      variant |= COUNT_ONLY;
    }
  }
  return run(algebra, Family::multiply_dot, a, b, mask, dots.tasks(kMarkCost), variant, sums.as<char>());
}

}  // namespace

Matrix multiply_masked(const ProductAlgebra& algebra, const Matrix& a, Matrix b, const Matrix& places) {
  const int64_t visits =
      std::min(a.entries, saturating_product(places.stored_rows, divide_up(a.entries, a.stored_rows)));
  const int64_t longest_in_b = longest_if_worth_knowing(b, visits);
  const auto count_probes = [longest_in_b, x = a.view(), y = b.view()](row allowed, row entries) {
    if (longest_in_b < kProbesPerMove) return length(entries) * (kProbesPerRow + longest_in_b / 2);
    int64_t probes = 0;
    for (int64_t p = entries.begin; p < entries.end; p++) {
      probes +=
          kProbesPerRow + std::min(length(find_row(&y, column_at(&x, entries, p))), kProbesPerSearch * length(allowed));
    }
    return probes;
  };
  const MaskedWork rows(a, places, visits, count_probes);
  const int variant = prepare_marks(b, rows.work()) ? WITH_MARKS : 0;
  return run(algebra, Family::multiply_masked, a, b, places, rows.tasks(kSliceCost), variant, nullptr);
}

Matrix multiply_dot(const ProductAlgebra& algebra, const Matrix& a, const Matrix& b_transposed, const Matrix& places) {
  if (can_sample(algebra, a, b_transposed)) return multiply_sampled(algebra, a, b_transposed, places);
  return dot_products(algebra, a, b_transposed, places, Sides::either);
}

}  // namespace weft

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
constexpr int64_t kProbesPerMove = 64;  // transposing an entry of the mask, and its result back

int64_t length(row entries) { return entries.end - entries.begin; }

class MaskedPlan {
 public:
  // probes(mask row, row of A) estimates the work under one row of the mask.
  template <class Probes>
  MaskedPlan(const Matrix& a, const Matrix& mask, int64_t visits, const Probes& probes)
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
  Plan tasks(int64_t cost_per_entry) const {
    const auto* before = before_.as<int64_t>();
    const auto cut_mask = [&](int64_t k, int64_t piece, int64_t pieces) {
      const row allowed = stored_row(&mask_, k);
      const int64_t repeated = is_dense(&a_) ? 0 : cost_per_entry * length(find_row(&a_, row_number(&mask_, k)));
      const int64_t start = coarse_start(length(allowed), piece, pieces,
                                         std::min(length(allowed), (before[k + 1] - before[k]) / (repeated + 1)));
      return start ? column_at(&mask_, allowed, allowed.begin + start) : 0;
    };
    const CutRow cut = cut_mask;
    Plan plan = plan_rows(
        mask_.stored_rows, mask_.columns, [&](int64_t k) { return before[k]; }, &cut);
    for (weft_task& task : plan.tasks) task.bound = length(task_slots(&mask_, &task));
    return plan;
  }

 private:
  weft_matrix a_, mask_;
  Buffer before_;
  int64_t work_;
};

// Marks need a bit and a place for each of B's columns and 32-bit indices, and the work must pay for both.
bool prepare_marks(Matrix& b, int64_t work) {
  constexpr int64_t kColumnsPerUnit = 256;
  if (b.dense() || needs_wide(b.rows, b.columns, b.entries) || b.columns / kColumnsPerUnit > work) return false;
  if (!affords_columns(b.columns, work)) return false;
  if (b.wide && b.entries / kProbesPerUnit > work) return false;
  b = to_width(std::move(b), false);
  return true;
}

Matrix run(const Problem& problem, Family family, const Matrix& a, const Matrix& b, const Matrix& mask,
           const Plan& plan, int variant, const char* sums) {
  Matrix c = problem.prepared(result_shape(problem.type(), mask, mask.columns, plan, problem.iso));
  weft_mask view{mask.view()};
  view.matrix.size = 0;
  const bool dot = family == Family::multiply_dot;
  Spec spec = problem.spec(family, dot ? "dot" : "masked rows", a, b, c, view, plan.work);
  spec.variant = variant;
  Launch launch(spec);
  const multiply_plan arguments{.primitives = best_primitives(), .sums = sums};
  launch.frame.plan = &arguments;

  struct Workspace {
    FilledArray bits;
    Buffer places, seen;
  };
  std::vector<Workspace> workspaces(plan.threads());
  return assemble(std::move(c), plan, [&](weft_task& task, int thread) {
    Workspace& own = workspaces[thread];
    if ((variant & WITH_MARKS) && !own.bits.data()) {
      own.places = Buffer(b.columns, sizeof(uint32_t));
      own.bits = FilledArray::zeros(4 * (b.columns / 32 + 1));
    }
    if (!dot && own.seen.bytes() < static_cast<size_t>(task.bound)) {
      own.seen = Buffer(task.bound, 1);
      std::memset(own.seen.data(), 0, own.seen.bytes());
    }
    task.scratch[0] = own.bits.data();
    task.scratch[1] = own.places.data();
    task.scratch[2] = own.seen.data();
    launch.run(task);
    if (problem.observer && !problem.iso) (*problem.observer)(task.values, task.count);
  });
}

// The sums of 1, 2, ... copies of the one product, added in the order that a kernel would add them.
Buffer running_sums(const Problem& problem, const Value& product, int64_t count) {
  const size_t size = problem.type()->size;
  Buffer sums(count, size);
  char* sum = sums.as<char>();
  std::memcpy(sum, product.data(), size);
  for (int64_t n = 1; n < count; n++, sum += size) {
    add_into(*problem.ring.add, std::memcpy(sum + size, sum, size), product.data());
  }
  return sums;
}

// Marking a row is cheap because it is shared, so the row that is streamed should be the shorter. Where that is A's,
// the entry is computed in the transposed product.
Matrix dot_from_both_sides(const Problem& problem, const Matrix& a, const Matrix& b, Matrix mask) {
  make_iso(mask, builtin_type(TypeCode::boolean), "\1");
  const auto part = [&, x = a.view(), y = b.view()](bool flipped) {
    return filter_entries(mask, [&] {
      return [&](int64_t i) {
        return [&, limit = length(find_row(&x, i)) + kProbesPerMove](int64_t j) {
          return (length(find_row(&y, j)) > limit) == flipped;
        };
      };
    });
  };
  const Problem transposed{
      {problem.ring.add, problem.ring.multiply.transposed()}, problem.product, problem.iso, problem.observer};
  // A statement for each step, so that each result is freed as soon as it can be.
  Matrix theirs = transpose(part(true));
  theirs = multiply_dot(transposed, b, a, theirs, false);
  theirs = transpose(theirs);
  Matrix ours = multiply_dot(problem, a, b, part(false), false);
  const Operator either = moving_operator(Opcode::second, problem.type());
  return unite({&either}, std::move(ours), std::move(theirs), problem.type());
}

}  // namespace

std::optional<Matrix> multiply_masked(const Problem& problem, const Matrix& a, Matrix b, const Matrix& mask,
                                      int64_t limit) {
  const MaskedPlan rows(a, mask, a.entries, [x = a.view(), y = b.view()](row allowed, row entries) {
    int64_t probes = 0;
    for (int64_t p = entries.begin; p < entries.end; p++) {
      probes += 16 + std::min(length(find_row(&y, column_at(&x, entries, p))), kProbesPerSearch * length(allowed));
    }
    return probes;
  });
  if (rows.work() > limit) return std::nullopt;
  const int variant = prepare_marks(b, rows.work()) ? WITH_MARKS : 0;
  return run(problem, Family::multiply_masked, a, b, mask, rows.tasks(32), variant, nullptr);
}

Matrix multiply_dot(const Problem& problem, const Matrix& a, Matrix b, const Matrix& mask, bool may_split) {
  std::atomic<int64_t> saving = 0;
  // Where all of B's rows are short, looking each one up would cost as much as the products.
  const int64_t longest_in_b = !b.dense() && b.stored_rows <= mask.entries ? row_lengths(b).bound : INT64_MAX;
  const MaskedPlan dots(a, mask, mask.entries, [&, m = mask.view(), y = b.view()](row allowed, row entries) {
    if (longest_in_b < kProbesPerMove) return length(allowed) * (16 + longest_in_b / 2);
    const int64_t most = saturating_product(kProbesPerSearch, length(entries));
    int64_t probes = 0, avoidable = 0;
    for (int64_t t = allowed.begin; t < allowed.end; t++) {
      const int64_t streamed = std::min(length(find_row(&y, column_at(&m, allowed, t))), most);
      probes += 16 + streamed;
      avoidable += std::max<int64_t>(streamed - length(entries) - kProbesPerMove, 0);
    }
    if (avoidable) saving.fetch_add(avoidable, std::memory_order_relaxed);
    return probes;
  });
  if (may_split && !a.dense() && !b.dense() && mask.rows > 1 && saving / kProbesPerMove > mask.entries) {
    return dot_from_both_sides(problem, a, b, mask);
  }
  int variant = !a.dense() && prepare_marks(b, dots.work()) ? WITH_MARKS : 0;
  Buffer sums;
  if (variant && problem.product && !problem.iso && a.stored_rows / kProbesPerUnit <= dots.work()) {
    if (const int64_t longest = row_lengths(a).bound; longest <= dots.work()) {
      sums = running_sums(problem, *problem.product, std::max<int64_t>(longest, 1));
      variant |= COUNT_ONLY;
    }
  }
  return run(problem, Family::multiply_dot, a, b, mask, dots.tasks(2), variant, sums.as<char>());
}

}  // namespace weft

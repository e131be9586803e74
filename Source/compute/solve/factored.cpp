// Factoring a matrix once, with pivoting, and then substituting for any number of right sides. This serves any
// bandwidth, and has the last word on whether a matrix is singular.
#include <cstring>

#include "compute/solve/methods.hpp"
#include "compute/solve/product.hpp"

namespace weft::solve {
namespace {

int64_t factoring_work(const Equations& equations) {
  return saturating_product(equations.size, saturating_product(equations.a.lower + 1, equations.a.terms()));
}

// What all threads share.
struct Plan {
  Plan(const Equations& given, Axis along, int variant, int64_t work, int threads)
      : equations(given),
        axis(along),
        row_length(given.a.terms() + given.a.lower + (variant == ANY_BANDWIDTHS ? FACTOR_BLOCK : 1)),
        tiling(choose_tiling(given, along, along == Axis::sides ? given.sides : given.systems, given.size, threads)),
        kernel(given.field, Family::banded_factor, "factors", variant, work),
        multiplier(product_kernel(given, along)) {}

  const Equations& equations;
  Axis axis;
  int64_t row_length;  // in the factors
  Tiling tiling;
  FieldKernel kernel;
  std::unique_ptr<FieldKernel> multiplier;
};

// Room for the factors of one matrix at a time.
class Factors {
 public:
  explicit Factors(const Plan& plan)
      : plan_(plan),
        rows_(1, saturating_product(plan.equations.size, plan.row_length), plan.equations.field.type->size),
        owed_(1, FACTOR_BLOCK * (plan.equations.a.lower + FACTOR_BLOCK), plan.equations.field.type->size),
        swaps_(plan.equations.size, sizeof(int32_t)) {}

  // Returns the row that has no pivot, or 0.
  int64_t factor(int64_t system, const double* floors = nullptr) {
    const Equations& equations = plan_.equations;
    load(system);
    made_ = {.rows = rows_[0],
             .swaps = swaps_.as<int32_t>(),
             .owed = owed_[0],
             .floors = floors,
             .size = equations.size,
             .lower = equations.a.lower,
             .upper = equations.a.upper,
             .has_inverses = true};
    plan_.kernel.run(factor_task{.step = FACTOR, .factors = &made_});
    return made_.singular;
  }

  band_factors* made() { return &made_; }

 private:
  void load(int64_t system) {
    constexpr int64_t kRowsAtOnce = 64;
    const Equations& equations = plan_.equations;
    const Plane all = rows_.plane(0, {0, equations.size}, plan_.row_length);
    for (int64_t first = 0; first < equations.size; first += kRowsAtOnce) {
      const Span rows = all.rows.within({first, kRowsAtOnce});
      std::memset(all.at(first), 0, rows.count * all.row_step);
      for (int64_t k = 0; k < equations.a.terms(); k++) {
        copy(all.from_lane(k), plane_of(equations, equations.a, k, {.system = system}), rows, 1);
      }
    }
  }

  const Plan& plan_;
  Tiles rows_, owed_;
  Buffer swaps_;
  band_factors made_{};
};

class Substitution {
 public:
  explicit Substitution(const Plan& plan)
      : plan_(plan),
        padding_(plan.equations.a.lower + plan.equations.a.upper),
        work_(1, saturating_product(plan.equations.size + padding_, plan.tiling.lanes),
              plan.equations.field.type->size),
        reader_(plan.equations, plan.multiplier.get(), plan.tiling),
        ahead_(plan.tiling.rows, RightSide::kMostPlanes) {}

  // A step down also changes the rows below it, so it follows the reading by that many.
  void run(Factors& factors, const Group& group) {
    const Equations& equations = plan_.equations;
    const Span all = {0, equations.size};
    const int64_t tile = plan_.tiling.rows;
    const Plane sides = work_.plane(0, {0, equations.size + padding_}, group.lanes);
    const auto step = [&](factor_step direction, Span rows, runs_ahead ahead = {}) {
      plan_.kernel.run(factor_task{.step = direction,
                                   .factors = factors.made(),
                                   .first_row = rows.first,
                                   .rows = rows.count,
                                   .lanes = group.lanes,
                                   .sides = rows_from(sides, 0),
                                   .ahead = ahead});
    };
    std::memset(sides.at(equations.size), 0, padding_ * sides.row_step);
    reader_.start(group);
    ahead_.start(equations.size, group.lanes, Lookahead::down);
    reader_.add_planes(ahead_);
    for (int64_t first = 0; first < equations.size + equations.a.lower; first += tile) {
      if (first < equations.size) reader_.copy_to(sides, all.within({first, tile}));
      step(SUBSTITUTE_DOWN, all.within({first - equations.a.lower, tile}), ahead_.during({first, tile}));
    }
    const Plane x = plane_of(equations, equations.x, group);
    for (int64_t first = (equations.size - 1) / tile * tile; first >= 0; first -= tile) {
      step(SUBSTITUTE_UP, all.within({first, tile}));
      copy(x, sides, all.within({first, tile}), group.lanes);
    }
  }

 private:
  const Plan& plan_;
  int64_t padding_;
  Tiles work_;
  RightSide reader_;
  Lookahead ahead_;
};

// For the systems that have the first one's matrix.
int64_t solve_together(const Plan& plan, Span systems, int threads, const double* floors = nullptr) {
  Factors factors(plan);
  if (const int64_t row = factors.factor(systems.first, floors)) return row;
  const Groups groups(plan.axis, systems, plan.equations.sides, plan.tiling.lanes);
  Workspaces<Substitution> substitutions(threads);
  parallel_shares(groups.count(), threads,
                  [&](int64_t task, int thread) { substitutions.of(thread, plan).run(factors, groups[task]); });
  return 0;
}

int64_t solve_shared(const Equations& equations, int variant, const double* floors) {
  const int64_t substituting = work_of(equations, equations.a);
  const int threads = threads_for(substituting);
  count_shared(factoring_work(equations), 1);
  count_shared(substituting, threads);
  const Plan plan(equations, better_axis(equations), variant, saturating_sum(factoring_work(equations), substituting),
                  threads);
  return solve_together(plan, {0, equations.systems}, threads, floors);
}

}  // namespace

int64_t solve_all_by_factors(const Equations& equations) {
  return solve_shared(equations, variant_of(equations.a), nullptr);
}

// It is too small to deserve a kernel for its own bandwidths.
int64_t solve_reduced(const Equations& equations, const double* floors) {
  return solve_shared(equations, ANY_BANDWIDTHS, floors);
}

std::vector<Singular> solve_each_by_factors(const Equations& equations, const Unsolved& unsolved) {
  std::vector<Singular> outcomes;
  for (int64_t system = 0; system < equations.systems; system++) {
    if (unsolved[system]) outcomes.push_back({.system = system, .row = 0});
  }
  if (outcomes.empty()) return outcomes;
  const auto count = static_cast<int64_t>(outcomes.size());
  const int64_t each = saturating_sum(factoring_work(equations), work_of(equations, equations.a) / equations.systems);
  const int64_t work = saturating_product(count, each);
  const int threads = threads_for(work);
  const bool shares_sides = count < threads && equations.sides > count;
  count_shared(work, threads, shares_sides ? 0 : each);
  const Plan plan(equations, Axis::sides, variant_of(equations.a), work, shares_sides ? threads : 1);

  Workspaces<Factors> factorings(threads);
  Workspaces<Substitution> substitutions(threads);
  parallel_shares(count, shares_sides ? 1 : threads, [&](int64_t task, int thread) {
    auto& [system, row] = outcomes[task];
    if (shares_sides) {
      row = solve_together(plan, {system, 1}, threads);
      return;
    }
    Factors& factors = factorings.of(thread, plan);
    row = factors.factor(system);
    const Groups groups(Axis::sides, {system, 1}, equations.sides, plan.tiling.lanes);
    for (int64_t k = 0; row == 0 && k < groups.count(); k++) substitutions.of(thread, plan).run(factors, groups[k]);
  });
  std::erase_if(outcomes, [](const Singular& outcome) { return outcome.row == 0; });
  return outcomes;
}

}  // namespace weft::solve

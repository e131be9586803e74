// One long system, in parallel, by the partition method. Separators of max(lower, upper) rows cut it into partitions
// that do not touch each other, and so can be lanes:
//
//   partition 0 | separator 0 | partition 1 | separator 1 | ... | the last partition, which takes the rows left over
//
// 1. Each partition is solved for its own right side, and for a one in each unknown beside it. Those solutions are its
//    spikes. Only their tips, the rows next to a separator, are kept.
// 2. The tips turn the separators' rows into a small banded system, which is solved on one thread.
// 3. Each partition is solved again, now that its neighbours are known. That is quicker than to store the spikes.
//
// The two solves of a partition round differently, and the difference stays in the separators' equations. So the method
// is used only if the spikes are small, and so is the solution for a probe of random signs, which is amplified as
// rounding errors are. All that is known before x is written.
#include <atomic>
#include <cmath>

#include "compute/solve/methods.hpp"

namespace weft::solve {
namespace {

// An odd multiple of 8, so that the lanes fall in different sets of the cache. The root balances steps 1 and 2.
int64_t period_for(int64_t size) {
  constexpr int64_t kLongest = 500, kOdd = 8;
  return (std::min(static_cast<int64_t>(std::sqrt(size)), kLongest) / kOdd | 1) * kOdd;
}

class Partitioned {
 public:
  explicit Partitioned(const Equations& equations)
      : equations_(equations),
        band_(equations.a),
        size_(equations.field.type->size),
        separator_(std::max(band_.lower, band_.upper)),
        period_(period_for(equations.size)),
        partitions_(equations.size / period_),
        sides_(FIRST_SPIKE + band_.lower + band_.upper),
        threads_(threads_for(work_of(equations, band_))),
        tiling_(narrow_tiling(size_)),
        reduced_{.field = equations.field, .size = (partitions_ - 1) * separator_, .sides = 1, .systems = 1},
        tips_(partitions_ * (band_.lower + band_.upper) * sides_, size_),
        floors_(reduced_.size, sizeof(double)) {
    lay_out_reduced();
  }

  bool solve() {
    if (!find_tips() || !join() || solve_reduced(reduced_, floors_.as<double>()) != 0) return false;
    finish();
    return true;
  }

 private:
  void lay_out_reduced() {
    Band& band = reduced_.a;
    band.lower = std::max<int64_t>(2 * band_.lower - 1, 0);
    band.upper = std::max<int64_t>(2 * band_.upper - 1, 0);
    const auto size = static_cast<int64_t>(size_), pitch = (band.terms() + 1) * size;
    reduced_rows_ = Buffer(reduced_.size, pitch);
    char* start = reduced_rows_.as<char>();
    for (int64_t k = 0; k < band.terms(); k++) {
      band.diagonals.push_back({start + std::max<int64_t>(band.lower - k, 0) * pitch + k * size, pitch});
    }
    reduced_.b = reduced_.x = {start + band.terms() * size, pitch};
  }

  // The first and the last partition lack some terms, so each is a task alone.
  int64_t tasks() const { return 2 + divide_up(partitions_ - 2, tiling_.lanes); }
  Span partitions_of(int64_t task) const {
    if (task == 0 || task == tasks() - 1) return {task == 0 ? 0 : partitions_ - 1, 1};
    return Span{1, partitions_ - 2}.within({1 + (task - 1) * tiling_.lanes, tiling_.lanes});
  }
  int64_t rows_of(int64_t partition) const {
    return partition < partitions_ - 1 ? period_ - separator_ : equations_.size - partition * period_;
  }

  // A plane of the whole system, as lanes that start at one partition.
  Plane in_lanes(Plane whole, int64_t partition) const {
    whole.lane_step = period_ * whole.row_step;
    return whole.from_row(partition * period_);
  }

  // Runs prepare(sweep, partitions), the sweep down, and conclude(sweep, partitions). False if a lane has failed.
  template <class Prepare, class Conclude>
  bool sweep_all(Sweep::Kind kind, const Prepare& prepare, const Conclude& conclude) {
    const FieldKernel kernel = Sweep::kernel_for(equations_, kind);
    // All room is taken before x is written.
    std::vector<Sweep> sweeps;
    std::vector<RightSide> readers;
    for (int thread = 0; thread < threads_; thread++) {
      sweeps.emplace_back(equations_, kernel, kind, tiling_, rows_of(partitions_ - 1));
      readers.emplace_back(equations_, nullptr, tiling_);
    }
    std::atomic<bool> has_failed = false;
    count_shared(work_of(equations_, band_), threads_);
    parallel_shares(tasks(), threads_, [&](int64_t task, int thread) {
      if (has_failed.load(std::memory_order_relaxed)) return;
      const Span group = partitions_of(task);
      readers[thread].start(in_lanes(plane_of(equations_, equations_.b, {}), group.first), group.count);
      Sweep& sweep = sweeps[thread];
      sweep.start(rows_of(group.first), group.count);
      prepare(sweep, group);
      sweep.down([&](int64_t k) { return in_lanes(plane_of(equations_, band_, k, {}), group.first); }, readers[thread]);
      if (std::find(sweep.failed().begin(), sweep.failed().end(), 1) != sweep.failed().end()) {
        has_failed = true;
      } else {
        conclude(sweep, group);
      }
    });
    return !has_failed;
  }

  bool find_tips() {
    const int64_t lower = band_.lower, upper = band_.upper, size = static_cast<int64_t>(size_);
    const auto prepare = [&](Sweep& sweep, Span group) {
      for (int64_t j = 0; j < lower; j++) sweep.set_to_one(FIRST_SPIKE + j, j - lower);
      for (int64_t j = 0; j < upper; j++) sweep.set_to_one(FIRST_SPIKE + lower + j, rows_of(group.first) + j);
    };
    return sweep_all(Sweep::Kind::with_spikes, prepare, [&](Sweep& sweep, Span group) {
      sweep.up(nullptr);
      const int64_t row_step = sides_ * size, lane_step = (lower + upper) * row_step;
      for (int64_t side = 0; side < sides_; side++) {
        const Plane tips = {
            tips_.as<char>() + group.first * lane_step + side * size, row_step, lane_step, {0, lower + upper}, size_};
        copy(tips, sweep.side(side), {0, upper}, group.count);
        copy(tips.from_row(upper), sweep.side(side).from_row(rows_of(group.first) - lower), {0, lower}, group.count);
      }
    });
  }

  bool join() {
    std::vector<strided_rows> rows;
    for (const Strided& diagonal : band_.diagonals) rows.push_back({diagonal.start, diagonal.row_step});
    rows.push_back({equations_.b.start, equations_.b.row_step});
    const join_arguments arguments{.diagonals = rows.data(),
                                   .period = period_,
                                   .tips = tips_.as<char>(),
                                   .reduced = reduced_rows_.as<char>(),
                                   .floors = floors_.as<double>()};
    const int64_t weight = separator_ * band_.terms() * sides_;
    FieldKernel kernel(equations_.field, Family::banded_join, "join", variant_of(band_), partitions_ * weight);
    kernel.launch.frame.arguments = &arguments;
    const auto join_some = [&](int64_t first, int64_t last) {
      weft_task task{.first = first, .last = last};
      kernel.launch.run(task);
      return task.count;
    };
    return parallel_sum(partitions_ - 1, join_some, weight) == 0;
  }

  // The separators' unknowns, where row 0 is the first one under a partition.
  Plane unknowns_under(int64_t partition) const {
    Plane unknowns = plane_of(reduced_, reduced_.x, {});
    unknowns.lane_step = separator_ * unknowns.row_step;
    return unknowns.from_row(partition * separator_);
  }

  void finish() {
    const auto prepare = [&](Sweep& sweep, Span group) {
      const Plane own = sweep.side(OWN_SIDE), below = unknowns_under(group.first);
      copy(own, below, {-band_.lower, band_.lower}, group.count);
      copy(own.from_row(rows_of(group.first)), below, {0, band_.upper}, group.count);
    };
    sweep_all(Sweep::Kind::plain, prepare, [&](Sweep& sweep, Span group) {
      const Plane x = in_lanes(plane_of(equations_, equations_.x, {}), group.first);
      sweep.up(&x);
      if (group.first == partitions_ - 1) return;
      copy(x.from_row(rows_of(group.first)), unknowns_under(group.first), {0, separator_}, group.count);
    });
  }

  const Equations& equations_;
  const Band& band_;
  size_t size_;
  int64_t separator_, period_, partitions_, sides_;
  int threads_;
  Tiling tiling_;
  Equations reduced_;
  Buffer tips_, floors_, reduced_rows_;
};

}  // namespace

bool solve_in_partitions(const Equations& equations) { return Partitioned(equations).solve(); }

}  // namespace weft::solve

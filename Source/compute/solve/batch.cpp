// Many narrow systems, each with a matrix of its own.
#include "compute/solve/methods.hpp"

namespace weft::solve {

void solve_in_lanes(const Equations& equations, Sweep::Kind kind, Unsolved& unsolved) {
  const int64_t work =
      work_of(equations, equations.a) / equations.systems * std::count(unsolved.begin(), unsolved.end(), 1);
  if (work == 0) return;
  const int threads = threads_for(work);
  const int64_t kept = saturating_product(equations.size, Sweep::slots_of(equations.a, kind));
  const Tiling tiling = choose_tiling(equations, Axis::systems, equations.systems, kept, threads);
  const Groups groups(Axis::systems, {0, equations.systems}, 1, tiling.lanes);
  const FieldKernel kernel = Sweep::kernel_for(equations, kind);
  const auto multiplier = product_kernel(equations, Axis::systems);
  Workspaces<Sweep> sweeps(threads);
  Workspaces<RightSide> readers(threads);
  count_shared(work, threads, work / groups.count());

  parallel_shares(groups.count(), threads, [&](int64_t task, int thread) {
    Group group = groups[task];
    const std::span<uint8_t> wanted(unsolved.data() + group.system, group.lanes);
    if (std::find(wanted.begin(), wanted.end(), 1) == wanted.end()) return;
    Sweep& sweep = sweeps.of(thread, equations, kernel, kind, tiling, equations.size);
    RightSide& reader = readers.of(thread, equations, multiplier.get(), tiling);
    // Only its matrix can make a lane fail, so each side has the same outcome.
    for (; group.side < equations.sides; group.side++) {
      sweep.start(equations.size, group.lanes);
      std::transform(wanted.begin(), wanted.end(), sweep.failed().begin(), std::logical_not());
      reader.start(group);
      const auto band = [&](int64_t k) { return plane_of(equations, equations.a, k, group); };
      if (!sweep.down(band, reader)) return;
      const Plane x = plane_of(equations, equations.x, group);
      sweep.up(&x);
    }
    std::transform(wanted.begin(), wanted.end(), sweep.failed().begin(), wanted.begin(), std::logical_and());
  });
}

}  // namespace weft::solve

// How a banded system is solved. Vector instructions need lanes that do the same steps on different values, and there
// are three places to find them:
//
//   method       its lanes                  serves
//   factors      right sides                many sides for one matrix; any bandwidth
//   partitions   pieces of one system       long narrow systems, when they are too few to be lanes themselves
//   sweeps       systems                    the other narrow ones
//
// Partitions and the plain sweep do not pivot, and find out as they go whether that was safe. A system for which it was
// not has written nothing, and goes down to the pivoting sweep, and from there to its factors. No choice depends on the
// number of threads, or on the values in another system.
#include "base/trace.hpp"
#include "compute/solve/methods.hpp"

namespace weft::solve {
namespace {

// From each length on, so many vectors are quicker in partitions than as lanes of their own.
constexpr struct { int64_t length, vectors; } kPartitioned[] = {{1024, 1}, {8192, 3}, {32768, 15}};
constexpr int64_t kManySides = 8;

bool deserves_partitions(const Equations& equations) {
  const auto applies = [&](const auto& rule) {
    return equations.size >= rule.length && equations.vectors() <= rule.vectors;
  };
  return is_narrow(equations.a) && equations.a.terms() > 1 && std::ranges::any_of(kPartitioned, applies);
}

// One side of one system.
Equations part_of(const Equations& equations, int64_t system, int64_t side) {
  Equations part = equations;
  part.sides = part.systems = 1;
  const auto move = [&](Strided& values) {
    if (values.start) values.start += system * values.system_step + side * values.side_step;
  };
  std::for_each(part.a.diagonals.begin(), part.a.diagonals.end(), move);
  if (part.product) std::for_each(part.product->band.diagonals.begin(), part.product->band.diagonals.end(), move);
  move(part.b);
  move(part.x);
  return part;
}

// A partition reads b twice, and a product would need its neighbours' rows too. So that is made first.
bool solve_by_partitions(Equations part) {
  if (!part.product) return solve_in_partitions(part);
  const Copied sums(part, part.product->beta ? std::optional(part.x) : std::nullopt);
  Equations product = part;
  product.x = sums.values;
  multiply_banded(product);
  part.product.reset();
  part.b = sums.values;
  return solve_in_partitions(part);
}

bool any_left(const Unsolved& unsolved) { return std::find(unsolved.begin(), unsolved.end(), 1) != unsolved.end(); }

void try_partitions(const Equations& equations, Unsolved& unsolved) {
  trace_step("banded", "partitions", "the systems are long and few");
  for (int64_t system = 0; system < equations.systems; system++) {
    // Only its matrix decides, so the first side speaks for all.
    int64_t side = 0;
    while (side < equations.sides && solve_by_partitions(part_of(equations, system, side))) side++;
    unsolved[system] = side == 0;
  }
}

void try_sweeps(const Equations& equations, Unsolved& unsolved) {
  trace_step("banded", "sweep", "the band is narrow");
  solve_in_lanes(equations, Sweep::Kind::plain, unsolved);
  if (!any_left(unsolved) || equations.a.lower == 0 || equations.a.upper == 0) return;
  trace_step("banded", "pivoting", "a system is not safe without it");
  solve_in_lanes(equations, Sweep::Kind::pivoting, unsolved);
}

}  // namespace

std::vector<Singular> solve_banded(const Equations& equations) {
  if (equations.size == 0 || equations.vectors() == 0) return {};
  const bool has_one_matrix = equations.systems == 1 || equations.a.is_shared();
  if (has_one_matrix && equations.vectors() > 1 && !deserves_partitions(equations)) {
    trace_step("banded", "factors", "one matrix has several right sides");
    const int64_t row = solve_all_by_factors(equations);
    std::vector<Singular> singular;
    for (int64_t system = 0; row > 0 && system < equations.systems; system++) singular.push_back({system, row});
    return singular;
  }

  Unsolved unsolved(equations.systems, 1);
  if (deserves_partitions(equations)) try_partitions(equations, unsolved);
  const bool has_few_sides = equations.sides < std::min(kManySides, 2 * equations.systems);
  if (any_left(unsolved) && is_narrow(equations.a) && has_few_sides) try_sweeps(equations, unsolved);
  if (!any_left(unsolved)) return {};
  trace_step("banded", "factors", "the band is wide, the sides are many, or a pivot is doubtful");
  return solve_each_by_factors(equations, unsolved);
}

}  // namespace weft::solve

// Shortest paths by weight, with Bellman and Ford's method on the vertices that have just improved.
#pragma once

#include <cfloat>
#include <unordered_map>

#include "search.hpp"

namespace weft {
inline namespace v1 {
namespace graph {

struct NegativeCycle : Error {
  NegativeCycle()
      : Error(GrB_INVALID_VALUE, "the source reaches a cycle of negative length, so there are no shortest paths") {}
};

// The sum of all the integer weights' magnitudes must be less than this, so that no length can overflow.
constexpr double kMostIntegerWeight = 4e18;

namespace parts {

// Whether the best last edges into the vertices close a cycle of negative length. One soon does if there is any,
// while counting rounds would take as many of them as there are vertices.
template <class Length>
bool closes_negative_cycle(const Matrix<Length>& A, const Vector<Length>& distance) {
  struct Vertex {
    Length distance, offer, weight;
    const Vertex* parent;
    mutable const Vertex* walk;
  };
  std::unordered_map<Index, Vertex> vertices;
  for (const auto& [v, length] : distance) vertices[v] = {length, length, 0, nullptr, nullptr};
  for (const auto& [u, v, weight] : A) {
    const auto from = vertices.find(u), to = vertices.find(v);
    if (from == vertices.end() || to == vertices.end() || (u == v && weight >= 0)) continue;
    const Length offer = from->second.distance + weight;
    if (offer <= to->second.offer) to->second = {to->second.distance, offer, weight, &from->second, nullptr};
  }
  for (const auto& numbered : vertices) {
    const Vertex *first = &numbered.second, *at = first;
    for (; at && !at->walk; at = at->parent) at->walk = first;
    if (!at || at->walk != first) continue;
    Length length = at->weight;
    for (const Vertex* next = at->parent; next != at; next = next->parent) length += next->weight;
    if (length < 0) return true;
  }
  return false;
}

}  // namespace parts

// A graph whose weights have been checked, for any number of searches. Weights may be negative, but a cycle of
// negative length within reach is an error.
template <class T, class Space = detail::OneProcess>
class ShortestPaths {
  static_assert(std::is_arithmetic_v<T>, "lengths must be real numbers");

 public:
  using Length = std::conditional_t<std::is_integral_v<T>, int64_t, double>;
  using Lengths = detail::VectorIn<Space, Length>;

  explicit ShortestPaths(const detail::MatrixIn<Space, T>& graph)
      : total_(checked_total(graph)), edges_(graph), has_negative_(edges_.reduce(op::min) < 0) {}

  bool has_negative_weight() const { return has_negative_; }

  // The length of a shortest path from any source to each vertex that is reached.
  Lengths distances(const Search& search, const Progress& progress = {}) const {
    Lengths frontier = parts::start_of(edges_, search, Length{0}), distance = frontier;
    for (Index round = 1; !frontier.empty(); round++) {
      Lengths offers = weft::product(frontier, edges_, min_plus);
      // Without negative weights, a path that is too long cannot recover.
      if (!has_negative_) drop_beyond(offers, search, distance);
      frontier(!weft::ewise_mult(offers, distance, op::ge), replace) = offers;
      distance(weft::accumulate(op::min)) = frontier;
      if (has_negative_ && !frontier.empty() && shows_cycle(round, frontier, distance)) throw NegativeCycle();
      if (progress) progress(round, static_cast<double>(frontier.entries()));
    }
    drop_beyond(distance, search, distance);
    return distance;
  }

  // As graph::parents, given that search's distances. Of equally short paths, it takes one with the fewest edges.
  Vector<int64_t> parents(const Search& search, const Lengths& distance, const Progress& progress = {}) const {
    const auto at = Matrix<Length>::diagonal(distance);
    const Matrix<Length> offers = weft::product(at, edges_, min_plus);
    const Matrix<Length> detours = weft::ewise_mult(offers, weft::product(offers, at, min_second), op::minus);
    // Rounding on the way round a cycle of length 0 can leave a distance just under every offer.
    constexpr double kMostRounding = 1e-9;
    for (double slack = 0;; slack = std::max(16 * slack, DBL_EPSILON * total_)) {
      Search within{{}, HUGE_VAL, search.target};
      for (const Index source : search.sources) {
        if (static_cast<double>(distance.get(source).value_or(-1)) >= -slack) within.sources.push_back(source);
      }
      Vector<int64_t> found = graph::parents(Matrix<Length>(detours.select(op::le, slack)), within, progress);
      const bool is_whole = search.target ? found.get(*search.target) || !distance.get(*search.target)
                                          : found.entries() == distance.entries();
      if (is_whole || !has_negative_ || std::is_integral_v<Length> || slack > kMostRounding * total_) return found;
    }
  }

 private:
  static double checked_total(const detail::MatrixIn<Space, T>& graph) {
    parts::count_vertices(graph);
    const double total = graph.apply(op::abs.on<double>()).reduce(op::plus);
    if (std::is_integral_v<T> && total >= kMostIntegerWeight) {
      throw Error(GrB_INVALID_VALUE, "the weights are so large that a length could overflow; make them doubles");
    }
    if (!std::isfinite(total)) throw Error(GrB_INVALID_VALUE, "the weights, and their sum, must be finite numbers");
    return total;
  }

  // With negative weights, the way to a vertex may lead through further ones, so a target drops none.
  void drop_beyond(Lengths& lengths, const Search& search, const Lengths& distance) const {
    if (search.cutoff < HUGE_VAL) lengths = lengths.select(op::le, std::max(search.cutoff, 0.0));
    if (!search.target || has_negative_) return;
    if (const auto best = distance.get(*search.target)) lengths = lengths.select(op::le, *best);
  }

  // No path without a cycle has as many edges as there are vertices, or is shorter than all the weights together.
  bool shows_cycle(Index round, const Lengths& frontier, const Lengths& distance) const {
    using parts::closes_negative_cycle;
    const bool due = round >= 8 && (round & (round - 1)) == 0;
    return round >= distance.entries() || static_cast<double>(frontier.reduce(op::min)) < -1.1 * total_ ||
           (due && closes_negative_cycle(edges_, distance));
  }

  double total_;  // of the weights' magnitudes
  detail::MatrixIn<Space, Length> edges_;
  bool has_negative_;
};

template <class T>
ShortestPaths(const Matrix<T>&) -> ShortestPaths<T>;

// The distances from one source: int64_t for integer weights, else double.
template <class T>
auto sssp(const Matrix<T>& graph, Index source, const Progress& progress = {}) {
  parts::require_vertex(source, parts::count_vertices(graph));
  return ShortestPaths<T>(graph).distances({{source}}, progress);
}

}  // namespace graph
}  // namespace v1
}  // namespace weft

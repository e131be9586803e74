// Part of weft.hpp: graph algorithms. A graph is a square matrix, in which an entry A(i, j), even a zero, is an edge
// from vertex i to vertex j.
#pragma once

#include <cmath>
#include <unordered_map>

#include "matrix.hpp"

namespace weft {
inline namespace v1 {
namespace graph {

// Called after each round, from 1, with a measure of what is left: the vertices that changed, or PageRank's change.
// It may throw, to stop the algorithm.
using Progress = std::function<void(Index round, double left)>;

struct PageRankOptions {
  double damping = 0.85;
  double tolerance = 1e-10;  // of the sum of the changes in one round
  Index max_rounds = 1000;
  bool weighted = false;  // whether an edge is followed in proportion to its value, which must not be negative
};

namespace parts {

template <class T>
Index count_vertices(const Matrix<T>& A) {
  if (A.rows() == A.columns()) return A.rows();
  throw Error(GrB_DIMENSION_MISMATCH, "a graph is a square matrix, not one that is " + std::to_string(A.rows()) +
                                          " by " + std::to_string(A.columns()));
}

template <class Value, class T>
Vector<Value> start_at(const Matrix<T>& A, Index source, Value value) {
  const Index n = count_vertices(A);
  if (source < n) return {n, {{source, value}}};
  throw Error(GrB_INVALID_INDEX, "there is no vertex " + std::to_string(source) + ": the graph has " +
                                     std::to_string(n) + ", numbered from 0");
}

template <class Value, class T>
Matrix<Value> ones(const Matrix<T>& A) {
  Matrix<Value> pattern(count_vertices(A), A.columns());
  pattern(weft::structure(A)) = Value{1};
  return pattern;
}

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

// The number of edges on a shortest path from `source` to each vertex that it reaches.
template <class T>
Vector<int64_t> bfs(const Matrix<T>& A, Index source, const Progress& progress = {}) {
  Vector<bool> frontier = parts::start_at(A, source, true);
  Vector<int64_t> level(A.rows());
  for (int64_t depth = 0; !frontier.empty(); depth++) {
    level(weft::structure(frontier)) = depth;
    frontier(!weft::structure(level), replace) = weft::product(frontier, A, any_pair.on<bool>());
    if (progress) progress(static_cast<Index>(depth) + 1, static_cast<double>(frontier.entries()));
  }
  return level;
}

// The sum of all the integer weights' magnitudes must be less than this, so that no length can overflow.
constexpr double kMostIntegerWeight = 4e18;

// The length of a shortest path from `source` to each vertex that it reaches: int64_t for integer weights, else double.
// Weights may be negative, but a cycle of negative length within reach is an error. By Bellman and Ford's method, on
// the vertices that have just improved.
template <class T>
auto sssp(const Matrix<T>& graph, Index source, const Progress& progress = {}) {
  static_assert(std::is_arithmetic_v<T>, "lengths must be real numbers");
  using Length = std::conditional_t<std::is_integral_v<T>, int64_t, double>;
  Vector<Length> frontier = parts::start_at(graph, source, Length{0}), distance = frontier;
  const double total = graph.apply(op::abs.on<double>()).reduce(op::plus);
  if (std::is_integral_v<T> && total >= kMostIntegerWeight) {
    throw Error(GrB_INVALID_VALUE, "the weights are so large that a length could overflow; make them doubles");
  }
  if (!std::isfinite(total)) throw Error(GrB_INVALID_VALUE, "the weights, and their sum, must be finite numbers");
  const Matrix<Length> A = graph;
  const bool has_negative = A.reduce(op::min) < 0;
  for (Index round = 1; !frontier.empty(); round++) {
    const Vector<Length> offers = weft::product(frontier, A, min_plus);
    frontier(!weft::ewise_mult(offers, distance, op::ge), replace) = offers;
    distance(weft::accumulate(op::min)) = frontier;
    // No path without a cycle has as many edges as there are vertices, or is shorter than all the weights together.
    const bool due = round >= 8 && (round & (round - 1)) == 0;
    if (has_negative && !frontier.empty() &&
        (round >= distance.entries() || static_cast<double>(frontier.reduce(op::min)) < -1.1 * total ||
         (due && parts::closes_negative_cycle(A, distance)))) {
      throw Error(GrB_INVALID_VALUE, "the source reaches a cycle of negative length, so there are no shortest paths");
    }
    if (progress) progress(round, static_cast<double>(frontier.entries()));
  }
  return distance;
}

// The rank of every vertex; they sum to 1. A vertex with no way out passes its rank to all alike.
template <class T>
Vector<double> pagerank(const Matrix<T>& A, const PageRankOptions& options = {}, const Progress& progress = {}) {
  const Index n = parts::count_vertices(A);
  const double damping = options.damping;
  if (!(damping >= 0 && damping <= 1)) throw Error(GrB_INVALID_VALUE, "the damping factor must be from 0 to 1");
  if (!(options.tolerance > 0)) throw Error(GrB_INVALID_VALUE, "the tolerance must be above 0");
  if (n == 0) return {};
  Matrix<double> links = options.weighted ? Matrix<double>(A) : parts::ones<double>(A);
  if (links.reduce(op::min) < 0 || !std::isfinite(links.reduce(op::plus))) {
    throw Error(GrB_INVALID_VALUE, "PageRank needs weights that are finite and not negative");
  }
  // A vertex with no weight to share out divides by infinity, which keeps every vector full.
  Vector<double> outflow = Vector<double>::full(n, INFINITY),
                 rank = Vector<double>::full(n, 1 / static_cast<double>(n));
  outflow(weft::accumulate(op::second)) = links.reduce_rows(op::plus).select(op::gt, 0.0);
  const Vector<double> stuck = outflow.select(op::eq, HUGE_VAL).apply(op::one);
  outflow = outflow / damping;
  links = links.t();
  for (Index round = 1; round <= options.max_rounds; round++) {
    const double shared = 1 - damping + damping * weft::ewise_mult(stuck, rank).reduce(op::plus);
    Vector<double> next = Vector<double>::full(n, shared / static_cast<double>(n));
    const Vector<double> share = weft::ewise_mult(rank, outflow, op::div);
    next += options.weighted ? links * share : weft::product(links, share, plus_second);
    const double change = weft::ewise_mult(next, rank, op::minus).apply(op::abs).reduce(op::plus);
    rank = std::move(next);
    if (progress) progress(round, change);
    if (change < options.tolerance) return rank;
  }
  throw Error(GrB_INVALID_VALUE, "PageRank has not settled after " + std::to_string(options.max_rounds) +
                                     " rounds; allow more, or a larger tolerance");
}

// The number of triangles, with edges taken both ways and self-loops left out.
template <class T>
uint64_t triangles(const Matrix<T>& A) {
  const Matrix<bool> edges = parts::ones<bool>(A);
  const Matrix<bool> L = edges.select(op::tril, -1) + edges.select(op::triu, 1).t();
  Matrix<int64_t> closed(L.rows(), L.columns());
  closed(weft::structure(L)) = weft::product(L, L.t(), plus_pair);
  return static_cast<uint64_t>(closed.reduce(op::plus));
}

// For every vertex, the least vertex of its component, with edges taken both ways. This is FastSV (Zhang, Azad and Hu,
// 2020): hook each tree onto the least grandparent that it can see, and shortcut.
template <class T>
Vector<Index> components(const Matrix<T>& A, const Progress& progress = {}) {
  Matrix<bool> edges = parts::ones<bool>(A);
  edges += edges.t();
  const Index n = A.rows();
  Vector<Index> parent = Vector<Index>::full(n, 0).apply(op::row_index), grandparent = parent, least = parent;
  const auto lower = weft::accumulate(op::min);
  for (Index round = 1, changed = n; changed > 0; round++) {
    least(lower) = weft::product(edges, grandparent, min_second);
    parent(lower) = Vector<Index>(n, parent.values(), least.values(), op::min);
    parent = weft::ewise_mult(parent, weft::ewise_mult(least, grandparent, op::min), op::min);
    Vector<Index> next = parent.extract(parent.values());
    changed = static_cast<Index>(weft::ewise_mult(next, grandparent, op::ne).reduce(op::plus));
    grandparent = std::move(next);
    if (progress) progress(round, static_cast<double>(changed));
  }
  return grandparent;
}

}  // namespace graph
}  // namespace v1
}  // namespace weft

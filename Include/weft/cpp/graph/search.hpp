// Breadth-first search.
#pragma once

#include "common.hpp"

namespace weft {
inline namespace v1 {
namespace graph {

// Where a search starts, and how far it need go.
struct Search {
  std::vector<Index> sources;
  double cutoff = HUGE_VAL;          // a vertex that is further than this, and than 0, is left out
  std::optional<Index> target = {};  // so may be any that is further than this vertex
};

namespace parts {

template <class Value, class T>
Vector<Value> at_vertices(const Matrix<T>& A, const std::vector<Index>& vertices, Value value) {
  return {A.rows(), vertices, std::vector<Value>(vertices.size(), value), op::first};
}

template <class Value, class Graph>
auto start_of(const Graph& A, const Search& search, Value value) {
  const Index n = parts::count_vertices(A);
  for (const Index source : search.sources) require_vertex(source, n);
  if (search.target) require_vertex(*search.target, n);
  if (std::isnan(search.cutoff)) throw Error(GrB_INVALID_VALUE, "the cutoff is not a number");
  return at_vertices(A, search.sources, value);
}

template <class Frontier>
bool ends_at(const Search& search, Index depth, const Frontier& frontier) {
  return static_cast<double>(depth + 1) > search.cutoff || (search.target && frontier.get(*search.target));
}

template <class Space, class Graph>
VectorIn<Space, int64_t> levels_in(const Graph& A, const Search& search, const Progress& progress) {
  VectorIn<Space, bool> frontier = parts::start_of(A, search, true);
  VectorIn<Space, int64_t> level = parts::nothing_like<int64_t, 1>(A);
  for (Index depth = 0, left = frontier.entries(); left > 0; depth++) {
    level(weft::structure(frontier)) = static_cast<int64_t>(depth);
    if (parts::ends_at(search, depth, frontier)) break;
    frontier(!weft::structure(level), replace) = weft::product(frontier, A, any_pair.on<bool>());
    left = frontier.entries();
    if (progress) progress(depth + 1, static_cast<double>(left));
  }
  return level;
}

}  // namespace parts

// The number of edges on a shortest path from any source to each vertex that is reached.
template <class T>
Vector<int64_t> levels(const Matrix<T>& A, const Search& search, const Progress& progress = {}) {
  return parts::levels_in<detail::OneProcess>(A, search, progress);
}

template <class T>
Vector<int64_t> bfs(const Matrix<T>& A, Index source, const Progress& progress = {}) {
  return graph::levels(A, {{source}}, progress);
}

// The vertex before each on such a path: the least, if there are several. A source is its own parent.
template <class T>
Vector<int64_t> parents(const Matrix<T>& A, const Search& search, const Progress& progress = {}) {
  Vector<int64_t> frontier = parts::start_of(A, search, int64_t{0}).apply(op::row_index), parent = frontier;
  for (Index depth = 0; !frontier.empty() && !parts::ends_at(search, depth, frontier); depth++) {
    frontier(!weft::structure(parent), replace) =
        weft::product(frontier.apply(op::row_index), A, min_first.on<int64_t>());
    parent(weft::structure(frontier)) = frontier;
    if (progress) progress(depth + 1, static_cast<double>(frontier.entries()));
  }
  return parent;
}

// The vertices from a source to `target`, or none if it was not reached.
template <class Number>
std::vector<Index> path_to(const Vector<Number>& parents, Index target) {
  std::vector<Index> path;
  if (!parents.get(target)) return path;
  for (Index v = target; path.empty() || v != path.back(); v = static_cast<Index>(parents.at(v))) {
    if (path.size() == parents.entries()) throw Error(GrB_INVALID_VALUE, "the parents form a cycle");
    path.push_back(v);
  }
  return {path.rbegin(), path.rend()};
}

}  // namespace graph
}  // namespace v1
}  // namespace weft

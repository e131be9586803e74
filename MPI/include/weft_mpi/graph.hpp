// Part of weft_mpi.hpp: weft::graph's algorithms on a distributed graph. Each is collective, and gives what its
// namesake does. A Progress is called on every rank.
#pragma once

#include "graph_steps.hpp"

namespace weft {
inline namespace v1 {
namespace mpi {

// graph::PageRankOptions, with distributed weights. A base class would rule out designated initialisers.
struct PageRankOptions {
  double damping = graph::PageRankOptions{}.damping;
  double tolerance = graph::PageRankOptions{}.tolerance;
  Index max_rounds = graph::PageRankOptions{}.max_rounds;
  bool weighted = graph::PageRankOptions{}.weighted;
  const Vector<double>* personalization = nullptr;
  const Vector<double>* dangling = nullptr;
  const Vector<double>* start = nullptr;
};

}  // namespace mpi

namespace graph {

template <class T>
mpi::Vector<int64_t> levels(const mpi::Matrix<T>& A, const Search& search, const Progress& progress = {}) {
  return parts::levels_in<mpi::Space>(A, search, progress);
}

template <class T>
mpi::Vector<int64_t> bfs(const mpi::Matrix<T>& A, Index source, const Progress& progress = {}) {
  return graph::levels(A, {{source}}, progress);
}

template <class T>
auto sssp(const mpi::Matrix<T>& A, Index source, const Progress& progress = {}) {
  parts::require_vertex(source, parts::count_vertices(A));
  return ShortestPaths<T, mpi::Space>(A).distances({{source}}, progress);
}

template <class T>
mpi::Vector<double> pagerank(const mpi::Matrix<T>& A, const mpi::PageRankOptions& options = {},
                             const Progress& progress = {}) {
  return parts::ranks_in<mpi::Space>(A, options, progress);
}

template <class T>
mpi::Vector<Index> components(const mpi::Matrix<T>& A, const Progress& progress = {}) {
  return parts::components_of(A, progress);
}

template <class T>
uint64_t triangles(const mpi::Matrix<T>& A) {
  const mpi::Matrix<bool> L = parts::lower_half(A);
  return static_cast<uint64_t>(parts::closing(L, L, L.t()).reduce(op::plus));
}

// A vertex that is in none has no entry.
template <class T>
mpi::Vector<int64_t> triangles_by_vertex(const mpi::Matrix<T>& A) {
  const mpi::Matrix<bool> L = parts::lower_half(A);
  const mpi::Matrix<int64_t> upper = parts::closing(L, L, L.t());
  return upper.reduce_rows(op::plus) + upper.reduce_columns(op::plus) +
         parts::closing(L, L, L).reduce_columns(op::plus);
}

// For every vertex, the least vertex of its strong component. This is Orzan's colouring (2004): each vertex takes the
// least label that reaches it as its colour, and those that reach their colour's owner back are its component. Labels
// are scrambled, and edges between colours are dropped, so that a chain of components falls apart as in a quicksort.
template <class T>
mpi::Vector<Index> least_of_strong_components(const mpi::Matrix<T>& A, const Progress& progress = {}) {
  constexpr Index kScramble = 0x9e3779b97f4a7c15, kUnscramble = 0xf1de83e19937733d;
  static_assert(kScramble * kUnscramble == 1);
  constexpr Index kTrimsWhileOneIn = 16;  // a path loses only its two ends each time

  mpi::Matrix<bool> edges = parts::ones<bool>(A).select(op::offdiag);
  const mpi::Vector<Index> vertices = parts::at_every_vertex(A, Index{0}).apply(op::row_index);
  mpi::Vector<Index> open = vertices.apply(op::times, kScramble), component = open;
  for (Index round = 1, left = A.rows(); left > 0; round++) {
    // A vertex that lacks an open predecessor or successor is a component alone.
    for (Index trimmed = left; trimmed > left / kTrimsWhileOneIn; left -= trimmed) {
      open(weft::structure(weft::product(open, edges, any_pair.on<bool>())), replace) = open;
      open(weft::structure(weft::product(edges, open, any_pair.on<bool>())), replace) = open;
      trimmed = left - open.entries();
    }
    mpi::Vector<Index> colour = open, frontier = open;
    while (!frontier.empty()) {
      const mpi::Vector<Index> offers = weft::product(frontier, edges, min_first);
      frontier(weft::ewise_mult(offers, colour, op::lt), replace) = offers;
      colour(weft::structure(frontier)) = frontier;
    }
    const mpi::Matrix<Index> colours = mpi::diagonal_of(colour);
    edges =
        weft::ewise_mult(weft::product(colours, edges, min_first), weft::product(edges, colours, min_second), op::eq)
            .select(op::eq, true);
    for (frontier(weft::ewise_mult(colour, open, op::eq), replace) = colour; !frontier.empty();) {
      component(weft::structure(frontier)) = frontier;
      open(!weft::structure(frontier), replace) = open;
      frontier(weft::structure(open), replace) = weft::product(edges, frontier, min_second);
    }
    left = open.entries();
    if (progress) progress(round, static_cast<double>(left));
  }
  const mpi::Vector<Index> owner = component.apply(op::times, kUnscramble);
  return mpi::least_by_parent(owner, vertices).extract(owner);
}

}  // namespace graph
}  // namespace v1
}  // namespace weft

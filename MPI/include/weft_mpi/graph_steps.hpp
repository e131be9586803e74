// Part of weft_mpi.hpp: the steps of weft::graph's algorithms that differ on a distributed graph. The algorithms find
// them by their arguments' namespace.
#pragma once

#include "matrix.hpp"

namespace weft {
inline namespace v1 {
namespace mpi {

template <class Value, class T>
Vector<Value> at_vertices(const Matrix<T>& A, const std::vector<Index>& vertices, Value value) {
  const std::vector<Index> own = A.grid().rank() == 0 ? vertices : std::vector<Index>();
  return {A.grid(), A.rows(), own, std::vector<Value>(own.size(), value), op::first};
}

// The values of each group, combined. The two vectors have entries in the same places. Each rank first combines its
// own, or the owner of a large group would be sent nearly all of them.
template <class T, class Op>
Vector<T> combined_by_group(const Vector<Index>& group, const Vector<T>& values, const Op& combine) {
  const weft::Vector<T> own(group.size(), group.local_entries().values, values.local_entries().values, combine);
  return {group.grid(), group.size(), own.indices(), own.values(), combine};
}

inline Vector<Index> least_by_parent(const Vector<Index>& parent, const Vector<Index>& values) {
  return mpi::combined_by_group(parent, values, op::min);
}

inline Vector<Index> grandparents(const Vector<Index>& parent) { return parent.extract(parent); }

template <class T>
Matrix<T> diagonal_of(const Vector<T>& values) {
  const Entries<T> own = values.local_entries();
  return {values.grid(), values.size(), values.size(), own.rows, own.rows, own.values};
}

// Whether the best last edges into the vertices close a cycle of negative length. Each vertex finds ever more distant
// ancestors by doubling, until only those in or behind a cycle still have one.
template <class Length>
bool closes_negative_cycle(const Matrix<Length>& A, const Vector<Length>& distance) {
  const Matrix<Length> loops = A.select(op::diag), edges = A.select(op::offdiag) + loops.select(op::lt, Length{0});
  const Matrix<Length> offers = weft::product(mpi::diagonal_of(distance), edges, min_plus);
  Vector<Length> best = offers.reduce_columns(op::min);
  best(weft::ewise_mult(best, distance, op::le), replace) = best;
  const Matrix<bool> is_best =
      weft::ewise_mult(offers, weft::product(offers, mpi::diagonal_of(best), min_second), op::eq);
  const Matrix<Index> tails = is_best.select(op::eq, true).apply(op::row_index);
  const Vector<Index> parent = tails.reduce_columns(op::min);

  Vector<Index> ancestor = parent, least = parent;  // of those on the way there
  for (Index steps = 1, vertices = parent.entries(); steps < vertices && !ancestor.empty(); steps *= 2) {
    least(weft::accumulate(op::min)) = least.extract(ancestor);
    ancestor = ancestor.extract(ancestor);
  }
  // Those ancestors are all the vertices of the cycles, and one that has no parent was merely the end of a path.
  const Vector<Index> reached = mpi::combined_by_group(ancestor, ancestor, op::first);
  Vector<Index> cycle(A.grid(), A.rows());
  cycle(weft::structure(reached)) = least;
  const Matrix<bool> is_last =
      weft::ewise_mult(tails, weft::product(tails, mpi::diagonal_of(parent), min_second), op::eq);
  Matrix<Length> last_edges(A.grid(), A.rows(), A.rows());
  last_edges(is_last) = edges;
  Vector<Length> weight(A.grid(), A.rows());
  weight(weft::structure(cycle)) = last_edges.reduce_columns(op::min);
  return mpi::combined_by_group(cycle, weight, op::plus).reduce(op::min) < 0;
}

}  // namespace mpi
}  // namespace v1
}  // namespace weft

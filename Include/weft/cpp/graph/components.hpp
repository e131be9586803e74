// Weak and strong components.
#pragma once

#include <limits>

#include "common.hpp"

namespace weft {
inline namespace v1 {
namespace graph {

namespace parts {

// For each parent, the least of its children's values. Both vectors are full.
inline Vector<Index> least_by_parent(const Vector<Index>& parent, const Vector<Index>& values) {
  return {parent.size(), parent.values(), values.values(), op::min};
}

inline Vector<Index> grandparents(const Vector<Index>& parent) { return parent.extract(parent.values()); }

// This is FastSV (Zhang, Azad and Hu, 2020): hook each tree onto the least grandparent that it can see, and shortcut.
template <class T, class Space>
VectorIn<Space, Index> components_of(const ExpressionIn<T, 2, Space>& A, const Progress& progress) {
  MatrixIn<Space, bool> edges = parts::ones<bool>(A);
  edges += edges.t();
  VectorIn<Space, Index> parent = parts::at_every_vertex(A, Index{0}).apply(op::row_index), grandparent = parent,
                         least = parent;
  const auto lower = weft::accumulate(op::min);
  for (Index round = 1, changed = A.rows(); changed > 0; round++) {
    least(lower) = weft::product(edges, grandparent, min_second);
    parent(lower) = least_by_parent(parent, least);
    parent = weft::ewise_mult(parent, weft::ewise_mult(least, grandparent, op::min), op::min);
    VectorIn<Space, Index> next = grandparents(parent);
    changed = static_cast<Index>(weft::ewise_mult(next, grandparent, op::ne).reduce(op::plus));
    grandparent = std::move(next);
    if (progress) progress(round, static_cast<double>(changed));
  }
  return grandparent;
}

}  // namespace parts

// For every vertex, the least vertex of its component, with edges taken both ways.
template <class T>
Vector<Index> components(const Matrix<T>& A, const Progress& progress = {}) {
  return parts::components_of(A, progress);
}

// For every vertex, the number of its strong component, from 0. An edge between two leads to the lower number. This is
// Tarjan's method (1972), in linear time on any graph.
template <class T>
Vector<Index> strong_components(const Matrix<T>& A, const Progress& progress = {}) {
  return parts::with_rows(parts::ones<bool>(A), [&](const auto& rows) {
    using I = std::decay_t<decltype(*rows.offsets)>;
    struct Visit {
      I vertex, next_edge, place;  // in `open`, from 1
    };
    constexpr I kUnseen = 0, kClosed = std::numeric_limits<I>::max();
    std::vector<I> lowest(rows.rows, kUnseen), open;  // the lowest place in `open` that a vertex is known to reach
    std::vector<Visit> path;
    std::vector<Index> component(rows.rows);
    Index count = 0, left = rows.rows;
    parts::Rounds rounds(progress);
    const auto enter = [&](I v) {
      open.push_back(v);
      lowest[v] = static_cast<I>(open.size());
      path.push_back({v, rows.offsets[v], lowest[v]});
      rounds.step(rows.offsets[v + 1] - rows.offsets[v], --left);
    };
    for (I root = 0; root < static_cast<I>(rows.rows); root++) {
      if (lowest[root] == kUnseen) enter(root);
      while (!path.empty()) {
        auto& [v, p, place] = path.back();
        for (; p < rows.offsets[v + 1] && lowest[rows.indices[p]] != kUnseen; p++) {
          lowest[v] = std::min(lowest[v], lowest[rows.indices[p]]);
        }
        if (p < rows.offsets[v + 1]) {
          enter(rows.indices[p]);  // the edge is read again on the way back
          continue;
        }
        if (lowest[v] == place) {
          for (; static_cast<I>(open.size()) >= place; open.pop_back()) {
            lowest[open.back()] = kClosed;
            component[open.back()] = count;
          }
          count++;
        }
        path.pop_back();
      }
    }
    return Vector<Index>::full(component);
  });
}

}  // namespace graph
}  // namespace v1
}  // namespace weft

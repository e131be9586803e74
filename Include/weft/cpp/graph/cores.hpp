// Core numbers, by Batagelj and Zaversnik's method (2003): keep the vertices sorted by the degree that they have left,
// and peel them off in that order.
#pragma once

#include <numeric>

#include "common.hpp"

namespace weft {
inline namespace v1 {
namespace graph {

// For every vertex, the largest k such that it is in a subgraph whose degrees are all k or more. Self-loops are left
// out. Edges are taken both ways, and if `directed` two opposite ones count as two.
template <class T>
Vector<Index> core_numbers(const Matrix<T>& A, bool directed = false, const Progress& progress = {}) {
  return parts::with_rows(parts::neighbours<uint8_t>(A, directed), [&](const auto& rows) {
    using I = std::decay_t<decltype(*rows.offsets)>;
    const auto n = static_cast<I>(rows.rows);
    std::vector<I> degree(n), order(n), place(n);
    I most = 0;
    for (I v = 0; v < n; v++) {
      degree[v] = std::accumulate(rows.values + rows.offsets[v], rows.values + rows.offsets[v + 1], I{0});
      most = std::max(most, degree[v]);
    }
    std::vector<I> first(most + 1);  // the place of the first vertex of each degree
    for (const I d : degree) first[d]++;
    std::partial_sum(first.begin(), first.end(), first.begin());
    for (I v = n; v-- > 0;) order[place[v] = --first[degree[v]]] = v;

    parts::Rounds rounds(progress);
    for (I at = 0; at < n; at++) {
      const I v = order[at], core = degree[v];
      for (I p = rows.offsets[v]; p < rows.offsets[v + 1]; p++) {
        const I u = rows.indices[p];
        for (int edges = rows.values[p]; edges > 0 && degree[u] > core; edges--) {
          const I front = first[degree[u]--]++, displaced = order[front];
          std::swap(order[front], order[place[u]]);
          std::swap(place[displaced], place[u]);
        }
      }
      rounds.step(rows.offsets[v + 1] - rows.offsets[v], n - at - 1);
    }
    return Vector<Index>::full(std::vector<Index>(degree.begin(), degree.end()));
  });
}

}  // namespace graph
}  // namespace v1
}  // namespace weft

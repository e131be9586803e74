// Label propagation, in the semi-synchronous form of Cordasco and Gargano (2010), which always ends and needs no random
// numbers. The graph is coloured, and the vertices of one colour after another take their neighbours' commonest label.
#pragma once

#include <numeric>

#include "common.hpp"

namespace weft {
inline namespace v1 {
namespace graph {

namespace parts {

// The vertices by their colour in a greedy colouring that takes the highest degrees first. A self-loop counts twice.
template <class I>
std::vector<I> by_colour(const Csr<bool, I>& rows, Rounds& rounds) {
  const auto n = static_cast<I>(rows.rows);
  std::vector<I> order(n), degree(n), colour(n, n), taken_near(n + 1, n);
  for (I v = 0; v < n; v++) {
    const I *first = rows.indices + rows.offsets[v], *last = rows.indices + rows.offsets[v + 1];
    degree[v] = static_cast<I>(last - first) + std::binary_search(first, last, v);
  }
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](I u, I v) { return degree[u] > degree[v]; });
  for (const I v : order) {
    for (I p = rows.offsets[v]; p < rows.offsets[v + 1]; p++) taken_near[colour[rows.indices[p]]] = v;
    for (colour[v] = 0; taken_near[colour[v]] == v;) colour[v]++;
    rounds.step(degree[v], n);
  }
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](I u, I v) { return colour[u] < colour[v]; });
  return order;
}

// Of labels that are equally common, it is the vertex's own, or else the highest. `votes` is all 0, and is left so.
template <class I>
I commonest_label(const Csr<bool, I>& rows, I v, const std::vector<I>& label, std::vector<I>& votes) {
  std::pair<I, I> best = {0, label[v]};
  for (I p = rows.offsets[v]; p < rows.offsets[v + 1]; p++) {
    const I offered = label[rows.indices[p]];
    best = std::max(best, {++votes[offered], offered});
  }
  const bool stays = votes[label[v]] == best.first;
  for (I p = rows.offsets[v]; p < rows.offsets[v + 1]; p++) votes[label[rows.indices[p]]] = 0;
  return stays ? label[v] : best.second;
}

}  // namespace parts

// For every vertex, the least vertex of its community, with edges taken both ways.
template <class T>
Vector<Index> communities(const Matrix<T>& A, const Progress& progress = {}) {
  Matrix<bool> edges = parts::ones<bool>(A);
  edges += edges.t();
  return parts::with_rows(edges, [&](const auto& rows) {
    using I = std::decay_t<decltype(*rows.offsets)>;
    parts::Rounds rounds(progress);
    const std::vector<I> order = parts::by_colour(rows, rounds);
    std::vector<I> label(rows.rows), votes(rows.rows);
    std::iota(label.begin(), label.end(), 0);
    std::vector<uint8_t> has_news(rows.rows, 1);
    for (Index changed = rows.rows, before = 0; changed > 0;) {
      before = std::exchange(changed, 0);
      for (const I v : order) {
        const bool looks = std::exchange(has_news[v], 0);
        rounds.step(looks ? rows.offsets[v + 1] - rows.offsets[v] : 0, before);
        if (!looks) continue;
        const I chosen = parts::commonest_label(rows, v, label, votes);
        if (std::exchange(label[v], chosen) == chosen) continue;
        changed++;
        for (I p = rows.offsets[v]; p < rows.offsets[v + 1]; p++) has_news[rows.indices[p]] = 1;
      }
    }
    return graph::least_members(label);
  });
}

}  // namespace graph
}  // namespace v1
}  // namespace weft

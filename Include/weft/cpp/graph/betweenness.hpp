// Betweenness, by Brandes's method (2001): count the shortest paths from a source, and then pass credit back along
// them. Threads take different sources.
#pragma once

#include <atomic>
#include <future>
#include <queue>

#include "common.hpp"

namespace weft {
inline namespace v1 {
namespace graph {

struct BetweennessOptions {
  bool weighted = false;                           // whether an edge's value is its length, which must be above 0
  bool endpoints = false;                          // whether a path counts for its two ends as well
  std::optional<std::vector<Index>> sources = {};  // if not all vertices, as for an estimate
};

namespace parts {

struct TooManyPaths : Error {
  TooManyPaths() : Error(GrB_INVALID_VALUE, "two vertices have too many shortest paths between them to count") {}
};

// One thread's searches.
template <class Count, class Rows>
class Brandes {
 public:
  Brandes(const Rows& rows, const BetweennessOptions& options)
      : rows_(rows), options_(options), vertices_(rows.rows), sums_(rows.rows) {
    order_.reserve(rows.rows);
  }

  // Returns the number of vertices that it reaches.
  Index add_source(Index source) {
    order_.clear();
    vertices_[source].distance = 0;
    vertices_[source].paths = 1;
    if constexpr (kWeighted) {
      count_by_length(static_cast<I>(source));
    } else {
      count_by_level(static_cast<I>(source));
    }
    pass_back();
    for (const I v : order_) vertices_[v] = {};
    return order_.size();
  }
  std::vector<double> sums() && { return std::move(sums_); }

 private:
  using I = std::decay_t<decltype(*Rows::offsets)>;
  static constexpr bool kWeighted = std::is_same_v<decltype(Rows::values), const double*>;
  struct Vertex {
    double distance = HUGE_VAL;
    Count paths = 0;
    Count credit = 0;  // for each path that reaches it; 0 until it has been passed back
  };

  double length(I p) const { return kWeighted ? rows_.values[p] : 1.0; }

  void count_by_level(I source) {
    order_.push_back(source);
    for (size_t at = 0; at < order_.size(); at++) {
      const I v = order_[at];
      const double offer = vertices_[v].distance + 1;
      const Count paths = vertices_[v].paths;
      for (I p = rows_.offsets[v], last = rows_.offsets[v + 1]; p < last; p++) {
        Vertex& next = vertices_[rows_.indices[p]];
        if (next.distance > offer) {
          next.distance = offer;
          order_.push_back(rows_.indices[p]);
        }
        next.paths += paths * (next.distance == offer);
      }
    }
  }

  void count_by_length(I source) {
    std::priority_queue<std::pair<double, I>, std::vector<std::pair<double, I>>, std::greater<>> nearest;
    for (nearest.emplace(0, source); !nearest.empty();) {
      const auto [distance, v] = nearest.top();
      nearest.pop();
      if (distance > vertices_[v].distance) continue;
      order_.push_back(v);
      for (I p = rows_.offsets[v]; p < rows_.offsets[v + 1]; p++) {
        Vertex& next = vertices_[rows_.indices[p]];
        const double offer = distance + length(p);
        if (offer == distance) throw Error(GrB_INVALID_VALUE, "a weight is too small to lengthen a path");
        if (offer < next.distance) {
          next.distance = offer;
          next.paths = 0;
          nearest.emplace(offer, rows_.indices[p]);
        }
        if (offer == next.distance) next.paths += vertices_[v].paths;
      }
    }
  }

  void pass_back() {
    for (size_t at = order_.size(); at-- > 1;) {
      const I v = order_[at];
      Vertex& own = vertices_[v];
      if (!std::isnormal(1 / own.paths)) throw TooManyPaths();
      Count onward = 0;
      for (I p = rows_.offsets[v], last = rows_.offsets[v + 1]; p < last; p++) {
        const Vertex& next = vertices_[rows_.indices[p]];
        onward += next.credit * (next.distance == own.distance + length(p));
      }
      sums_[v] += static_cast<double>(own.paths * onward) + options_.endpoints;
      own.credit = 1 / own.paths + onward;
    }
    if (options_.endpoints) sums_[order_[0]] += static_cast<double>(order_.size() - 1);
  }

  const Rows& rows_;
  const BetweennessOptions& options_;
  std::vector<Vertex> vertices_;
  std::vector<I> order_;  // of those reached, by distance
  std::vector<double> sums_;
};

// As many as the library would use for so much work.
inline Index threads_for(double work) {
  constexpr double kWorkForThread = 1 << 18;
  int32_t most = 1;
  weft::check(GrB_Global_get_INT32(GrB_GLOBAL, &most, GxB_NTHREADS));
  return static_cast<Index>(std::max(1.0, std::min<double>(work / kWorkForThread, most)));
}

template <class Count, class Rows>
Vector<double> sum_over_sources(const Rows& rows, const BetweennessOptions& options, const Progress& progress) {
  const Index count = options.sources ? options.sources->size() : rows.rows;
  // Each thread has room for every vertex, so a graph of mostly isolated ones gets few.
  constexpr Index kMostRoomPerEdge = 16;
  const Index threads = std::min({threads_for(static_cast<double>(count) * static_cast<double>(rows.entries)), count,
                                  kMostRoomPerEdge * rows.entries / (rows.rows + 1)});
  std::atomic<Index> next = 0;
  const auto work = [&](const Progress& own_progress) {
    try {
      Brandes<Count, Rows> searches(rows, options);
      Rounds rounds(own_progress);
      for (Index k = 0; (k = next++) < count;) {
        const Index reached = searches.add_source(options.sources ? (*options.sources)[k] : k);
        rounds.step(reached * (1 + rows.entries / rows.rows), count - k - 1);
      }
      return std::move(searches).sums();
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<std::vector<double>>> others;
  for (Index t = 1; t < threads; t++) others.push_back(std::async(work, Progress()));
  std::vector<double> sums = work(progress);
  for (auto& other : others) {
    const std::vector<double> part = other.get();
    std::transform(sums.begin(), sums.end(), part.begin(), sums.begin(), std::plus<>());
  }
  return Vector<double>::full(sums);
}

}  // namespace parts

// For every vertex, the sum over ordered pairs of others of the share of their shortest paths that pass through it.
template <class T>
Vector<double> betweenness(const Matrix<T>& A, const BetweennessOptions& options = {}, const Progress& progress = {}) {
  const Index n = parts::count_vertices(A);
  if (options.sources) {
    for (const Index source : *options.sources) parts::require_vertex(source, n);
  }
  const auto walk = [&](const auto& rows) {
    try {
      return parts::sum_over_sources<double>(rows, options, progress);
    } catch (const parts::TooManyPaths&) {  // as across a grid of 520 by 520
      return parts::sum_over_sources<long double>(rows, options, progress);
    }
  };
  if (!options.weighted) return parts::with_rows(parts::ones<bool>(A), walk);
  const Matrix<double> lengths = A.select(op::offdiag);
  if (!(lengths.reduce(op::min) > 0) || !std::isfinite(lengths.reduce(op::plus))) {
    throw Error(GrB_INVALID_VALUE, "betweenness needs weights that are finite and above 0");
  }
  return parts::with_rows(lengths, walk);
}

}  // namespace graph
}  // namespace v1
}  // namespace weft

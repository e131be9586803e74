// PageRank, by the power method.
#pragma once

#include <tuple>

#include "common.hpp"

namespace weft {
inline namespace v1 {
namespace graph {

struct PageRankOptions {
  double damping = 0.85;
  double tolerance = 1e-10;  // of the sum of the changes in one round
  Index max_rounds = 1000;
  bool weighted = false;  // whether an edge is followed in proportion to its value, which must not be negative

  // Each of these weighs the vertices, at any scale. A missing entry is 0.
  const Vector<double>* personalization = nullptr;  // where a jump lands; if null, anywhere alike
  const Vector<double>* dangling = nullptr;         // where a vertex with no way out leads; if null, where a jump does
  const Vector<double>* start = nullptr;            // the first guess

  // Programs written against the first release may unpack the options into four names.
  template <std::size_t I>
  auto& get() {
    return std::get<I>(std::tie(damping, tolerance, max_rounds, weighted));
  }
  template <std::size_t I>
  const auto& get() const {
    return std::get<I>(std::tie(damping, tolerance, max_rounds, weighted));
  }
};

struct NotSettled : Error {
  explicit NotSettled(Index rounds)
      : Error(GrB_INVALID_VALUE, "PageRank has not settled after " + std::to_string(rounds) +
                                     " rounds; allow more, or a larger tolerance") {}
};

namespace parts {

// A full vector that sums to 1.
template <class Weights, class Graph>
Weights shares_of(const Weights* weights, const Graph& A, const std::string& name) {
  if (!weights) return parts::at_every_vertex(A, 1 / static_cast<double>(A.rows()));
  if (weights->size() != A.rows())
    throw Error(GrB_DIMENSION_MISMATCH, "the " + name + " must have a place for each vertex");
  const double sum = weights->reduce(op::plus);
  if (!(sum > 0 && std::isfinite(sum)) || weights->reduce(op::min) < 0) {
    throw Error(GrB_INVALID_VALUE, "the " + name + " must be finite, not negative and not all zero");
  }
  Weights shares = parts::at_every_vertex(A, 0.0);
  shares += *weights / sum;
  return shares;
}

template <class Space, class Graph, class Options>
VectorIn<Space, double> ranks_in(const Graph& A, const Options& options, const Progress& progress) {
  using Ranks = VectorIn<Space, double>;
  using Links = MatrixIn<Space, double>;
  const Index n = parts::count_vertices(A);
  const double damping = options.damping;
  if (!(damping >= 0 && damping <= 1)) throw Error(GrB_INVALID_VALUE, "the damping factor must be from 0 to 1");
  if (!(options.tolerance > 0)) throw Error(GrB_INVALID_VALUE, "the tolerance must be above 0");
  if (n == 0) return parts::nothing_like<double, 1>(A);
  Links links = options.weighted ? Links(A) : parts::ones<double>(A);
  if (links.reduce(op::min) < 0 || !std::isfinite(links.reduce(op::plus))) {
    throw Error(GrB_INVALID_VALUE, "PageRank needs weights that are finite and not negative");
  }
  const Ranks jump = parts::shares_of(options.personalization, A, "personalization"),
              way_out = options.dangling ? parts::shares_of(options.dangling, A, "dangling weights") : jump;
  // A vertex with no weight to share out divides by infinity, which keeps every vector full.
  Ranks outflow = parts::at_every_vertex(A, HUGE_VAL), rank = parts::shares_of(options.start, A, "start");
  outflow(weft::accumulate(op::second)) = links.reduce_rows(op::plus).select(op::gt, 0.0);
  const Ranks stuck = outflow.select(op::eq, HUGE_VAL).apply(op::one);
  outflow = outflow / damping;

  // Pulling ranks is quicker than pushing them, but a loose tolerance leaves too few rounds to repay the transpose.
  constexpr double kLooseTolerance = 1e-4;
  const bool pulls = options.tolerance < kLooseTolerance;
  if (pulls) links = links.t();
  const auto inward = pulls ? ExpressionOf<double, 2, Space>(links) : links.t();
  for (Index round = 1; round <= options.max_rounds; round++) {
    const double stranded = damping * weft::ewise_mult(stuck, rank).reduce(op::plus);
    Ranks next = jump * (1 - damping + (options.dangling ? 0 : stranded));
    if (options.dangling) next += way_out * stranded;
    const Ranks share = weft::ewise_mult(rank, outflow, op::div);
    next += options.weighted ? inward * share : weft::product(inward, share, plus_second);
    const double change = weft::ewise_mult(next, rank, op::minus).apply(op::abs).reduce(op::plus);
    rank = std::move(next);
    if (progress) progress(round, change);
    if (change < options.tolerance) return rank;
  }
  throw NotSettled(options.max_rounds);
}

}  // namespace parts

// The rank of every vertex; they sum to 1.
template <class T>
Vector<double> pagerank(const Matrix<T>& A, const PageRankOptions& options = {}, const Progress& progress = {}) {
  return parts::ranks_in<detail::OneProcess>(A, options, progress);
}

}  // namespace graph
}  // namespace v1
}  // namespace weft

template <>
struct std::tuple_size<weft::graph::PageRankOptions> : std::integral_constant<std::size_t, 4> {};

template <std::size_t I>
struct std::tuple_element<I, weft::graph::PageRankOptions>
    : std::tuple_element<I, std::tuple<double, double, weft::Index, bool>> {};

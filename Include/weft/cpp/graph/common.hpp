// What the graph algorithms share.
#pragma once

#include <cmath>

#include "../arithmetic.hpp"
#include "../views.hpp"

namespace weft {
inline namespace v1 {
namespace graph {

// Called after each round, from 1, with a measure of what is left: the vertices that changed or are still to do, or
// PageRank's change. It may throw, to stop the algorithm.
using Progress = std::function<void(Index round, double left)>;

// What takes a Space here also serves distributed graphs. It makes its few calls that differ between spaces without
// naming their namespace, so that weft_mpi.hpp can add its own versions.
namespace parts {

using detail::MatrixIn;
using detail::VectorIn;

template <class T, class Space>
Index count_vertices(const ExpressionIn<T, 2, Space>& A) {
  if (A.rows() == A.columns()) return A.rows();
  throw Error(GrB_DIMENSION_MISMATCH, "a graph is a square matrix, not one that is " + std::to_string(A.rows()) +
                                          " by " + std::to_string(A.columns()));
}

inline void require_vertex(Index vertex, Index n) {
  if (vertex < n) return;
  throw Error(GrB_INVALID_INDEX, "there is no vertex " + std::to_string(vertex) + ": the graph has " +
                                     std::to_string(n) + ", numbered from 0");
}

// With A's rows and no entries, and wherever A is.
template <class Value, int Rank, class T, class Space>
ExpressionOf<Value, Rank, Space> nothing_like(const ExpressionIn<T, 2, Space>& A) {
  return {A.rows(), Rank == 2 ? A.columns() : 1, [](const detail::CallIn<Space>&) { return GrB_SUCCESS; }, A.home()};
}

template <class Value, class T, class Space>
VectorIn<Space, Value> at_every_vertex(const ExpressionIn<T, 2, Space>& A, Value value) {
  VectorIn<Space, Value> full = nothing_like<Value, 1>(A);
  full() = value;
  return full;
}

template <class Value, class T, class Space>
MatrixIn<Space, Value> ones(const ExpressionIn<T, 2, Space>& A) {
  count_vertices(A);
  MatrixIn<Space, Value> pattern = nothing_like<Value, 2>(A);
  pattern(weft::structure(A)) = Value{1};
  return pattern;
}

// Programs written against the first release may call these three.
template <class T>
Index count_vertices(const Matrix<T>& A) {
  return parts::count_vertices<T, detail::OneProcess>(A);
}

template <class Value, class T>
Matrix<Value> ones(const Matrix<T>& A) {
  return parts::ones<Value, T, detail::OneProcess>(A);
}

template <class Value, class T>
Vector<Value> start_at(const Matrix<T>& A, Index source, Value value) {
  require_vertex(source, count_vertices(A));
  return {A.rows(), {{source, value}}};
}

// Each pair of neighbours, both ways and without self-loops. Its value is 1, or if `directed` its number of edges.
template <class Value, class T>
Matrix<Value> neighbours(const Matrix<T>& A, bool directed) {
  const Matrix<Value> edges = ones<Value>(A).select(op::offdiag);
  if (directed) return edges + edges.t();
  return weft::ewise_add(edges, edges.t(), op::max);
}

// For the algorithms that visit one vertex at a time, which a product would only slow down: returns walk(a Csr of A).
template <class T, class Walk>
auto with_rows(const Matrix<T>& A, const Walk& walk) {
  if (std::max(count_vertices(A), A.entries()) <= INT32_MAX) return walk(Csr<T, int32_t>(A));
  return walk(Csr<T, int64_t>(A));
}

// Makes rounds of such an algorithm's steps.
class Rounds {
 public:
  explicit Rounds(const Progress& progress) : progress_(progress) {}

  void step(Index edges, Index left) {
    constexpr Index kWorkInRound = 1 << 20;
    if ((work_ += edges + 1) < kWorkInRound) return;
    work_ = 0;
    if (progress_) progress_(++round_, static_cast<double>(left));
  }

 private:
  const Progress& progress_;
  Index round_ = 0, work_ = 0;
};

}  // namespace parts

// Given each vertex's group as a number below the count of vertices, the least vertex in each vertex's group.
template <class Number>
Vector<Index> least_members(const std::vector<Number>& groups) {
  std::vector<Index> least(groups.size()), result(groups.size());
  for (Index v = groups.size(); v-- > 0;) least.at(groups[v]) = v;
  for (Index v = 0; v < groups.size(); v++) result[v] = least[groups[v]];
  return Vector<Index>::full(result);
}

}  // namespace graph
}  // namespace v1
}  // namespace weft

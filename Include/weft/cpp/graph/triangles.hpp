// Triangles and clustering. Self-loops are left out.
//
// With L the lower half of the graph, a triangle i > j > k shows once at (i, j) of L * L', and once at (i, k) of L * L.
// Both are computed only where L has an edge.
#pragma once

#include "common.hpp"

namespace weft {
inline namespace v1 {
namespace graph {

namespace parts {

// Calls visit(rows, their range) on bands of L, so that progress is heard of.
template <class T, class Visit>
void each_band(const Matrix<T>& L, const Progress& progress, const Visit& visit) {
  constexpr Index kEdgesInBand = 1 << 21;
  const Index n = L.rows(), bands = progress ? 1 + L.entries() / kEdgesInBand : 1, height = n / bands + 1;
  for (Index first = 0, round = 1; first < n; first += height, round++) {
    const Range range{first, std::min(first + height, n)};
    visit(bands == 1 ? L : Matrix<T>(L.extract(range)), range);
    if (progress) progress(round, static_cast<double>(n - range.last));
  }
}

// For each edge, the paths in first * onward that join its ends.
template <class T, class Space>
MatrixIn<Space, int64_t> closing(const ExpressionIn<T, 2, Space>& edges, const ExpressionIn<T, 2, Space>& first,
                                 const ExpressionIn<T, 2, Space>& onward) {
  MatrixIn<Space, int64_t> closed = nothing_like<int64_t, 2>(edges);
  closed(weft::structure(edges)) = weft::product(first, onward, plus_pair.on<int64_t>());
  return closed;
}

template <class T>
uint64_t count_closing(const Matrix<T>& edges, const Expression<T, 2>& onward, const Progress& progress) {
  int64_t count = 0;
  each_band(edges, progress,
            [&](const Matrix<T>& band, Range) { count += closing(band, band, onward).reduce(op::plus); });
  return static_cast<uint64_t>(count);
}

// With edges taken both ways.
template <class T, class Space>
MatrixIn<Space, bool> lower_half(const ExpressionIn<T, 2, Space>& A) {
  const MatrixIn<Space, bool> edges = parts::ones<bool>(A);
  return edges.select(op::tril, -1) + edges.select(op::triu, 1).t();
}

}  // namespace parts

// The number of triangles, with edges taken both ways.
template <class T>
uint64_t count_triangles(const Matrix<T>& A, const Progress& progress = {}) {
  const Matrix<bool> L = parts::lower_half(A);
  return parts::count_closing(L, L.t(), progress);
}

template <class T>
uint64_t triangles(const Matrix<T>& A) {
  return graph::count_triangles(A);
}

// Of the ordered pairs of a vertex's successors, over all vertices, the share that an edge joins. If every edge goes
// both ways, Clustering::transitivity is the same, for a sixth of the work.
template <class T>
double transitivity(const Matrix<T>& A, const Progress& progress = {}) {
  const Matrix<bool> edges = parts::ones<bool>(A).select(op::offdiag);
  const uint64_t closed = parts::count_closing(edges, edges.t(), progress);
  const Vector<double> degree = edges.reduce_rows(op::plus);
  const double pairs = weft::ewise_mult(degree, degree.apply(op::minus, 1.0)).reduce(op::plus);
  return closed == 0 ? 0 : static_cast<double>(closed) / pairs;
}

struct ClusteringOptions {
  bool directed = false;  // each choice of a triangle's three edges counts (Fagiolo, 2007)
  bool weighted = false;  // it counts as the geometric mean of their weights, over the largest weight (Onnela, 2005)
};

// The triangles around each vertex. A vertex that has none may have no entry.
template <class T>
class Clustering {
 public:
  explicit Clustering(const Matrix<T>& A, const ClusteringOptions& options = {})
      : edges_(parts::neighbours<double>(A, options.directed)), has_values_(options.directed || options.weighted) {
    const Vector<double> degree = edges_.reduce_rows(op::plus);
    const Vector<double> alike =
        options.directed ? Vector<double>(weft::ewise_mult(edges_, edges_).reduce_rows(op::plus)) : degree;
    possible_ = (weft::ewise_mult(degree, degree) - alike) * (options.directed ? 1.0 : 0.5);
    if (options.weighted && !A.empty()) weigh_edges(A, options.directed);
    lower_ = edges_.select(op::tril, -1);
    possible_.wait();
  }

  Vector<double> triangles(const Progress& progress = {}) const {
    const Matrix<double>& L = lower_;
    Vector<double> count(L.rows());
    const auto credit = [&](const auto& closing) {
      parts::each_band(L, progress, [&](const Matrix<double>& band, Range range) {
        const auto upper = closing(band, band, L.t());
        count.region(range) += upper.reduce_rows(op::plus);
        count += upper.reduce_columns(op::plus);
        // Only an edge that has closed a triangle can lead to its lowest vertex.
        const Matrix<double> first = weft::ewise_mult(band, upper, op::first);
        count += closing(band, first, L).reduce_columns(op::plus);
      });
    };
    if (has_values_) {
      credit(weighed);
    } else {
      credit(parts::closing<double, detail::OneProcess>);
    }
    return count;
  }

  // Of these vertices alone, in their order.
  Vector<double> triangles_at(const std::vector<Index>& vertices) const {
    const Matrix<double> rows = edges_.extract(vertices);
    const Matrix<double> closed =
        has_values_ ? weighed(rows, rows, edges_) : Matrix<double>(parts::closing(rows, rows, edges_));
    return closed.reduce_rows(op::plus) / 2.0;
  }

  // The triangles as a share of those that the vertex's edges could be in.
  Vector<double> coefficients(const Progress& progress = {}) const {
    return weft::ewise_mult(triangles(progress), possible_, op::div);
  }
  Vector<double> coefficients_at(const std::vector<Index>& vertices) const {
    return weft::ewise_mult(triangles_at(vertices), possible_.extract(vertices), op::div);
  }

  // The same for the graph as a whole.
  double transitivity(const Progress& progress = {}) const {
    const double corners = has_values_ ? triangles(progress).reduce(op::plus)
                                       : 3 * static_cast<double>(parts::count_closing(lower_, lower_.t(), progress));
    return corners == 0 ? 0 : corners / possible_.reduce(op::plus);
  }

 private:
  void weigh_edges(const Matrix<double>& weights, bool directed) {
    const double largest = weights.reduce(op::max);
    if (largest == 0 || !std::isfinite(weights.reduce(op::plus))) {
      throw Error(GrB_INVALID_VALUE, "clustering needs finite weights, and a largest one that is not 0");
    }
    const Matrix<double> roots = (weights.select(op::offdiag) / largest).apply(UnaryOp<double>(GxB_CBRT_FP64));
    edges_ = directed ? roots + roots.t() : weft::ewise_add(roots, roots.t(), op::min);
  }

  // As parts::closing, where a triangle counts as the product of its values.
  static Matrix<double> weighed(const Matrix<double>& edges, const Matrix<double>& first,
                                const Expression<double, 2>& onward) {
    Matrix<double> closed(edges.rows(), edges.columns());
    closed(weft::structure(edges)) = first * onward;
    return weft::ewise_mult(closed, edges);
  }

  Matrix<double> edges_, lower_;  // symmetric, and its lower half
  bool has_values_;
  Vector<double> possible_;
};

}  // namespace graph
}  // namespace v1
}  // namespace weft

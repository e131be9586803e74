// A sparse triangular solve and a sampled product, against Eigen. Both sides read the same values, in arrays of their
// own.
#include <Eigen/Dense>
#include <Eigen/Sparse>
#include <memory>
#include <weft.hpp>

#include "race.hpp"

namespace {

// The lower triangle of a five-point Laplacian, or else a diagonal with four entries a row scattered below it.
template <int Order>
Eigen::SparseMatrix<double, Order> lower_triangle(bool is_grid) {
  constexpr int kSide = 1000, kSize = kSide * kSide, kScattered = 4;
  const std::vector<double> shares = random_values(long{kSize} * kScattered, 0, 1);
  std::vector<Eigen::Triplet<double>> entries;
  for (int i = 0; i < kSize; i++) {
    entries.emplace_back(i, i, is_grid ? 4 : 2 * kScattered);
    if (is_grid && i % kSide > 0) entries.emplace_back(i, i - 1, -1);
    if (is_grid && i >= kSide) entries.emplace_back(i, i - kSide, -1);
    for (int k = 0; !is_grid && i > 0 && k < kScattered; k++)
      entries.emplace_back(i, static_cast<int>(i * shares[i * kScattered + k]), -1);
  }
  Eigen::SparseMatrix<double, Order> result(kSize, kSize);
  result.setFromTriplets(entries.begin(), entries.end());
  return result;
}

template <int Order>
Race triangular(bool is_grid) {
  struct State {
    Eigen::SparseMatrix<double, Order> a;
    Eigen::VectorXd b, x;
    weft::Matrix<double> own_a;
    weft::Vector<double> own_b, own_x;
  };
  const auto s = std::make_shared<State>();
  s->a = lower_triangle<Order>(is_grid);
  s->b = Eigen::VectorXd::Random(s->a.rows());
  const auto a = weft::view(s->a);
  s->own_a = a;
  s->own_b = weft::Vector<double>::full({s->b.begin(), s->b.end()});
  const auto error = [=] {
    const weft::DenseValues ours(s->own_x);
    const Eigen::VectorXd x = s->x.size() > 0 ? s->x : ours.template as<Eigen::Map<const Eigen::VectorXd>>();
    return (s->a * x - s->b).norm() / s->b.norm() / std::numeric_limits<double>::epsilon();
  };
  return {.reset = [] {},
          .error = error,
          .entrants = {{"Weft", [=] { s->own_x = weft::solve(s->own_a, s->own_b, Weft_LOWER); }},
                       {"Eigen", [=] { s->x = s->a.template triangularView<Eigen::Lower>().solve(s->b); }}}};
}

// The dot products of two nodes' features, along each edge of a random graph.
template <class T>
Race sampled(int features) {
  using Dense = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  struct State {
    Eigen::SparseMatrix<T, Eigen::RowMajor> edges;
    Dense u, v;
    weft::Matrix<T> own_edges, own_u, own_v, scores;
    bool has_both = false;
  };
  constexpr int kNodes = 100000, kDegree = 16;
  const auto s = std::make_shared<State>();
  std::vector<Eigen::Triplet<T>> entries;
  for (const double node : random_values(long{kNodes} * kDegree, 0, kNodes)) {
    entries.emplace_back(entries.size() / kDegree, static_cast<int>(node), 1);
  }
  s->edges.resize(kNodes, kNodes);
  s->edges.setFromTriplets(entries.begin(), entries.end());
  s->u = Dense::Random(kNodes, features);
  s->v = Dense::Random(kNodes, features);
  const auto edges = weft::view(s->edges), u = weft::view(s->u), v = weft::view(s->v);
  s->own_edges = edges;
  s->own_u = u;
  s->own_v = v;
  s->scores.resize(kNodes, kNodes);

  const auto ours = [=] {
    s->scores(weft::structure(s->own_edges), weft::replace) = s->own_u * s->own_v.t();
    s->scores.wait();
  };
  const auto theirs = [=] {
    share(kNodes, [&](long first, long last) {
      for (long i = first; i < last; i++) {
        for (typename decltype(s->edges)::InnerIterator edge(s->edges, i); edge; ++edge) {
          edge.valueRef() = s->u.row(i).dot(s->v.row(edge.col()));
        }
      }
    });
    s->has_both = true;
  };
  const auto error = [=]() -> double {
    if (!s->has_both) return 0;
    return weft::norm(s->scores - weft::view(s->edges)) / weft::norm(s->scores) / std::numeric_limits<T>::epsilon();
  };
  return {.reset = [] {}, .error = error, .entrants = {{"Weft", ours}, {"Eigen", theirs}}};
}

}  // namespace

void race_eigen() {
  hold("triangular, grid by row", [] { return triangular<Eigen::RowMajor>(true); });
  hold("triangular, grid by column", [] { return triangular<Eigen::ColMajor>(true); });
  hold("triangular, scattered by row", [] { return triangular<Eigen::RowMajor>(false); });
  hold("triangular, scattered by column", [] { return triangular<Eigen::ColMajor>(false); });
  for (const int features : {16, 64, 256}) {
    hold("sampled, " + std::to_string(features) + " floats", [=] { return sampled<float>(features); });
    hold("sampled, " + std::to_string(features) + " doubles", [=] { return sampled<double>(features); });
  }
}

// The graph algorithms of weft_mpi.hpp.
#include "distributed.hpp"

namespace {

namespace graph = weft::graph;

template <class T>
mpi::Matrix<T> cast_to(const Spread& a) {
  return mpi::Expression<T, 2>(a);
}

// It reads no value, so any type will do.
mpi::Matrix<bool> pattern_of(const Spread& a) {
  if (!a.transposed) return graph::parts::ones<bool>(mpi::Expression<bool, 2>(a));
  return pattern_of({a.object, false, a.home}).t();
}

Spread levels(const Spread& a, const std::vector<Index>& sources) {
  return graph::levels(pattern_of(a), {sources}).operand();
}

Spread distances(const Spread& a, const std::vector<Index>& sources, bool as_integers) {
  if (as_integers) return graph::ShortestPaths<int64_t, mpi::Space>(cast_to<int64_t>(a)).distances({sources}).operand();
  return graph::ShortestPaths<double, mpi::Space>(cast_to<double>(a)).distances({sources}).operand();
}

Spread pagerank(const Spread& a, double damping, double tolerance, Index max_rounds, bool weighted,
                const std::optional<Spread>& personalization) {
  std::optional<mpi::Vector<double>> jump;
  if (personalization) jump.emplace(mpi::Expression<double, 1>(*personalization));
  const mpi::Matrix<double> links = weighted ? cast_to<double>(a) : mpi::Matrix<double>(pattern_of(a));
  return graph::pagerank(links, {.damping = damping,
                                 .tolerance = tolerance,
                                 .max_rounds = max_rounds,
                                 .weighted = weighted,
                                 .personalization = jump ? &*jump : nullptr})
      .operand();
}

Spread components(const Spread& a, bool strong) {
  return (strong ? graph::least_of_strong_components(pattern_of(a)) : graph::components(pattern_of(a))).operand();
}

}  // namespace

void bind_spread_graph(nb::module_& module) {
  module.def("levels", levels, WithoutGil());
  module.def("distances", distances, WithoutGil());
  module.def("pagerank", pagerank, WithoutGil());
  module.def("components", components, WithoutGil());
  module.def(
      "triangles", [](const Spread& a) { return graph::triangles(pattern_of(a)); }, WithoutGil());
}

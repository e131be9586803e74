// The algorithms of weft::graph, which Ctrl-C stops. A graph's type is bool, or double where it has weights.
#include "extension.hpp"

namespace {

namespace graph = weft::graph;
using Vertices = std::vector<Index>;
using Paths = graph::ShortestPaths<double>;
using Clustering = graph::Clustering<double>;

template <class T>
weft::Matrix<T> typed(const Matrix& matrix) {
  if (matrix.transposed || type_of(matrix) != weft::detail::type_of<T>().get()) {
    throw std::logic_error("the graph is not in the form that the algorithm takes");
  }
  return weft::Matrix<T>(matrix.object);
}

template <class T>
Output<T> array_of(std::vector<T> items) {
  const auto kept = std::make_shared<std::vector<T>>(std::move(items));
  return shared_array(kept->data(), kept->size(), kept);
}

// Where a vector has entries, and their values.
template <class T>
std::pair<Output<Index>, Output<T>> entries_of(const weft::Vector<T>& vector) {
  return {array_of(vector.indices()), array_of(vector.values())};
}

// With 0 where it has none.
template <class T>
Output<T> values_of(weft::Vector<T> vector) {
  if (vector.entries() < vector.size()) vector(!weft::structure(vector)) = T{0};
  return array_of(vector.values());
}

auto levels(const Matrix& A, const graph::Search& search) {
  return entries_of(graph::levels(typed<bool>(A), search, Interrupts()));
}

auto parents(const Matrix& A, const graph::Search& search) {
  return entries_of(graph::parents(typed<bool>(A), search, Interrupts()));
}

auto distances(const Paths& paths, const graph::Search& search) {
  return entries_of(paths.distances(search, Interrupts()));
}

auto tree(const Paths& paths, const graph::Search& search) {
  const weft::Vector<double> distance = paths.distances(search, Interrupts());
  return std::pair(entries_of(distance), entries_of(paths.parents(search, distance, Interrupts())));
}

Output<double> pagerank(const Matrix& A, double damping, double tolerance, Index max_rounds,
                        const std::vector<std::optional<Input<double>>>& shares) {
  std::optional<weft::Vector<double>> given[3];
  const auto share = [&](size_t k) {
    if (shares.at(k)) given[k] = weft::Vector<double>(weft::view(shares[k]->data(), shares[k]->size()));
    return given[k] ? &*given[k] : nullptr;
  };
  const graph::PageRankOptions options = {.damping = damping,
                                          .tolerance = tolerance,
                                          .max_rounds = max_rounds,
                                          .weighted = type_of(A) == GrB_FP64,
                                          .personalization = share(0),
                                          .dangling = share(1),
                                          .start = share(2)};
  if (options.weighted) return values_of(graph::pagerank(typed<double>(A), options, Interrupts()));
  return values_of(graph::pagerank(typed<bool>(A), options, Interrupts()));
}

// As a graph of doubles, for the algorithms that may ignore the values.
weft::Matrix<double> weights_of(const Matrix& A) {
  return type_of(A) == GrB_FP64 ? typed<double>(A) : graph::parts::ones<double>(typed<bool>(A));
}

void make_clustering(Clustering* place, const Matrix& A, bool directed) {
  new (place) Clustering(weights_of(A), {.directed = directed, .weighted = type_of(A) == GrB_FP64});
}

Output<double> triangles(const Clustering& clustering, const std::optional<Vertices>& vertices) {
  return values_of(vertices ? clustering.triangles_at(*vertices) : clustering.triangles(Interrupts()));
}

Output<double> coefficients(const Clustering& clustering, const std::optional<Vertices>& vertices) {
  return values_of(vertices ? clustering.coefficients_at(*vertices) : clustering.coefficients(Interrupts()));
}

double transitivity(const Matrix& A) { return graph::transitivity(typed<bool>(A), Interrupts()); }

Output<Index> core_numbers(const Matrix& A, bool directed) {
  return values_of(graph::core_numbers(typed<bool>(A), directed, Interrupts()));
}

Output<double> betweenness(const Matrix& A, bool endpoints, const std::optional<Vertices>& sources) {
  const graph::BetweennessOptions options = {
      .weighted = type_of(A) == GrB_FP64, .endpoints = endpoints, .sources = sources};
  return values_of(graph::betweenness(weights_of(A), options, Interrupts()));
}

template <weft::Vector<Index> (*Algorithm)(const weft::Matrix<bool>&, const graph::Progress&)>
Output<Index> groups(const Matrix& A) {
  return values_of(Algorithm(typed<bool>(A), Interrupts()));
}

// It is most of the time of a quick algorithm, and here needs no list of the values.
template <class T>
nb::dict dict_of(const nb::list& nodes, const std::optional<Input<Index>>& vertices, const Input<T>& values) {
  if (values.size() != (vertices ? vertices->size() : nodes.size()))
    throw std::logic_error("each node needs one value");
  nb::dict result;
  for (size_t k = 0; k < values.size(); k++) {
    PyObject* node = PyList_GetItem(nodes.ptr(), static_cast<Py_ssize_t>(vertices ? vertices->data()[k] : k));
    if (!node || PyDict_SetItem(result.ptr(), node, nb::cast(values.data()[k]).ptr()) != 0) throw nb::python_error();
  }
  return result;
}

}  // namespace

void bind_graph(nb::module_& module) {
  // NOLINTBEGIN(bugprone-throw-keyword-missing, bugprone-unused-raii)
  nb::exception<graph::NegativeCycle>(module, "NegativeCycle", PyExc_ValueError);
  nb::exception<graph::NotSettled>(module, "NotSettled", PyExc_ValueError);
  // NOLINTEND(bugprone-throw-keyword-missing, bugprone-unused-raii)
  nb::class_<graph::Search>(module, "Search").def(nb::init<Vertices, double, std::optional<Index>>());
  nb::class_<Paths>(module, "ShortestPaths")
      .def(
          "__init__", [](Paths* place, const Matrix& A) { new (place) Paths(typed<double>(A)); }, WithoutGil())
      .def_prop_ro("has_negative_weight", &Paths::has_negative_weight)
      .def("distances", distances, WithoutGil())
      .def("tree", tree, WithoutGil());
  nb::class_<Clustering>(module, "Clustering")
      .def("__init__", make_clustering, WithoutGil())
      .def(
          "transitivity", [](const Clustering& own) { return own.transitivity(Interrupts()); }, WithoutGil())
      .def("triangles", triangles, WithoutGil())
      .def("coefficients", coefficients, WithoutGil());
  module.def("dict_of", dict_of<double>).def("dict_of", dict_of<int64_t>);
  module.def("levels", levels, WithoutGil());
  module.def("parents", parents, WithoutGil());
  module.def("pagerank", pagerank, WithoutGil());
  module.def("transitivity", transitivity, WithoutGil());
  module.def("core_numbers", core_numbers, WithoutGil());
  module.def("betweenness", betweenness, WithoutGil());
  module.def("components", groups<graph::components<bool>>, WithoutGil());
  module.def("strong_components", groups<graph::strong_components<bool>>, WithoutGil());
  module.def("communities", groups<graph::communities<bool>>, WithoutGil());
}

// The graph commands: read a file, call an algorithm of weft.hpp, and print a value for each vertex.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <weft.hpp>

#include "activity.hpp"
#include "commands.hpp"
#include "labels.hpp"
#include "typed.hpp"

namespace {

namespace op = weft::op;
using weft::Index;

constexpr double kBytesPerVertex = 64;  // a few full vectors
constexpr Index kMostVerticesPerEdge = 4;

// Its rows and then its columns are the vertices, and every edge goes both ways.
template <class T>
weft::Matrix<T> joining_sides(const weft::Matrix<T>& A) {
  if (A.rows() + A.columns() > GxB_INDEX_MAX) refuse("the two sides have more than 2^60 vertices");
  const weft::Matrix<T> within_rows(A.rows(), A.rows()), within_columns(A.columns(), A.columns()), back = A.t();
  const GrB_Matrix tiles[] = {within_rows.handle(), A.handle(), back.handle(), within_columns.handle()};
  weft::Matrix<T> whole(A.rows() + A.columns(), A.rows() + A.columns());
  check(GxB_Matrix_concat(whole.handle(), tiles, 2, 2, nullptr));
  return whole;
}

template <class T>
weft::Matrix<T> as_graph(const GraphFile& graph, const GraphOptions& options) {
  const Matrix& file = graph.matrix;
  const Shape shape = shape_of(file);
  if (shape.rows != shape.columns && !graph.vertices.bipartite) {
    refuse("{} is {} by {}, but a graph is a square matrix; for two sets of vertices, say --bipartite", options.path,
           shape.rows, shape.columns);
  }
  if (!std::is_same_v<T, bool> && is_complex(type_of(file))) {
    refuse("{} has complex values, which cannot be weights", options.path);
  }
  weft::Matrix<T> A = stored_entries<T>(graph);
  // A NaN would vanish into a minimum.
  if (!std::is_same_v<T, bool> && !weft::ewise_mult(A, A, op::eq).reduce(op::land)) {
    refuse("{} has a weight that is not a number", options.path);
  }
  if (graph.vertices.bipartite) return joining_sides(A);
  if (options.undirected) A = weft::ewise_add(A, A.t(), op::min);
  return A;
}

// Renumbers the vertices that have edges, and `also`, in their order. Returns their old numbers.
template <class T>
std::vector<Index> drop_isolated(weft::Matrix<T>& A, std::optional<Index> also = {}) {
  weft::Vector<T> used = A.reduce_rows(op::any) + A.reduce_columns(op::any);
  if (also) used.set(*also, T{});
  std::vector<Index> kept = used.indices();
  A = A.extract(kept, kept);
  return kept;
}

// For the algorithms that give every vertex a value. Returns no numbers if the vertices are all as they were.
template <class T>
std::vector<Index> keep_vertices(weft::Matrix<T>& A, const GraphOptions& options) {
  if (options.skip_isolated) return drop_isolated(A);
  const double memory = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (static_cast<double>(A.rows()) * kBytesPerVertex > memory) {
    refuse("{} numbers its vertices up to {}, too many for memory; --skip-isolated keeps only those with edges",
           options.path, A.rows() - 1);
  }
  return {};
}

Index numbered(const std::vector<Index>& kept, Index vertex) { return kept.empty() ? vertex : kept[vertex]; }

// Runs algorithm(progress). `left` words what the algorithm reports.
template <class Algorithm>
auto watched(const char* what, const char* left, const Algorithm& algorithm) {
  Activity activity(what);
  return algorithm(
      [&](Index round, double amount) { activity.report(fmt::format("round {}, {} {:.7g}", round, left, amount)); });
}

// Lines of a vertex and its value; or a JSON object with `members`, and then `name`, which maps vertices to values.
class Listing {
 public:
  Listing(bool json, const Labels& labels, const std::string& members, const char* name)
      : json_(json), labels_(labels) {
    if (json) fmt::print("{{{}, \"{}\": {{", members, name);
  }
  template <class Value>
  void add(Index vertex, const Value& value) {
    if (json_) {
      fmt::print("{}{}: {}", std::exchange(separator_, ", "), labels_.as_json_key(vertex), value);
    } else {
      fmt::print("{}\t{}\n", labels_.as_text(vertex), value);
    }
  }
  void close() const {
    if (json_) fmt::print("}}}}\n");
  }

 private:
  bool json_;
  const Labels& labels_;
  const char* separator_ = "";
};

// The number alone, or a JSON object with that one member.
void print_count(const char* name, uint64_t count, const GraphOptions& options) {
  if (options.json) {
    fmt::print("{{\"{}\": {}}}\n", name, count);
  } else {
    fmt::print("{}\n", count);
  }
}

// Runs search(A, source, progress), and prints what it finds under `name`.
template <class T, class Search>
void print_search(weft::Matrix<T> A, const Labels& labels, const char* name, const GraphOptions& options,
                  const Search& search) {
  const Index start = labels.find(options.source);
  Index source = start;
  std::vector<Index> kept;
  // With scattered ids the result stays sparse, and each round would cost as much as all that was found before it.
  if (source < A.rows() && A.rows() / kMostVerticesPerEdge > A.entries()) {
    kept = drop_isolated(A, source);
    source = std::lower_bound(kept.begin(), kept.end(), source) - kept.begin();
  }
  const auto found =
      watched("searching", "frontier", [&](const auto& progress) { return search(A, source, progress); });
  const std::string members =
      fmt::format(R"("source": {}, "reached": {})", labels.as_json_value(start), found.entries());
  Listing listing(options.json, labels, members, name);
  for (const auto& [vertex, value] : found) listing.add(numbered(kept, vertex), value);
  listing.close();
}

Labels labels_of(const GraphFile& file) { return {file.vertices, shape_of(file.matrix)}; }

template <class T>
struct Graph {
  weft::Matrix<T> A;
  Labels labels;
};

// The file's own matrix is gone by the time that an algorithm runs.
template <class T>
Graph<T> read_as(const GraphOptions& options) {
  const GraphFile file = read_graph(options.path, nullptr, options.input);
  return {as_graph<T>(file, options), labels_of(file)};
}

Graph<double> with_unit_weights(Graph<bool> graph) { return {weft::Matrix<double>(graph.A), std::move(graph.labels)}; }

}  // namespace

void print_levels(const GraphOptions& options) {
  auto [A, labels] = read_as<bool>(options);
  print_search(std::move(A), labels, "levels", options, weft::graph::bfs<bool>);
}

void print_distances(const GraphOptions& options) {
  InputOptions input = options.input;
  if (input.duplicates == Weft_DUPLICATES_DEFAULT) input.duplicates = Weft_DUPLICATES_MIN;
  const GraphFile file = read_graph(options.path, nullptr, input);
  const auto print = [&]<class T>(const weft::Matrix<T>& graph) {
    print_search(graph, labels_of(file), "distances", options, weft::graph::sssp<T>);
  };
  const weft::Matrix<double> A = as_graph<double>(file, options);
  if (is_real(type_of(file.matrix))) return print(A);
  if (A.apply(op::abs).reduce(op::plus) < weft::graph::kMostIntegerWeight)
    return print(as_graph<int64_t>(file, options));
  fmt::print(stderr, "weft: the distances might not fit in int64, so they are computed in fp64\n");
  print(A);
}

void print_ranks(const GraphOptions& options) {
  Graph<double> graph = options.weighted ? read_as<double>(options) : with_unit_weights(read_as<bool>(options));
  weft::Matrix<double>& A = graph.A;
  const std::vector<Index> kept = keep_vertices(A, options);
  weft::graph::PageRankOptions settings = {.weighted = options.weighted};
  settings.damping = options.damping.value_or(settings.damping);
  settings.tolerance = options.tolerance.value_or(settings.tolerance);
  settings.max_rounds = options.max_rounds.value_or(settings.max_rounds);
  const auto rank = [&](const auto& progress) { return weft::graph::pagerank(A, settings, progress); };
  const std::vector<double> ranks = watched("ranking", "change", rank).values();

  std::vector<Index> order(ranks.size());
  for (Index v = 0; v < order.size(); v++) order[v] = v;
  if (options.top) {
    std::stable_sort(order.begin(), order.end(), [&](Index u, Index v) { return ranks[u] > ranks[v]; });
    order.resize(std::min<size_t>(order.size(), *options.top));
  }
  Listing listing(options.json, graph.labels, fmt::format(R"("vertices": {})", ranks.size()), "ranks");
  for (const Index v : order) listing.add(numbered(kept, v), ranks[v]);
  listing.close();
}

void print_triangles(const GraphOptions& options) {
  const weft::Matrix<bool> A = read_as<bool>(options).A;
  const uint64_t count = watched("counting triangles", "", [&](const auto&) { return weft::graph::triangles(A); });
  print_count("triangles", count, options);
}

void print_components(const GraphOptions& options) {
  Graph<bool> graph = read_as<bool>(options);
  weft::Matrix<bool>& A = graph.A;
  const std::vector<Index> kept = keep_vertices(A, options);
  const auto label = [&](const auto& progress) { return weft::graph::components(A, progress); };
  const std::vector<Index> least = watched("joining components", "changed", label).values();
  Index count = 0;
  for (Index v = 0; v < least.size(); v++) count += least[v] == v;
  if (options.count) return print_count("count", count, options);

  Listing listing(options.json, graph.labels, fmt::format(R"("count": {})", count), "components");
  for (Index v = 0; v < least.size(); v++) {
    const Index root = numbered(kept, least[v]);
    listing.add(numbered(kept, v), options.json ? graph.labels.as_json_value(root) : graph.labels.as_text(root));
  }
  listing.close();
}

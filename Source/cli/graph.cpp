// The graph commands: read a file, call an algorithm of weft.hpp, and print a value for each vertex.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <weft.hpp>

#include "activity.hpp"
#include "commands.hpp"
#include "typed.hpp"

namespace {

namespace op = weft::op;
using weft::Index;

constexpr double kBytesPerVertex = 64;  // a few full vectors
constexpr Index kMostVerticesPerEdge = 4;

template <class T>
weft::Matrix<T> as_graph(const Matrix& file, const GraphOptions& options) {
  const Shape shape = shape_of(file);
  if (shape.rows != shape.columns) {
    refuse("{} is {} by {}, but a graph is a square matrix", options.path, shape.rows, shape.columns);
  }
  if (!std::is_same_v<T, bool> && is_complex(type_of(file))) {
    refuse("{} has complex values, which cannot be weights", options.path);
  }
  weft::Matrix<T> A = stored_entries<T>(file);
  // A NaN would vanish into a minimum.
  if (!std::is_same_v<T, bool> && !weft::ewise_mult(A, A, op::eq).reduce(op::land)) {
    refuse("{} has a weight that is not a number", options.path);
  }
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
  Listing(bool json, const std::string& members, const char* name) : json_(json) {
    if (json) fmt::print("{{{}, \"{}\": {{", members, name);
  }
  template <class Value>
  void add(Index vertex, Value value) {
    if (json_) {
      fmt::print("{}\"{}\": {}", std::exchange(separator_, ", "), vertex, value);
    } else {
      fmt::print("{}\t{}\n", vertex, value);
    }
  }
  void close() const {
    if (json_) fmt::print("}}}}\n");
  }

 private:
  bool json_;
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
void print_search(weft::Matrix<T> A, const char* name, const GraphOptions& options, const Search& search) {
  Index source = options.source;
  std::vector<Index> kept;
  // With scattered ids the result stays sparse, and each round would cost as much as all that was found before it.
  if (source < A.rows() && A.rows() / kMostVerticesPerEdge > A.entries()) {
    kept = drop_isolated(A, source);
    source = std::lower_bound(kept.begin(), kept.end(), source) - kept.begin();
  }
  const auto found =
      watched("searching", "frontier", [&](const auto& progress) { return search(A, source, progress); });
  Listing listing(options.json, fmt::format(R"("source": {}, "reached": {})", options.source, found.entries()), name);
  for (const auto& [vertex, value] : found) listing.add(numbered(kept, vertex), value);
  listing.close();
}

template <class T>
void print_distances(const weft::Matrix<T>& A, const GraphOptions& options) {
  print_search(A, "distances", options, weft::graph::sssp<T>);
}

weft::Matrix<bool> read_pattern(const GraphOptions& options) {
  return as_graph<bool>(read_matrix(options.path, nullptr), options);
}

}  // namespace

void print_levels(const GraphOptions& options) {
  print_search(read_pattern(options), "levels", options, weft::graph::bfs<bool>);
}

void print_distances(const GraphOptions& options) {
  const Matrix file = read_matrix(options.path, nullptr);
  const weft::Matrix<double> A = as_graph<double>(file, options);
  if (is_real(type_of(file))) return print_distances(A, options);
  if (A.apply(op::abs).reduce(op::plus) < weft::graph::kMostIntegerWeight) {
    return print_distances(as_graph<int64_t>(file, options), options);
  }
  fmt::print(stderr, "weft: the distances might not fit in int64, so they are computed in fp64\n");
  print_distances(A, options);
}

void print_ranks(const GraphOptions& options) {
  weft::Matrix<double> A = options.weighted ? as_graph<double>(read_matrix(options.path, nullptr), options)
                                            : weft::Matrix<double>(read_pattern(options));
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
  Listing listing(options.json, fmt::format(R"("vertices": {})", ranks.size()), "ranks");
  for (const Index v : order) listing.add(numbered(kept, v), ranks[v]);
  listing.close();
}

void print_triangles(const GraphOptions& options) {
  const weft::Matrix<bool> A = read_pattern(options);
  const uint64_t count = watched("counting triangles", "", [&](const auto&) { return weft::graph::triangles(A); });
  print_count("triangles", count, options);
}

void print_components(const GraphOptions& options) {
  weft::Matrix<bool> A = read_pattern(options);
  const std::vector<Index> kept = keep_vertices(A, options);
  const auto label = [&](const auto& progress) { return weft::graph::components(A, progress); };
  const std::vector<Index> least = watched("joining components", "changed", label).values();
  Index count = 0;
  for (Index v = 0; v < least.size(); v++) count += least[v] == v;
  if (options.count) return print_count("count", count, options);

  Listing listing(options.json, fmt::format(R"("count": {})", count), "components");
  for (Index v = 0; v < least.size(); v++) listing.add(numbered(kept, v), numbered(kept, least[v]));
  listing.close();
}

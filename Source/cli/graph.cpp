// The commands that give every vertex a score or a group.
#include <algorithm>
#include <numeric>
#include <random>

#include "graph_input.hpp"
#include "listing.hpp"

namespace {

using weft::graph::Progress;

// Prints what algorithm(A, progress) gives each vertex, under `name`.
template <class Score, class Edges, class Algorithm>
void print_scores(Graph<Edges> graph, const char* name, const char* left, const GraphOptions& options,
                  const Algorithm& algorithm) {
  const std::vector<Index> kept = keep_vertices(graph.A, options);
  const auto run = [&](const Progress& progress) { return algorithm(graph.A, progress); };
  list_scores<Score>(watched(name, left, run), kept, graph.labels, name, options);
}

// Likewise, where the algorithm gives the least vertex of each vertex's group.
template <class Algorithm>
void print_groups(const char* name, const GraphOptions& options, const Algorithm& algorithm) {
  auto graph = read_as<bool>(options);
  const std::vector<Index> kept = keep_vertices(graph.A, options);
  const auto run = [&](const Progress& progress) { return algorithm(graph.A, progress); };
  list_groups(watched(name, "left", run).values(), kept, graph.labels, name, options);
}

// The same ones in every run.
std::vector<Index> some_vertices(Index n, Index count) {
  std::vector<Index> all(n), some;
  std::iota(all.begin(), all.end(), 0);
  std::sample(all.begin(), all.end(), std::back_inserter(some), count, std::mt19937_64());
  return some;
}

}  // namespace

void print_ranks(const GraphOptions& options) {
  const auto settings = pagerank_settings<weft::graph::PageRankOptions>(options);
  const auto rank = [&](const auto& A, const Progress& progress) {
    return weft::graph::pagerank(A, settings, progress);
  };
  print_scores<double>(read_weighted(options), "ranks", "change", options, rank);
}

void print_triangles(const GraphOptions& options) {
  auto graph = read_as<bool>(options);
  if (options.per_vertex) {
    const auto count = [](const auto& A, const Progress& progress) {
      return weft::graph::Clustering(A).triangles(progress);
    };
    return print_scores<uint64_t>(std::move(graph), "triangles", "left", options, count);
  }
  const auto count = [&](const Progress& progress) { return weft::graph::count_triangles(graph.A, progress); };
  print_count("triangles", watched("counting triangles", "left", count), options);
}

void print_clustering(const GraphOptions& options) {
  const auto measure = [&](const auto& A, const Progress& progress) {
    if (A.reduce(op::min) < 0) refuse("{} has a negative weight, which cannot be a strength", options.path);
    return weft::graph::Clustering(A, {.directed = options.directed, .weighted = options.weighted})
        .coefficients(progress);
  };
  print_scores<double>(read_weighted(options), "clustering", "left", options, measure);
}

void print_cores(const GraphOptions& options) {
  const auto peel = [&](const auto& A, const Progress& progress) {
    return weft::graph::core_numbers(A, options.directed, progress);
  };
  print_scores<Index>(read_as<bool>(options), "cores", "left", options, peel);
}

void print_betweenness(const GraphOptions& options) {
  const auto measure = [&](const auto& A, const Progress& progress) {
    const Index n = A.rows(), sources = std::min(options.samples.value_or(n), n);
    weft::graph::BetweennessOptions settings = {.weighted = options.weighted};
    if (sources < n) settings.sources = some_vertices(n, sources);
    const auto count = static_cast<double>(n);
    const double pairs = n < 3 ? 1 : (count - 1) * (count - 2) * (static_cast<double>(sources) / count);
    return weft::Vector<double>(weft::graph::betweenness(A, settings, progress) / pairs);
  };
  print_scores<double>(read_weighted(for_lengths(options)), "betweenness", "sources left", options, measure);
}

void print_components(const GraphOptions& options) {
  print_groups("components", options, [&](const auto& A, const Progress& progress) {
    if (!options.strong) return weft::graph::components(A, progress);
    return weft::graph::least_members(weft::graph::strong_components(A, progress).values());
  });
}

void print_communities(const GraphOptions& options) {
  print_groups("communities", options, weft::graph::communities<bool>);
}

// The commands that give every vertex a score or a group.
#include <algorithm>
#include <numeric>
#include <random>

#include "graph_input.hpp"
#include "listing.hpp"

namespace {

using weft::graph::Progress;

// The number alone, or a JSON object with that one member.
void print_count(const char* name, uint64_t count, const GraphOptions& options) {
  if (options.json) {
    fmt::print("{{\"{}\": {}}}\n", name, count);
  } else {
    fmt::print("{}\n", count);
  }
}

// Prints what algorithm(A, progress) gives each vertex, under `name`. A missing score is 0.
template <class Score, class T, class Algorithm>
void print_scores(Graph<T> graph, const char* name, const char* left, const GraphOptions& options,
                  const Algorithm& algorithm) {
  const std::vector<Index> kept = keep_vertices(graph.A, options);
  std::vector<Score> scores(graph.A.rows());
  const auto run = [&](const Progress& progress) { return algorithm(graph.A, progress); };
  for (const auto& [v, score] : watched(name, left, run)) scores[v] = static_cast<Score>(score);

  std::vector<Index> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  if (options.top) {
    std::stable_sort(order.begin(), order.end(), [&](Index u, Index v) { return scores[u] > scores[v]; });
    order.resize(std::min<size_t>(order.size(), *options.top));
  }
  Listing listing(options.json, graph.labels, fmt::format(R"("vertices": {})", scores.size()), name);
  for (const Index v : order) listing.add(numbered(kept, v), scores[v]);
  listing.close();
}

// Likewise, where the algorithm gives the least vertex of each vertex's group.
template <class Algorithm>
void print_groups(const char* name, const GraphOptions& options, const Algorithm& algorithm) {
  Graph<bool> graph = read_as<bool>(options);
  const std::vector<Index> kept = keep_vertices(graph.A, options);
  const auto run = [&](const Progress& progress) { return algorithm(graph.A, progress); };
  const std::vector<Index> least = watched(name, "left", run).values();
  Index count = 0;
  for (Index v = 0; v < least.size(); v++) count += least[v] == v;
  if (options.count) return print_count("count", count, options);

  Listing listing(options.json, graph.labels, fmt::format(R"("count": {})", count), name);
  for (Index v = 0; v < least.size(); v++) {
    const Index root = numbered(kept, least[v]);
    listing.add(numbered(kept, v), options.json ? graph.labels.as_json_value(root) : graph.labels.as_text(root));
  }
  listing.close();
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
  weft::graph::PageRankOptions settings = {.weighted = options.weighted};
  settings.damping = options.damping.value_or(settings.damping);
  settings.tolerance = options.tolerance.value_or(settings.tolerance);
  settings.max_rounds = options.max_rounds.value_or(settings.max_rounds);
  const auto rank = [&](const auto& A, const Progress& progress) {
    return weft::graph::pagerank(A, settings, progress);
  };
  print_scores<double>(read_weighted(options), "ranks", "change", options, rank);
}

void print_triangles(const GraphOptions& options) {
  Graph<bool> graph = read_as<bool>(options);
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

// The commands that search from a source: bfs, sssp and path.
#include <algorithm>

#include "graph_input.hpp"
#include "listing.hpp"

namespace {

// With scattered ids a search's result stays sparse, and each round would cost as much as all that was found before
// it. So this may renumber the graph and the ends. It returns what keep_vertices would.
template <class T>
std::vector<Index> pack_vertices(weft::Matrix<T>& A, const std::vector<Index*>& ends) {
  constexpr Index kMostVerticesPerEdge = 4;
  if (A.rows() / kMostVerticesPerEdge <= A.entries()) return {};
  std::vector<Index> also;
  also.reserve(ends.size());
  for (const Index* end : ends) also.push_back(*end);
  std::vector<Index> kept = drop_isolated(A, also);
  for (Index* end : ends) *end = std::lower_bound(kept.begin(), kept.end(), *end) - kept.begin();
  return kept;
}

// Runs search(A, source, progress), and prints what it finds under `name`.
template <class T, class Search>
void print_search(weft::Matrix<T> A, const Labels& labels, const char* name, const GraphOptions& options,
                  const Search& search) {
  const Index start = labels.find(options.source);
  Index source = start;
  const std::vector<Index> kept = pack_vertices(A, {&source});
  const auto found =
      watched("searching", "frontier", [&](const auto& progress) { return search(A, source, progress); });
  list_reached(found, kept, labels, start, name, options);
}

template <class T>
void print_path_in(weft::Matrix<T> A, const Labels& labels, const GraphOptions& options) {
  const Index start = labels.find(options.source), end = labels.find(options.target, "--target");
  Index source = start, target = end;
  const std::vector<Index> kept = pack_vertices(A, {&source, &target});
  const weft::graph::ShortestPaths<T> paths(A);
  const weft::graph::Search search{.sources = {source}, .target = target};
  const auto distance =
      watched("searching", "frontier", [&](const auto& progress) { return paths.distances(search, progress); });
  if (!distance.get(target)) refuse("there is no path from {} to {}", labels.as_text(start), labels.as_text(end));
  const std::string members = fmt::format(R"("source": {}, "target": {}, "length": {})", labels.as_json_value(start),
                                          labels.as_json_value(end), distance.at(target));
  const std::vector<Index> path = weft::graph::path_to(paths.parents(search, distance), target);
  if (path.empty()) refuse("the weights lose so much in rounding that the path cannot be traced");
  Listing listing(options.json, labels, members, "path");
  for (const Index v : path) listing.add(numbered(kept, v), distance.at(v));
  listing.close();
}

}  // namespace

void print_levels(const GraphOptions& options) {
  auto [A, labels] = read_as<bool>(options);
  print_search(std::move(A), labels, "levels", options, weft::graph::bfs<bool>);
}

void print_distances(const GraphOptions& options) {
  with_lengths(options, [&]<class T>(const weft::Matrix<T>& A, const Labels& labels) {
    print_search(A, labels, "distances", options, weft::graph::sssp<T>);
  });
}

void print_path(const GraphOptions& options) {
  if (!options.unweighted) {
    return with_lengths(options, [&](const auto& A, const Labels& labels) { print_path_in(A, labels, options); });
  }
  const auto [A, labels] = read_as<bool>(options);
  print_path_in(weft::graph::parts::ones<int64_t>(A), labels, options);
}

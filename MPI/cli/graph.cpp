// The graph commands. The first rank gathers the one vector that a command prints.
#include "listing.hpp"
#include "spread.hpp"

// These two are here so that graph_input.hpp finds them by their argument.
namespace weft::mpi {

template <class T>
Matrix<T> joining_sides(const Matrix<T>& A) {
  Entries<T> own = A.local_entries();
  for (Index& column : own.columns) column += A.rows();
  const Index n = A.rows() + A.columns();
  const Matrix<T> forth(A.grid(), n, n, own.rows, own.columns, own.values);
  return forth + forth.t();
}

// Only the first rank gets the old numbers.
template <class T>
std::vector<Index> drop_isolated(Matrix<T>& A) {
  const Vector<T> used = A.reduce_rows(op::any) + A.reduce_columns(op::any);
  std::vector<Index> kept = used.gather(0).indices(), numbers(kept.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  const Matrix<bool> chooser(A.grid(), used.entries(), A.rows(), numbers, kept, std::vector(kept.size(), true));
  const Matrix<T> rows = weft::product(chooser, A, Semiring{op::any, op::second}.on<T>());
  A = weft::product(rows, chooser.t(), Semiring{op::any, op::first}.on<T>());
  return kept;
}

}  // namespace weft::mpi

namespace {

template <class Search>
void print_search(const Labels& labels, const char* name, const GraphOptions& options, const Search& search) {
  const Index source = labels.find(options.source);
  const auto found = search(source).gather(0);
  if (is_speaker) list_reached(found, {}, labels, source, name, options);
}

}  // namespace

void distributed::print_levels(const GraphOptions& options) {
  const auto graph = read_as<bool, read_spread>(options);
  print_search(graph.labels, "levels", options, [&](Index source) { return weft::graph::bfs(graph.A, source); });
}

void distributed::print_distances(const GraphOptions& options) {
  with_lengths<read_spread>(options, [&](const auto& A, const Labels& labels) {
    print_search(labels, "distances", options, [&](Index source) { return weft::graph::sssp(A, source); });
  });
}

void distributed::print_ranks(const GraphOptions& options) {
  auto [A, labels] = read_weighted<read_spread>(options);
  const std::vector<Index> kept = keep_vertices(A, options);
  const auto settings = pagerank_settings<mpi::PageRankOptions>(options);
  const weft::Vector<double> ranks = weft::graph::pagerank(A, settings).gather(0);
  if (is_speaker) list_scores<double>(ranks, kept, labels, "ranks", options);
}

void distributed::print_triangles(const GraphOptions& options) {
  auto [A, labels] = read_as<bool, read_spread>(options);
  if (!options.per_vertex) {
    const uint64_t count = weft::graph::triangles(A);
    if (is_speaker) print_count("triangles", count, options);
    return;
  }
  const std::vector<Index> kept = keep_vertices(A, options);
  const weft::Vector<int64_t> counts = weft::graph::triangles_by_vertex(A).gather(0);
  if (is_speaker) list_scores<uint64_t>(counts, kept, labels, "triangles", options);
}

void distributed::print_components(const GraphOptions& options) {
  auto [A, labels] = read_as<bool, read_spread>(options);
  const std::vector<Index> kept = keep_vertices(A, options);
  const weft::Vector<Index> least =
      (options.strong ? weft::graph::least_of_strong_components(A) : weft::graph::components(A)).gather(0);
  if (is_speaker) list_groups(least.values(), kept, labels, "components", options);
}

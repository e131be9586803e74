// From a file to the graph that an algorithm of weft.hpp takes. weft-mpi shares this, with its own reader and its own
// joining_sides and drop_isolated.
#pragma once

#include <unistd.h>

#include <weft.hpp>

#include "commands.hpp"
#include "labels.hpp"
#include "typed.hpp"

namespace op = weft::op;
using weft::Index;

constexpr double kBytesPerVertex = 64;  // a few full vectors

// Its rows and then its columns are the vertices, and every edge goes both ways.
template <class T>
weft::Matrix<T> joining_sides(const weft::Matrix<T>& A) {
  const weft::Matrix<T> within_rows(A.rows(), A.rows()), within_columns(A.columns(), A.columns()), back = A.t();
  const GrB_Matrix tiles[] = {within_rows.handle(), A.handle(), back.handle(), within_columns.handle()};
  weft::Matrix<T> whole(A.rows() + A.columns(), A.rows() + A.columns());
  check(GxB_Matrix_concat(whole.handle(), tiles, 2, 2, nullptr));
  return whole;
}

template <class T, class File>
auto as_graph(const File& graph, const GraphOptions& options) {
  const auto& file = graph.matrix;
  const Shape shape = shape_of(file);
  if (shape.rows != shape.columns && !graph.vertices.bipartite) {
    refuse("{} is {} by {}, but a graph is a square matrix; for two sets of vertices, say --bipartite", options.path,
           shape.rows, shape.columns);
  }
  if (!std::is_same_v<T, bool> && is_complex(type_of(file))) {
    refuse("{} has complex values, which cannot be weights", options.path);
  }
  auto A = stored_entries<T>(graph);
  // A NaN would vanish into a minimum.
  if (!std::is_same_v<T, bool> && !weft::ewise_mult(A, A, op::eq).reduce(op::land)) {
    refuse("{} has a weight that is not a number", options.path);
  }
  if (graph.vertices.bipartite) {
    if (A.rows() + A.columns() > GxB_INDEX_MAX) refuse("the two sides have more than 2^60 vertices");
    return joining_sides(A);
  }
  if (options.undirected) A = weft::ewise_add(A, A.t(), op::min);
  return A;
}

// Renumbers the vertices that have edges, and `also`, in their order. Returns their old numbers.
template <class T>
std::vector<Index> drop_isolated(weft::Matrix<T>& A, const std::vector<Index>& also = {}) {
  weft::Vector<T> used = A.reduce_rows(op::any) + A.reduce_columns(op::any);
  for (const Index vertex : also) used.set(vertex, T{});
  std::vector<Index> kept = used.indices();
  A = A.extract(kept, kept);
  return kept;
}

// For the algorithms that give every vertex a value. Returns no numbers if the vertices are all as they were.
template <class Edges>
std::vector<Index> keep_vertices(Edges& A, const GraphOptions& options) {
  if (options.skip_isolated) return drop_isolated(A);
  const double memory = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (static_cast<double>(A.rows()) * kBytesPerVertex > memory) {
    refuse("{} numbers its vertices up to {}, too many for memory; --skip-isolated keeps only those with edges",
           options.path, A.rows() - 1);
  }
  return {};
}

inline Index numbered(const std::vector<Index>& kept, Index vertex) { return kept.empty() ? vertex : kept[vertex]; }

template <class File>
Labels labels_of(const File& file) {
  return {file.vertices, shape_of(file.matrix)};
}

template <class Edges>
struct Graph {
  Edges A;
  Labels labels;
};
template <class Edges>
Graph(Edges, Labels) -> Graph<Edges>;

// The file's own matrix is gone by the time that an algorithm runs.
template <class T, auto Read = read_graph>
auto read_as(const GraphOptions& options) {
  const auto file = Read(options.path, nullptr, options.input);
  return Graph{as_graph<T>(file, options), labels_of(file)};
}

// With the file's weights if --weighted is given, and otherwise with ones.
template <auto Read = read_graph>
auto read_weighted(const GraphOptions& options) {
  if (options.weighted) return read_as<double, Read>(options);
  auto graph = read_as<bool, Read>(options);
  return Graph{weft::graph::parts::ones<double>(graph.A), std::move(graph.labels)};
}

// Of an edge that is listed twice, a path takes the shorter.
inline GraphOptions for_lengths(GraphOptions options) {
  if (options.input.duplicates == Weft_DUPLICATES_DEFAULT) options.input.duplicates = Weft_DUPLICATES_MIN;
  return options;
}

// Calls print(the graph, its labels), with integers for lengths if they will do.
template <auto Read = read_graph, class Print>
void with_lengths(const GraphOptions& options, const Print& print) {
  const auto file = Read(options.path, nullptr, for_lengths(options).input);
  const auto A = as_graph<double>(file, options);
  if (is_real(type_of(file.matrix))) return print(A, labels_of(file));
  if (A.apply(op::abs).reduce(op::plus) < weft::graph::kMostIntegerWeight)
    return print(as_graph<int64_t>(file, options), labels_of(file));
  remark("the distances might not fit in int64, so they are computed in fp64");
  print(A, labels_of(file));
}

template <class Settings>
Settings pagerank_settings(const GraphOptions& options) {
  Settings settings = {.weighted = options.weighted};
  settings.damping = options.damping.value_or(settings.damping);
  settings.tolerance = options.tolerance.value_or(settings.tolerance);
  settings.max_rounds = options.max_rounds.value_or(settings.max_rounds);
  return settings;
}

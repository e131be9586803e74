// Part of weft.hpp: a graph in a file, with the names of its vertices. Matrix::read and write serve a matrix alone.
#pragma once

#include <algorithm>

#include "matrix.hpp"

namespace weft {
inline namespace v1 {

enum class Duplicates { usual, sum, min, max, first, error };  // as Weft_Duplicates

// See Weft_ReadOptions.
struct ReadOptions {
  std::string columns;         // "SOURCE,TARGET" or "SOURCE,TARGET,WEIGHT", each a heading or a number from 1
  std::optional<bool> header;  // whether the first line is one
  bool names = false;          // ids are names, even if they look like numbers
  bool bipartite = false;
  std::optional<Index> first_vertex;
  Duplicates duplicates = Duplicates::usual;
  std::string encoding;
};

// What the rows and columns of a matrix stand for.
struct Vertices {
  std::vector<std::string> names;         // of the rows, and unless it is bipartite of the columns; none if numbered
  std::vector<std::string> column_names;  // of a bipartite graph
  Index first = 0;                        // without names: the number of row 0
  bool bipartite = false;

  // The row that has a name. This looks through them all, so put them in a map to find many.
  std::optional<Index> find(const std::string& name) const {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional<Index>(static_cast<Index>(found - names.begin()));
  }
};

template <class T>
struct GraphFile {
  Matrix<T> matrix;
  Vertices vertices;
  std::string note;  // one line that says what the reader assumed, or empty; show it to the user
};

namespace detail {

// It points into `options`.
inline Weft_ReadOptions c_options(const ReadOptions& options, GrB_Type type) {
  Weft_ReadOptions given = {};
  given.type = type;
  given.columns = options.columns.empty() ? nullptr : options.columns.c_str();
  given.header = !options.header ? Weft_HEADER_GUESS : *options.header ? Weft_HEADER_YES : Weft_HEADER_NO;
  given.names = options.names;
  given.bipartite = options.bipartite;
  given.has_first_vertex = options.first_vertex.has_value();
  given.first_vertex = options.first_vertex.value_or(0);
  given.duplicates = static_cast<Weft_Duplicates>(options.duplicates);
  given.encoding = options.encoding.empty() ? nullptr : options.encoding.c_str();
  return given;
}

}  // namespace detail

template <class T>
GraphFile<T> read_graph(const std::string& path, const ReadOptions& options = {}) {
  const auto type = detail::type_of<T>();
  const Weft_ReadOptions given = detail::c_options(options, type.get());

  Weft_Vertices read = {};
  const std::unique_ptr<Weft_Vertices, GrB_Info (*)(Weft_Vertices*)> owner(&read, Weft_Vertices_free);
  const auto create = [&](GrB_Matrix* made) { return Weft_Graph_read(made, &read, path.c_str(), &given); };
  Matrix<T> matrix(detail::make(GrB_Matrix_free, create, type));
  Vertices vertices;
  vertices.first = read.first_vertex;
  vertices.bipartite = read.bipartite;
  if (read.row_names) vertices.names.assign(read.row_names, read.row_names + matrix.rows());
  if (read.row_names && read.bipartite) {
    vertices.column_names.assign(read.column_names, read.column_names + matrix.columns());
  }
  return {std::move(matrix), std::move(vertices), read.note};
}

// In the format that the name calls for.
template <class T>
void write_graph(const std::string& path, const Matrix<T>& matrix, const Vertices& vertices) {
  const auto pointers = [](const std::vector<std::string>& names, Index count) {
    if (names.size() != count) throw Error(GrB_DIMENSION_MISMATCH, "write_graph: each vertex must have one name");
    std::vector<const char*> list(names.size() + 1);
    std::transform(names.begin(), names.end(), list.begin(), [](const std::string& name) { return name.c_str(); });
    return list;
  };
  Weft_Vertices given = {};
  given.first_vertex = vertices.first;
  given.bipartite = vertices.bipartite;
  std::vector<const char*> rows, columns;
  if (!vertices.names.empty()) {
    rows = pointers(vertices.names, matrix.rows());
    if (vertices.bipartite) columns = pointers(vertices.column_names, matrix.columns());
    given.row_names = rows.data();
    given.column_names = vertices.bipartite ? columns.data() : rows.data();
  }
  weft::check(Weft_Graph_write(matrix.handle(), &given, path.c_str(), nullptr));
}

}  // namespace v1
}  // namespace weft

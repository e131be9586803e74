// The files that commands read and write: a matrix, and what its rows and columns stand for.
#pragma once

#include <optional>
#include <vector>

#include "library.hpp"

// The flags that every command has for its input. See Weft_ReadOptions.
struct InputOptions {
  std::string columns, encoding;
  std::string member;  // of an archive
  Weft_Header header = Weft_HEADER_GUESS;
  bool names = false, bipartite = false;
  std::optional<uint64_t> first_vertex;
  Weft_Duplicates duplicates = Weft_DUPLICATES_DEFAULT;
};

// It points into `options`.
Weft_ReadOptions for_library(const InputOptions& options, GrB_Type type);

// A name for each row, or for each column.
struct Names {
  std::vector<const char*> list;
  std::vector<std::shared_ptr<const void>> owners;  // of the text
};

struct Vertices {
  std::shared_ptr<const Names> rows, columns;  // null if numbered, and the same unless bipartite
  uint64_t first = 0;
  bool bipartite = false;
};

struct GraphFile {
  Matrix matrix;
  Vertices vertices;
  std::string note;  // what the reader assumed
};

// Anything that the library reads, also inside an archive, or SciPy's .npz. "-" is the standard input.
GraphFile load_graph(const std::string& path, GrB_Type type, const InputOptions& options);
// The same, with progress on a terminal, and the note on stderr.
GraphFile read_graph(const std::string& path, GrB_Type type, const InputOptions& options);

// "-" is the standard output. With no format, the path decides it.
void write_graph(const Matrix& matrix, const Vertices& vertices, const std::string& path,
                 const std::string& format = "");

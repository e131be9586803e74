// What goes with a matrix in a file: how to read it, and what its rows and columns stand for.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/names.hpp"
#include "storage/matrix.hpp"
#include "weft/files.h"

namespace weft::io {

// See Weft_ReadOptions.
struct ReadOptions {
  const Type* type = nullptr;
  std::vector<std::string> columns;  // none, two or three
  Weft_Header header = Weft_HEADER_GUESS;
  bool names = false, bipartite = false;
  std::optional<uint64_t> first_vertex;
  Weft_Duplicates duplicates = Weft_DUPLICATES_DEFAULT;
  std::string encoding;
  bool wants_vertices = true;  // false if the caller takes only the matrix
};

// What the reader assumed, in phrases such as "skipped 2 title lines".
using Notes = std::vector<std::string>;

struct Vertices {
  std::shared_ptr<Names> rows, columns;  // null if numbered, and one table unless bipartite
  uint64_t first = 0;
  bool bipartite = false;
};

struct Graph {
  Matrix matrix;
  Vertices vertices;
  Notes notes;
};

}  // namespace weft::io

// What a file says of itself in the comments that open it. Those are Weft's own lines, KONECT's two, and SNAP's.
//
//   # weft: size ROWS COLUMNS      # weft: names              % sym unweighted          # Undirected graph: ...
//   # weft: first-vertex NUMBER    # weft: vertex NAME        % EDGES ROWS COLUMNS
//   # weft: bipartite              # weft: column NAME
#pragma once

#include <optional>
#include <vector>

#include "io/text/document.hpp"

namespace weft::text {

struct Size {
  int64_t rows = 0, columns = 0;
};

struct Declarations {
  std::optional<Size> size;  // exact
  Size least_size;
  std::optional<uint64_t> first_vertex;
  bool undirected = false, bipartite = false;
  bool konect = false;  // so there is no header, and a fourth column is a time
  bool names = false;   // ids are names, and an apostrophe at the start of one is an escape
  // Those of a Matrix Market file, or in an edge list those with no edges.
  std::vector<std::string> row_names, column_names;
};

Declarations read_declarations(const Document& document);

// A name as a declaration has it: one word, which a spreadsheet leaves alone.
std::string percent_encoded(string_view name);

}  // namespace weft::text

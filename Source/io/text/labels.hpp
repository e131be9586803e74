// The vertices of a matrix as a text file has them: as fields of an edge list, and in the comments that
// declarations.hpp reads.
#pragma once

#include <string>
#include <vector>

#include "io/text/fields.hpp"
#include "storage/operand.hpp"
#include "weft/files.h"

namespace weft::text {

class Labels {
 public:
  // Throws GrB_INVALID_VALUE for names that would not read back.
  Labels(const Weft_Vertices& vertices, int64_t rows, int64_t columns);

  bool has_names() const { return vertices_.row_names != nullptr; }
  bool is_bipartite() const { return vertices_.bipartite || two_tables_; }
  uint64_t first_vertex() const { return vertices_.first_vertex; }

  // A name, in quotes if it needs them, and with an apostrophe before it if a spreadsheet might run it as a formula.
  string_view field(uint64_t index, bool is_column) const {
    const Side& side = sides_[is_column && two_tables_];
    return string_view(side.fields).substr(side.starts[index], side.starts[index + 1] - side.starts[index]);
  }

  std::string for_matrix_market() const;
  // The matrix is in a sparse form.
  std::string for_edge_list(const Operand& sparse) const;

 private:
  struct Side {
    const char* const* names = nullptr;
    int64_t count = 0;
    std::string fields;
    std::vector<size_t> starts;
  };

  void prepare(Side& side);
  std::string common_lines(char mark, bool declares_names) const;
  // Of each vertex that is not marked.
  std::string name_lines(char mark, const std::vector<bool> marked[2]) const;

  const Weft_Vertices& vertices_;
  bool two_tables_;
  Side sides_[2];
  bool reads_as_names_ = true;  // even with no comment that says so
};

}  // namespace weft::text

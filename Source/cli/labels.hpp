// The vertices of a graph as the user knows them, by the file's own names or numbers. In a bipartite graph the rows
// come first, and then the columns.
#pragma once

#include "graph_file.hpp"

class Labels {
 public:
  Labels(Vertices vertices, Shape shape);

  // The vertex that `label` stands for, or the first if there is none. Throws unless there is one.
  GrB_Index find(const std::optional<std::string>& label, const char* flag = "--source") const;

  // For a line of text. A name is written as in JSON only if it would otherwise break the line up.
  std::string as_text(GrB_Index vertex) const;
  std::string as_json_key(GrB_Index vertex) const;
  // A number stays one.
  std::string as_json_value(GrB_Index vertex) const;

 private:
  bool is_column(GrB_Index vertex) const { return vertices_.bipartite && vertex >= shape_.rows; }
  bool is_number() const { return !vertices_.rows && !shows_sides_; }
  std::string label(GrB_Index vertex) const;
  std::optional<GrB_Index> find_on_side(std::string_view id, bool among_columns, const char* flag) const;

  Vertices vertices_;
  Shape shape_;
  bool shows_sides_ = false;  // as "row:1" and "column:1", where the two sides have an id in common
};

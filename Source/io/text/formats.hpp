// Matrices from text files, and back.
#pragma once

#include "io/graph.hpp"
#include "io/text/document.hpp"
#include "storage/operand.hpp"

namespace weft::text {

// Whether the file is meant as Matrix Market, even if its banner is wrong or missing.
bool is_matrix_market(const Document& document);
io::Graph read_matrix_market(const Document& document, const io::ReadOptions& options);

bool is_dimacs(const Document& document);
io::Graph read_dimacs(const Document& document, const io::ReadOptions& options);

// Throws, with the format's name, for Pajek, METIS, GraphML and their like.
void refuse_foreign_format(const Document& document, const io::ReadOptions& options);
io::Graph read_edge_list(Document& document, const io::ReadOptions& options);

enum class Style { matrix_market, tabs, commas };
struct Printing {
  Style style;
  bool compresses;
  const std::string& path;       // for messages
  io::Processes processes = {};  // each has some of the rows
};
// Calls emit on each piece of the text, in order.
void print_text(const Operand& operand, const Weft_Vertices& vertices, const Printing& printing,
                FunctionRef<void(string_view)> emit);

// The type's name on a "%%GraphBLAS type" line, as LAGraph spells it.
string_view type_line_name(const Type& type);

}  // namespace weft::text

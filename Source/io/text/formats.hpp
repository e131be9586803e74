// Matrices from text files, and back. A null `type` stands for the file's own.
#pragma once

#include "io/text/document.hpp"
#include "storage/operand.hpp"

namespace weft::text {

// Whether the file is meant as Matrix Market, even if its banner is wrong or missing.
bool is_matrix_market(const Document& document);
Matrix read_matrix_market(const Document& document, const Type* type);
Matrix read_edge_list(const Document& document, const Type* type);

enum class Style { matrix_market, tabs, commas };
void write_text(const Operand& operand, Style style, bool compress, const std::string& path);

// With the rows and the columns after it, the first line of an edge list whose edges do not imply its size.
constexpr string_view kSizeComment = "# weft: size ";

// The type's name on a "%%GraphBLAS type" line, as LAGraph spells it.
string_view type_line_name(const Type& type);

}  // namespace weft::text

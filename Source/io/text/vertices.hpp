// The vertices that the entries of a text file mention, by number or by name.
#pragma once

#include "io/graph.hpp"
#include "io/text/declarations.hpp"
#include "io/text/table.hpp"

namespace weft::text {

// One more than the largest row, and than the largest column.
Size size_needed(const Entries& entries, const io::Processes& processes);

// Adds a note if many vertices of a square matrix have no edge, or if only the numbering from 0 made the first.
void note_unused_vertices(const Document& document, const Entries& entries, io::Graph& graph, bool may_start_later);

// Makes the tables of names, the declared ones last, and turns the entries' spellings into their numbers.
void number_names(Entries& entries, const Declarations& declared, io::Vertices& vertices);

// Finishes the tables, and refuses a name that is not UTF-8.
void check_names(const Table& table, const Entries& entries, io::Vertices& vertices);

}  // namespace weft::text

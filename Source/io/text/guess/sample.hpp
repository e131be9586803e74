// The first lines of an edge list, as a table. This folder has all the guessing, and all that it makes is a Layout for
// the strict parser, and notes that say what was assumed.
#pragma once

#include "io/graph.hpp"
#include "io/text/declarations.hpp"
#include "io/text/layout.hpp"

namespace weft::text {

using Row = std::vector<string_view>;

struct Sample {
  char separator = kBlanks;
  string_view header_line;  // null if there is none
  Row headings;             // one for each column; R leaves out that of its row names, which is then empty here
  std::vector<string_view> lines;
  std::vector<Row> rows;        // those lines, split
  string_view body;             // all of the file below the header
  bool has_attributes = false;  // lines end in a dictionary, which the rows leave out

  size_t width() const { return !headings.empty() ? headings.size() : rows.empty() ? 2 : rows[0].size(); }
  // The fields of a column that are not empty.
  Row column(size_t k) const;
  bool is_blank(size_t k) const { return (k >= headings.size() || headings[k].empty()) && column(k).empty(); }
  // For messages: a column's heading, or else its number.
  std::string label(size_t column) const;
  // At the top of the table.
  [[noreturn]] void refuse(const Document& document, const std::string& cause) const;
};

struct Choice {
  enum class Ground { asked, headings, guessed };

  std::vector<size_t> columns;  // the source, the target and perhaps the weight
  Ground ground;
};

// Finds the separator, any titles and the header.
Sample take_sample(const Document& document, const io::ReadOptions& options, const Declarations& declared,
                   io::Notes& notes);

Choice choose_columns(const Document& document, const Sample& sample, const io::ReadOptions& options,
                      const Declarations& declared);

// Chooses the columns, and whether ids are names.
Layout choose_layout(const Document& document, const Sample& sample, const io::ReadOptions& options,
                     const Declarations& declared, io::Notes& notes);

// True if an early weight, such as 0,25, can only be read that way.
bool has_decimal_commas(const Document& document, string_view body, const Layout& layout);

}  // namespace weft::text

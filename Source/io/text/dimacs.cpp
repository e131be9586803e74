// The graph files of the DIMACS challenges. After "p sp VERTICES ARCS" each line is "a FROM TO LENGTH", and after
// "p edge VERTICES EDGES" each is an undirected "e FROM TO". Vertices count from 1.
#include "io/text/assemble.hpp"
#include "io/text/formats.hpp"
#include "io/text/share.hpp"

namespace weft::text {
namespace {

// Moves `text` past the first line that is no comment, and returns that.
string_view take_problem_line(string_view& text) {
  string_view line;
  while (!text.empty() && !has_content(line, Syntax::dimacs)) line = take_line(text);
  return line;
}

}  // namespace

bool is_dimacs(const Document& document) {
  string_view text = document.text();
  const std::vector<string_view> words = split(take_problem_line(text), kBlanks);
  return words.size() == 4 && words[0] == "p" && is_letter(words[1].empty() ? ' ' : words[1][0]) &&
         to_count(words[2]) && to_count(words[3]);
}

io::Graph read_dimacs(const Document& document, const io::ReadOptions& options) {
  string_view body = document.text();
  const string_view problem = take_problem_line(body);
  const std::vector<string_view> words = split(problem, kBlanks);
  const bool has_arcs = words[1] == "sp";
  if (!has_arcs && words[1] != "edge" && words[1] != "col") {
    document.refuse(problem, "this is a DIMACS problem of the kind {}, and only sp and edge are read",
                    quoted(words[1]));
  }
  const int64_t vertices = to_count(words[2]).value_or(0), stated = to_count(words[3]).value_or(0);
  Layout layout = {.syntax = Syntax::dimacs,
                   .roles = {Role::keyword, Role::row, Role::column},
                   .first_index = 1,
                   .keyword = has_arcs ? "a" : "e"};
  layout.rows = layout.columns = vertices;
  if (has_arcs) layout.roles.push_back(Role::real);

  const Table table(document, body, Syntax::dimacs);
  const int64_t copies = has_arcs ? 1 : 2;
  Entries entries = table.parse_in_own_type(layout, options.type, copies * table.lines());
  // Some files count an undirected edge at both ends.
  if (table.all_lines() != stated && (has_arcs || 2 * table.all_lines() != stated)) {
    document.refuse(problem, "this line gives {} edges, but the file has {}", stated, table.all_lines());
  }
  bring_together(table, entries, copies);
  if (!has_arcs) mirror_edges(entries);
  return {.matrix = assemble(table, entries, vertices, vertices, options.duplicates, options.type),
          .vertices = {.first = 1}};
}

}  // namespace weft::text

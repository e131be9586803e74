// Formats that Weft does not read, and that might otherwise pass for edge lists.
#include <algorithm>

#include "io/text/fields.hpp"
#include "io/text/formats.hpp"
#include "io/text/numbers.hpp"

namespace weft::text {
namespace {

std::vector<int64_t> counts_in(string_view line) {
  std::vector<int64_t> counts;
  for (const string_view word : split(line, kBlanks)) {
    const std::optional<int64_t> count = to_count(word);
    if (!count) return {};
    counts.push_back(*count);
  }
  return counts;
}

// A line of counts, and then the neighbours of each vertex, from 1, with every edge listed at both ends.
bool is_metis(string_view line, string_view rest, const std::string& name) {
  // Without its extension, a large one is left to the parser, which finds lines of different widths.
  constexpr int64_t kMostUnnamed = 1000;
  const std::vector<int64_t> counts = counts_in(line);
  const bool is_named = name.ends_with(".graph") || name.ends_with(".metis");
  if (counts.size() < 2 || counts.size() > 4 || (!is_named && counts[0] > kMostUnnamed)) return false;
  int64_t vertices = 0, neighbours = 0, blanks_at_end = 0;
  while (!rest.empty() && vertices - blanks_at_end <= counts[0]) {
    const string_view next = take_line(rest);
    if (starts_comment(next)) continue;
    vertices++;
    blanks_at_end = has_content(next) ? 0 : blanks_at_end + 1;
    if (is_named) continue;
    for (const int64_t neighbour : counts_in(next)) {
      if (neighbour < 1 || neighbour > counts[0] || neighbour == vertices) return false;
      neighbours++;
    }
  }
  const bool has_a_line_each = vertices >= counts[0] && vertices - blanks_at_end <= counts[0];
  return has_a_line_each && counts[1] > 0 && (is_named || (neighbours == 2 * counts[1] && counts[0] > 2));
}

// A title, the counts of its lines, and then a type such as RUA with the matrix's size.
bool is_rutherford_boeing(string_view text) {
  take_line(text);
  const size_t line_counts = counts_in(take_line(text)).size();
  const string_view third = take_line(text);
  const std::string type = lower_case(third.substr(0, 4));
  const auto is_one_of = [](char c, string_view letters) { return letters.find(c) != letters.npos; };
  return line_counts >= 4 && type.size() == 4 && is_one_of(type[0], "rcpiq") && is_one_of(type[1], "suhzr") &&
         is_one_of(type[2], "ae") && counts_in(third.substr(3)).size() >= 3;
}

const char* format_opened_by(const std::string& start) {
  const auto opens = [&](std::initializer_list<string_view> openings) {
    return std::any_of(openings.begin(), openings.end(),
                       [&](string_view opening) { return start.starts_with(opening); });
  };
  const auto has = [&](string_view text) { return start.find(text) != start.npos; };
  if (opens({"*vertices", "*network", "*arcs", "*edges"})) return "Pajek";
  if (opens({"<?xml", "<graphml", "<gexf", "<!doctype", "<html"})) {
    return has("<graphml") ? "GraphML" : has("<gexf") ? "GEXF" : "XML or HTML";
  }
  if (opens({"graph", "creator \""}) && (has("graph [") || has("graph\n[") || has("graph\r\n["))) return "GML";
  if (opens({"graph ", "digraph", "strict "}) && has("{") && (has("->") || has("--"))) return "Graphviz DOT";
  if (opens({"{\"", "[{", "[[", "{\n", "[\n", "{\r", "[\r"})) return "JSON";
  return nullptr;
}

}  // namespace

void refuse_foreign_format(const Document& document, const io::ReadOptions& options) {
  constexpr size_t kLookedAt = 1024;
  if (options.names || document.text().starts_with("# weft: ")) return;
  string_view rest = document.text(), line, start;
  while (!rest.empty() && !has_content(line)) {
    start = rest;
    line = take_line(rest);
  }
  const char* format = format_opened_by(lower_case(trimmed(start.substr(0, kLookedAt))));
  if (!format && is_rutherford_boeing(document.text())) format = "Rutherford-Boeing";
  std::string name = lower_case(document.path());
  if (name.ends_with(".gz")) name.resize(name.rfind('.'));
  if (!format && options.header == Weft_HEADER_GUESS && is_metis(line, rest, name)) {
    document.refuse(line,
                    "this looks like a METIS file, which Weft does not read; convert it to an edge list, or if it is "
                    "one, say --no-header");
  }
  if (format) {
    document.refuse(line, "this is a {} file, which Weft does not read; export it as an edge list or as Matrix Market",
                    format);
  }
}

}  // namespace weft::text

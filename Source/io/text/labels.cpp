#include "io/text/labels.hpp"

#include "io/encoding.hpp"
#include "io/names.hpp"
#include "io/text/declarations.hpp"
#include "io/text/guess/headings.hpp"
#include "kernels/rows.h"

namespace weft::text {
namespace {

bool needs_apostrophe(string_view name) {
  return string_view("=+-@'\t\r").find(name[0]) != string_view::npos ||
         (name[0] == ' ' && !trimmed(name).empty() && needs_apostrophe(trimmed(name)));
}

// Those around a number keep it text in a spreadsheet that honours them.
bool needs_quotes(string_view name) {
  return name.find_first_of("\",;|\t\r\n\f{") != name.npos || trimmed(name) != name || starts_comment(name) ||
         name[0] == '#' || is_digit(name[0]) || name.starts_with(kByteOrderMark);
}

void require_valid(const char* const* names, int64_t count) {
  io::Names seen;
  for (int64_t k = 0; k < count; k++) {
    const string_view name = names[k] ? names[k] : "";
    if (name.empty() || name.size() > io::Names::kLongest) {
      fail(GrB_INVALID_VALUE, "name {} is empty, or longer than {} bytes", k, io::Names::kLongest);
    }
    if (seen.number(name) != k) fail(GrB_INVALID_VALUE, "two vertices are named {}", quoted(name));
  }
  if (const int64_t bad = io::find_invalid_utf8(names, count); bad >= 0) {
    fail(GrB_INVALID_VALUE, "the name {} is not UTF-8", quoted(names[bad]));
  }
}

}  // namespace

Labels::Labels(const Weft_Vertices& vertices, int64_t rows, int64_t columns)
    : vertices_(vertices),
      two_tables_(has_names() && (vertices.bipartite || vertices.row_names != vertices.column_names)),
      sides_{{.names = vertices.row_names, .count = rows}, {.names = vertices.column_names, .count = columns}} {
  if (has_names() != (vertices.column_names != nullptr))
    fail(GrB_INVALID_VALUE, "only the rows or the columns have names");
  if (vertices.first_vertex > static_cast<uint64_t>(kMaxDimension))
    fail(GrB_INVALID_VALUE, "the first vertex is over 2^60");
  if (!has_names()) return;
  if (vertices.row_names == vertices.column_names && rows != columns) {
    fail(GrB_INVALID_VALUE, "the rows and columns of a {}-by-{} matrix cannot share their names", rows, columns);
  }
  prepare(sides_[0]);
  if (two_tables_) prepare(sides_[1]);
}

void Labels::prepare(Side& side) {
  require_valid(side.names, side.count);
  side.starts.push_back(0);
  for (int64_t k = 0; k < side.count; k++) {
    const string_view name = side.names[k];
    const bool escapes = needs_apostrophe(name), quotes = escapes || needs_quotes(name);
    reads_as_names_ &= !escapes && !is_numeric(trimmed(name)) && !is_end(meaning_of(name)) && has_content(name);
    side.fields.append(quotes ? "\"" : "").append(escapes ? "'" : "");
    for (const char c : name) side.fields.append(c == '"' ? 2 : 1, c);
    side.fields.append(quotes ? "\"" : "");
    side.starts.push_back(side.fields.size());
  }
}

std::string Labels::common_lines(char mark, bool declares_names) const {
  std::string lines;
  if (declares_names) lines += fmt::format("{} weft: names\n", mark);
  if (is_bipartite()) lines += fmt::format("{} weft: bipartite\n", mark);
  if (!has_names() && first_vertex() != 0) lines += fmt::format("{} weft: first-vertex {}\n", mark, first_vertex());
  return lines;
}

std::string Labels::name_lines(char mark, const std::vector<bool> marked[2]) const {
  std::string lines;
  for (int s = 0; s < (two_tables_ ? 2 : 1); s++) {
    for (int64_t k = 0; k < sides_[s].count; k++) {
      if (marked && marked[s][k]) continue;
      lines += fmt::format("{} weft: {} {}\n", mark, s == 0 ? "vertex" : "column", percent_encoded(sides_[s].names[k]));
    }
  }
  return lines;
}

std::string Labels::for_matrix_market() const {
  return common_lines('%', has_names()) + (has_names() ? name_lines('%', nullptr) : "");
}

std::string Labels::for_edge_list(const Operand& sparse) const {
  if (!has_names()) return common_lines('#', /*declares_names=*/false);
  std::vector<bool> has_edge[2] = {std::vector<bool>(sides_[0].count), std::vector<bool>(sides_[1].count)};
  const weft_matrix a = sparse.matrix.view();
  for (int64_t k = 0; k < a.stored_rows && a.entries > 0; k++) {
    const row entries = stored_row(&a, k);
    for (int64_t p = entries.begin; p < entries.end; p++) {
      has_edge[two_tables_ && sparse.transposed][row_number(&a, k)] = true;
      has_edge[two_tables_ && !sparse.transposed][column_at(&a, entries, p)] = true;
    }
  }
  const std::string isolated = name_lines('#', has_edge);
  return common_lines('#', !reads_as_names_ || !isolated.empty() || a.entries == 0) + isolated;
}

}  // namespace weft::text

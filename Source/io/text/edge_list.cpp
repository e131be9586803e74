// The edge-list reader. The lines above the first edge decide the layout: a header that names the source and target
// columns, or else the first line that starts with two numbers. Every later line must fit that layout.
#include <algorithm>
#include <optional>

#include "io/text/formats.hpp"
#include "io/text/table.hpp"

namespace weft::text {
namespace {

constexpr char kSeparators[] = {';', ',', '|', kBlanks};
constexpr char kHeaderSeparators[] = {';', ',', '|', '\t', kBlanks};
constexpr int kMostTitleLines = 20;
constexpr int kSampledLines = 1000;

// Column names, in lower case and without punctuation.
constexpr string_view kSourceNames =
    " source src from fromnode fromnodeid fromid sourceid sourcenode srcid start origin tail row i u node1 id1 ";
constexpr string_view kTargetNames =
    " target dst dest destination to tonode tonodeid toid targetid targetnode dstid end head column col j v node2 id2 ";
constexpr string_view kWeightNames = " weight weights edgeweight w value val cost distance dist length capacity count ";
constexpr string_view kIgnoredNames =
    "  id index edge edgeid key type label name time timestamp date comment note notes ";

struct Shape {
  Layout layout;
  string_view body;
  bool named = false;  // whether a header names the columns
};

struct Size {
  int64_t rows = 0, columns = 0;
};

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_numeric(string_view field) { return is_number(field, {.decimal_comma = true}); }

// "Weight (kg)" is "weight".
bool is_among(string_view field, string_view names) {
  std::string name = lower_case(field.substr(0, field.find_first_of("([")));
  std::erase_if(name, [](char c) { return !is_letter(c) && !is_digit(c); });
  return names.find(" " + name + " ") != names.npos;
}

Role role_of_heading(string_view name) {
  if (is_among(name, kSourceNames)) return Role::row;
  if (is_among(name, kTargetNames)) return Role::column;
  return is_among(name, kWeightNames) ? Role::real : Role::ignored;
}

std::optional<Layout> layout_from_header(const Document& document, string_view line, char separator) {
  Layout layout = {separator};
  std::vector<size_t> unknown;
  const std::vector<string_view> names = split(line, separator);
  for (const string_view name : names) {
    const Role role = role_of_heading(name);
    if (role == Role::ignored && !is_among(name, kIgnoredNames)) unknown.push_back(layout.roles.size());
    layout.roles.push_back(role);
  }
  // With blanks, a title such as "Trips from here to there" is no header.
  if (!layout.has(Role::row) || !layout.has(Role::column) || (separator == kBlanks && unknown.size() > 1)) return {};
  for (const Role role : {Role::row, Role::column, Role::real}) {
    if (std::count(layout.roles.begin(), layout.roles.end(), role) > 1) {
      document.refuse(line, "two columns have the same meaning; name just one each 'source', 'target' and 'weight'");
    }
  }
  if (layout.has(Role::real) || unknown.empty()) return layout;
  if (unknown.size() > 1 || unknown[0] + 1 != names.size()) {
    document.refuse(line, "it is unclear whether the column {} holds the weights; name it 'weight', or remove it",
                    quoted(names[unknown[0]]));
  }
  layout.roles.back() = Role::real;
  return layout;
}

// `above` is the title or header just above, if any.
std::optional<Layout> layout_from_edge(const Document& document, string_view line, char separator, string_view above) {
  const std::vector<string_view> fields = split(line, separator), names = split(above, separator);
  Layout layout = {separator};
  const auto taken = [&] { return layout.roles.size(); };
  while (taken() < fields.size() && fields[taken()].empty()) layout.roles.push_back(Role::empty);
  if (fields.size() < taken() + 2 || !is_numeric(fields[taken()]) || !is_numeric(fields[taken() + 1])) return {};
  // Row numbers, as pandas and R write them, have an empty heading.
  if (fields.size() >= taken() + 3 && names.size() == fields.size() && is_among(names[taken()], kIgnoredNames)) {
    layout.roles.push_back(Role::ignored);
  }
  const size_t count = fields.size() - taken();
  if (count > 3) {
    document.refuse(line,
                    "an edge has 2 or 3 fields, not {}; to choose among them, add a header that names the "
                    "columns 'source', 'target' and 'weight'",
                    count);
  }
  layout.roles.insert(layout.roles.end(), {Role::row, Role::column});
  if (count == 3) layout.roles.push_back(Role::real);
  return layout;
}

// What was skipped must not be edges gone wrong.
void require_titles(const Document& document, const std::vector<string_view>& skipped, const Layout& layout) {
  int as_wide_as_edges = 0;  // a header is, but just one line can be that
  for (auto line = skipped.rbegin(); line != skipped.rend(); ++line) {
    const std::vector<string_view> fields = split(*line, layout.separator);
    const auto numbers = std::count_if(fields.begin(), fields.end(), is_numeric);
    const bool as_wide = fields.size() == layout.roles.size();
    as_wide_as_edges += as_wide;
    const bool wordless = numbers > 0 && std::none_of(line->begin(), line->end(), is_letter);
    const bool damaged = line == skipped.rbegin() && numbers >= (as_wide ? 1 : 2);
    if (wordless || damaged || as_wide_as_edges > 1) {
      document.refuse(*line, "{} is not an edge of two vertex numbers; if it is a title or a count, start it with #",
                      quoted(*line));
    }
  }
}

// Some programs write the header as a comment. A comment has no say, so it must not disagree with the columns' order.
void require_agreeing_comment(const Document& document, string_view comment, const Layout& layout) {
  const size_t start = comment.find_first_not_of("#% \t");
  if (start == comment.npos) return;
  const std::vector<string_view> names = split(comment.substr(start), layout.separator);
  if (names.size() != layout.roles.size()) return;
  const auto role_named = [&](string_view known) -> std::optional<Role> {
    const auto name = std::find_if(names.begin(), names.end(), [&](string_view one) { return is_among(one, known); });
    return name == names.end() ? std::nullopt : std::optional(layout.roles[name - names.begin()]);
  };
  const std::optional<Role> source = role_named(kSourceNames), target = role_named(kTargetNames);
  if (source && target && (source != Role::row || target != Role::column)) {
    document.refuse(comment,
                    "this comment names the columns in an unusual order; if it is the header, remove the mark that "
                    "starts it, and otherwise delete it");
  }
}

std::optional<Size> stated_size(const Document& document) {
  string_view text = document.text();
  const string_view line = take_line(text);
  if (!line.starts_with(kSizeComment)) return {};
  Fields fields(line.substr(kSizeComment.size()), kBlanks);
  const auto dimension = [&] {
    int64_t number = 0;
    const Fault fault = number_type(*builtin_type(TypeCode::int64)).parse(fields.next(), {.whole = true}, &number);
    if (fault != Fault::none || number < 0 || number > kMaxDimension) {
      document.refuse(line, "the size must be two integers from 0 to 2^60");
    }
    return number;
  };
  return Size{dimension(), dimension()};
}

Shape find_shape(const Document& document, bool may_be_empty) {
  std::vector<string_view> skipped;
  string_view comment;
  for (string_view rest = document.text(); !rest.empty() && skipped.size() <= kMostTitleLines;) {
    const string_view from_here = rest, line = take_line(rest);
    if (starts_comment(line)) comment = line;
    if (!has_content(line)) continue;
    for (const char separator : kHeaderSeparators) {
      if (auto layout = layout_from_header(document, line, separator)) {
        return {.layout = *layout, .body = rest, .named = true};
      }
    }
    for (const char separator : kSeparators) {
      if (auto layout = layout_from_edge(document, line, separator, skipped.empty() ? "" : skipped.back())) {
        require_titles(document, skipped, *layout);
        require_agreeing_comment(document, comment, *layout);
        return {.layout = *layout, .body = from_here};
      }
    }
    skipped.push_back(line);
  }
  if (skipped.empty() && may_be_empty) return {.layout = {.separator = kBlanks, .roles = {Role::row, Role::column}}};
  if (skipped.empty()) document.refuse(document.text(), "the file holds no edges and no Matrix Market banner");
  document.refuse(skipped[0],
                  "expected a Matrix Market banner, or an edge as two vertex numbers and perhaps a weight, not {}",
                  quoted(skipped[0]));
}

std::vector<string_view> sample_weights(const Shape& shape) {
  const std::vector<Role>& roles = shape.layout.roles;
  const size_t column = std::find(roles.begin(), roles.end(), Role::real) - roles.begin();
  std::vector<string_view> weights;
  string_view rest = shape.body;
  for (int sampled = 0; sampled < kSampledLines && !rest.empty(); sampled++) {
    const std::vector<string_view> fields = split(take_line(rest), shape.layout.separator);
    if (column < fields.size() && is_numeric(fields[column])) weights.push_back(fields[column]);
  }
  return weights;
}

// Whether some weight has a `mark` that can only be a decimal one.
bool shows_decimal_mark(const std::vector<string_view>& weights, char mark) {
  return std::any_of(weights.begin(), weights.end(), [mark](string_view weight) {
    return weight.find(mark) != weight.npos && !might_group_thousands(weight, mark);
  });
}

// True if an early weight, such as 0,25, can only be read that way.
bool has_decimal_commas(const Document& document, const Shape& shape) {
  const std::vector<string_view> weights = sample_weights(shape);
  if (shows_decimal_mark(weights, ',')) return true;
  // Where lists take semicolons, 1.234 among whole numbers usually means 1234.
  const auto is_whole = [](string_view weight) { return weight.find('.') == weight.npos; };
  if (shape.layout.separator == ';' && !shows_decimal_mark(weights, '.') &&
      std::any_of(weights.begin(), weights.end(), is_whole)) {
    const auto unclear = std::find_if_not(weights.begin(), weights.end(), is_whole);
    if (unclear != weights.end()) {
      document.refuse(*unclear, "the point in {} may separate thousands; remove it, or separate the fields with commas",
                      quoted(*unclear));
    }
  }
  return false;
}

// Unless asked for another, the type is bool without weights, and a 64-bit integer if one holds them all.
Entries parse_edges(const Table& table, Layout layout, const Type* type) {
  if (type || !layout.has(Role::real)) {
    return table.parse(layout, type ? type : builtin_type(TypeCode::boolean), table.lines());
  }
  layout.style.whole = true;
  for (const TypeCode integer : {TypeCode::int64, TypeCode::uint64}) {
    try {
      return table.parse(layout, builtin_type(integer), table.lines());
    } catch (const Error& error) {
      if (error.code() != GrB_INVALID_VALUE) throw;
    }
  }
  layout.style.whole = false;
  return table.parse(layout, builtin_type(TypeCode::fp64), table.lines());
}

int64_t count_vertices(const Entries& entries) {
  const int threads = threads_for(entries.count);
  std::vector<int64_t> counts(threads);
  parallel_tasks(threads, threads, [&](int64_t piece, int) {
    int64_t largest = -1;
    const int64_t last = piece_start(entries.count, threads, piece + 1);
    for (int64_t e = piece_start(entries.count, threads, piece); e < last; e++) {
      largest = std::max({largest, entries.rows.as<int64_t>()[e], entries.columns.as<int64_t>()[e]});
    }
    counts[piece] = largest + 1;
  });
  return *std::max_element(counts.begin(), counts.end());
}

// Many programs open a list with "vertices edges" or "rows columns entries", which would pass for an edge.
void require_no_counts(const Table& table, const Layout& layout, const Entries& entries) {
  constexpr int64_t kFewestEdges = 4;  // with fewer, the numbers too often agree by chance
  const int64_t others = entries.count - 1, *rows = entries.rows.as<int64_t>(),
                *columns = entries.columns.as<int64_t>();
  if (others < kFewestEdges || split(table.line(0), layout.separator).back() != std::to_string(others)) return;
  const int64_t last_column = layout.has(Role::real) ? columns[0] : rows[0];
  if (last_column > others && !layout.has(Role::real)) return;
  if (find_first(others, [&](int64_t e) { return rows[e + 1] > rows[0] || columns[e + 1] > last_column; }) >= 0) return;
  table.document().refuse(table.line(0),
                          "{} may be a line of counts; if so, start it with #, and if it is an edge, put a header "
                          "that names the columns 'source' and 'target' above it",
                          quoted(table.line(0)));
}

}  // namespace

Matrix read_edge_list(const Document& document, const Type* type) {
  const std::optional<Size> size = stated_size(document);
  Shape shape = find_shape(document, size.has_value());
  if (size) {
    shape.layout.rows = size->rows;
    shape.layout.columns = size->columns;
  }
  shape.layout.style.decimal_comma = has_decimal_commas(document, shape);
  const Table table(document, shape.body);
  const Entries entries = parse_edges(table, shape.layout, type);
  if (size) return table.assemble(entries, size->rows, size->columns);
  if (!shape.named) require_no_counts(table, shape.layout, entries);
  const int64_t n = count_vertices(entries);
  return table.assemble(entries, n, n);
}

}  // namespace weft::text

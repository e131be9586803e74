// The Matrix Market reader (Boisvert, Pozo and Remington, NIST, 1996), with vectors and LAGraph's type line.
#include <algorithm>
#include <cstring>
#include <initializer_list>

#include "io/encoding.hpp"
#include "io/text/assemble.hpp"
#include "io/text/declarations.hpp"
#include "io/text/formats.hpp"
#include "io/text/share.hpp"

namespace weft::text {
namespace {

// Both are in the order of the words that read_banner accepts.
enum class Field { real, complex, integer, pattern, real_alias, unsigned_integer };
enum class Symmetry { general, symmetric, skew, hermitian };

struct Header {
  bool vector = false, array = false;
  Field field = Field::real;
  Symmetry symmetry = Symmetry::general;
  const Type* type = nullptr;
  int64_t rows = 0, columns = 1, lines = 0;
  string_view size_line, body;
  bool size_is_commented = false;
};

// What follows `keyword` on a line such as "%%MatrixMarket ...", or a null view.
string_view after_keyword(string_view line, string_view keyword) {
  const size_t percent = line.find_first_not_of(" \t\"");
  const size_t word = line.find_first_not_of('%', percent);
  if (word == line.npos || word == percent || lower_case(line.substr(word, keyword.size())) != keyword) return {};
  line.remove_prefix(word + keyword.size());
  return line.substr(0, line.find_last_not_of(" \t\r\",;") + 1);
}

// Moves `text` past the banner, and returns the banner's words. The search ends at the first line of numbers, or
// after more lines than any title has.
string_view find_banner(string_view& text) {
  constexpr int kMostTitles = 1000;
  for (int titles = 0; !text.empty() && titles < kMostTitles;) {
    const string_view line = take_line(text);
    if (const string_view banner = after_keyword(line, "matrixmarket"); banner.data()) return banner;
    if (has_content(line) && line.find_first_not_of("0123456789 \t\r,;|\".+-eE") == line.npos) break;
    titles += has_content(line, Syntax::text);
  }
  return {};
}

int choose(const Document& document, string_view word, const char* what, std::initializer_list<string_view> choices) {
  const auto found = std::find(choices.begin(), choices.end(), lower_case(word));
  if (found != choices.end()) return static_cast<int>(found - choices.begin());
  std::string list;
  for (const string_view choice : choices) list.append(list.empty() ? "" : ", ").append(choice);
  document.refuse(word, "the banner's {} is {}; it must be one of: {}", what, word.empty() ? "missing" : quoted(word),
                  list);
}

void read_banner(const Document& document, string_view banner, Header& header) {
  Fields words(banner, kBlanks);
  header.vector = choose(document, words.next(), "object", {"matrix", "vector"}) == 1;
  header.array = choose(document, words.next(), "format", {"coordinate", "array"}) == 1;
  header.field = static_cast<Field>(
      choose(document, words.next(), "field", {"real", "complex", "integer", "pattern", "double", "unsigned-integer"}));
  header.symmetry = static_cast<Symmetry>(
      choose(document, words.next(), "symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"}));
  if (!words.done()) document.refuse(banner, "the banner has a word too many: {}", quoted(words.next()));
  if (header.vector && header.symmetry != Symmetry::general) document.refuse(banner, "a vector has no symmetry");
  if (header.field == Field::pattern && (header.array || header.symmetry == Symmetry::skew)) {
    document.refuse(banner, "a pattern cannot be {}", header.array ? "an array" : "skew-symmetric");
  }
  constexpr TypeCode kTypeOfField[] = {TypeCode::fp64,    TypeCode::fc64, TypeCode::int64,
                                       TypeCode::boolean, TypeCode::fp64, TypeCode::uint64};
  header.type = builtin_type(kTypeOfField[static_cast<int>(header.field)]);
}

// "%%GraphBLAS type int8_t", or the older "%%GraphBLAS GrB_INT8".
const Type* read_type_line(const Document& document, string_view words) {
  std::string name;
  for (const string_view word : split(words, kBlanks)) {
    if (lower_case(word) != "type") name.append(name.empty() ? "" : " ").append(lower_case(word));
  }
  for (auto code = static_cast<int>(TypeCode::boolean); code < static_cast<int>(TypeCode::user); code++) {
    const Type* type = builtin_type(static_cast<TypeCode>(code));
    if (name == type_line_name(*type) || name == lower_case(type->symbol)) return type;
  }
  document.refuse(words, "{} is not a built-in GraphBLAS type", quoted(name));
}

void read_sizes(const Document& document, Header& header) {
  Fields fields(header.size_line, kBlanks);
  const auto size = [&](const char* what) {
    const string_view field = fields.next();
    if (field.empty()) document.refuse(field, "the size line lacks the number of {}", what);
    const std::optional<int64_t> number = to_count(field);
    if (!number) document.refuse(field, "the number of {}, {}, is not an integer from 0 to 2^60", what, quoted(field));
    return *number;
  };
  const int64_t n = header.rows = size("rows");
  if (!header.vector) header.columns = size("columns");
  if (header.symmetry != Symmetry::general && n != header.columns) {
    document.refuse(header.size_line, "a matrix with a symmetry must be square, not {} by {}", n, header.columns);
  }
  if (!header.array) {
    header.lines = size("entries");
  } else if (header.symmetry == Symmetry::general) {
    header.lines = saturating_product(n, header.columns);
  } else {
    header.lines = saturating_product(n, header.symmetry == Symmetry::skew ? n - 1 : n + 1) / 2;
  }
  if (!fields.done()) {
    document.refuse(header.size_line, "the size line has a field too many: {}", quoted(fields.next()));
  }
}

// The Network Repository puts a % before the size line. `line` is the first after it, and `rest` all the others.
bool is_commented_size(const Document& document, string_view comment, string_view line, string_view rest) {
  const std::vector<string_view> sizes = split(comment, kBlanks), first = split(line, kBlanks);
  if (sizes.size() != 3 || !std::all_of(sizes.begin(), sizes.end(), to_count)) return false;
  const int64_t others = Table(document, rest).all_lines();
  return to_count(sizes[2]) == others + 1 && (first.size() != 3 || to_count(first[2]) != others);
}

Header read_header(const Document& document) {
  Header header = {.body = document.text()};
  const string_view banner = find_banner(header.body);
  if (!banner.data()) {
    document.refuse(document.text(), "{}; expected a banner such as '%%MatrixMarket matrix coordinate real general'",
                    document.text().empty() ? "the file is empty" : "the banner is wrong or missing");
  }
  read_banner(document, banner, header);
  string_view comment;
  while (!has_content(header.size_line)) {
    if (header.size_line.starts_with('%')) comment = header.size_line.substr(1);
    if (header.body.empty()) document.refuse(header.body, "the file ends before the line that gives its size");
    header.size_line = take_line(header.body);
    const string_view type = after_keyword(header.size_line, "graphblas");
    if (type.data() && header.size_line.find("%%") != string_view::npos) header.type = read_type_line(document, type);
  }
  if (!header.array && !header.vector && is_commented_size(document, comment, header.size_line, header.body)) {
    header.body = document.text().substr(header.size_line.data() - document.text().data());
    header.size_line = comment;
    header.size_is_commented = true;
  }
  read_sizes(document, header);
  return header;
}

void require_stated_count(const Table& table, const Header& header) {
  const Document& document = table.document();
  if (table.all_lines() > header.lines) {
    const int64_t extra = header.lines - table.earlier_lines();
    const int64_t line = extra >= 0 && extra < table.lines() ? document.line_number(table.line(extra)) : 0;
    throw document.refusal(document.processes().largest(line),
                           fmt::format("there are more entries than the {} that the size line gives", header.lines));
  }
  if (table.all_lines() < header.lines) {
    const int64_t line = document.line_number(header.body.substr(header.body.size()));
    throw document.refusal(document.processes().largest(line),
                           fmt::format("the file ends after {} of the {} entries that the size line gives",
                                       table.all_lines(), header.lines));
  }
}

Layout layout_of(const Header& header) {
  Layout layout = {.first_index = 1};
  layout.rows = header.rows;
  layout.columns = header.columns;
  layout.style.whole = number_type(*header.type).integral || header.field == Field::integer;
  if (!header.array) layout.roles.push_back(Role::row);
  if (!header.array && !header.vector) layout.roles.push_back(Role::column);
  if (header.field != Field::pattern) layout.roles.push_back(Role::real);
  if (header.field == Field::complex) layout.roles.push_back(Role::imaginary);
  return layout;
}

// An array lists each column in turn: all of it, or with a symmetry what is on or below the diagonal.
void place_array(const Header& header, const Table& table, Entries& entries) {
  const bool general = header.symmetry == Symmetry::general, skew = header.symmetry == Symmetry::skew;
  uint64_t *rows = entries.rows.as<uint64_t>(), *columns = entries.columns.as<uint64_t>();
  const auto place = [&](int64_t first, int64_t last) {
    for (int64_t j = first; j < last; j++) {
      const int64_t top = general ? 0 : j + skew;
      const int64_t start = j * (header.rows - skew) - (general ? 0 : j * (j - 1) / 2) - table.earlier_lines();
      const int64_t end = std::min(start + header.rows - top, entries.count);
      for (int64_t entry = std::max<int64_t>(start, 0); entry < end; entry++) {
        rows[entry] = top + entry - start;
        columns[entry] = j;
      }
    }
  };
  if (entries.count > 0) parallel_ranges(header.columns, place, header.rows);
}

// So that an array is always a full matrix.
void add_zero_diagonal(int64_t n, Entries& entries) {
  std::memset(entries.values.as<char>() + entries.count * entries.type->size, 0, n * entries.type->size);
  for (int64_t i = 0; i < n; i++, entries.count++) {
    entries.rows.as<int64_t>()[entries.count] = entries.columns.as<int64_t>()[entries.count] = i;
  }
}

void mirror_entries(const Table& table, Symmetry symmetry, Entries& entries) {
  const NumberType number = number_type(*entries.type);
  mirror(entries, [&](int64_t entry, char* value) {
    if (number.complex && symmetry != Symmetry::symmetric) number.negate(value + number.size);
    if (symmetry == Symmetry::skew && !number.negate(value)) {
      table.refuse(entries, entry, fmt::format("the negated value does not fit in {}", c_name(*entries.type)));
    }
  });
}

void require_zero_diagonal(const Table& table, const Entries& entries) {
  const int64_t bad = find_first(entries.count, [&](int64_t e) {
    if (entries.rows.as<uint64_t>()[e] != entries.columns.as<uint64_t>()[e]) return false;
    bool nonzero = false;
    cast_value(&nonzero, builtin_type(TypeCode::boolean), entries.values.as<char>() + e * entries.type->size,
               entries.type);
    return nonzero;
  });
  if (bad >= 0) table.document().refuse(table.line(bad), "the diagonal of a skew-symmetric matrix must be zero");
}

// Either triangle may hold an entry, but a file that lists it in both would have it doubled.
void require_one_triangle(const Table& table, const Header& header, const Entries& entries) {
  const Entries listed = {.type = builtin_type(TypeCode::boolean),
                          .count = entries.listed,
                          .rows = entries.rows,
                          .columns = entries.columns};
  const Matrix pattern = assemble(table, listed, header.rows, header.columns);
  const int64_t *rows = entries.rows.as<int64_t>(), *columns = entries.columns.as<int64_t>();
  const int64_t bad = find_first(
      listed.count, [&](int64_t e) { return rows[e] < columns[e] && find_entry(pattern, columns[e], rows[e]) >= 0; });
  if (bad >= 0) {
    table.refuse(entries, bad,
                 "this entry's mirror image is listed too; keep one triangle, or make the "
                 "banner's symmetry 'general'");
  }
}

std::shared_ptr<io::Names> table_of(const Document& document, const std::vector<std::string>& list, int64_t count) {
  auto names = std::make_shared<io::Names>();
  for (const std::string& name : list) names->number(name);
  if (std::ssize(list) != count || names->count() != count || io::find_invalid_utf8(names->finish(), count) >= 0) {
    document.refuse(document.text(), "the comments do not give {} vertices a name each, distinct and in UTF-8", count);
  }
  return names;
}

// As Weft's own comments describe them.
io::Vertices declared_vertices(const Document& document, const Header& header, const io::ReadOptions& options) {
  if (!options.wants_vertices) return {};
  const Declarations declared = read_declarations(document);
  io::Vertices vertices = {.first = declared.first_vertex.value_or(0), .bipartite = declared.bipartite};
  if (!declared.names) return vertices;
  if (document.is_share()) document.refuse_names_in_share(document.text());
  vertices.rows = table_of(document, declared.row_names, header.rows);
  const bool two_tables = declared.bipartite || header.rows != header.columns;
  vertices.columns = two_tables ? table_of(document, declared.column_names, header.columns) : vertices.rows;
  return vertices;
}

}  // namespace

string_view type_line_name(const Type& type) {
  return type.code == TypeCode::fc32 ? "float complex" : type.code == TypeCode::fc64 ? "double complex" : c_name(type);
}

bool is_matrix_market(const Document& document) {
  constexpr size_t kLongestBanner = 80;
  string_view text = document.text();
  const std::string name = lower_case(document.path());
  const std::string start = lower_case(text.substr(0, std::min(text.find('\n'), kLongestBanner)));
  const bool like_banner = start.starts_with('%') && (start.find("matrix") != start.npos) &&
                           (start.find("coordinate") != start.npos || start.find("array") != start.npos);
  return like_banner || name.ends_with(".mtx") || name.ends_with(".mtx.gz") || find_banner(text).data();
}

io::Graph read_matrix_market(const Document& document, const io::ReadOptions& options) {
  const Header header = read_header(document);
  io::Graph graph = {.vertices = declared_vertices(document, header, options)};
  if (header.size_is_commented) {
    graph.notes.push_back(
        fmt::format("took the comment on line {} as the size line", document.line_number(header.size_line)));
  }
  const Table table(document, header.body);
  require_stated_count(table, header);
  const bool general = header.symmetry == Symmetry::general, skew = header.symmetry == Symmetry::skew;
  const int64_t copies = general ? 1 : 2,
                zeros = header.array && skew && document.processes().own() == 0 ? header.rows : 0;
  Layout layout = layout_of(header);
  if (header.field == Field::pattern && table.all_lines() > 0 &&
      split(table.first_line(), kBlanks).size() > layout.roles.size()) {
    layout.roles.push_back(Role::rest);
    graph.notes.emplace_back("skipped the values, since the banner says 'pattern'");
  }
  Entries entries = table.parse(layout, options.type ? options.type : header.type, copies * table.lines() + zeros);
  if (header.array) place_array(header, table, entries);
  if (skew) require_zero_diagonal(table, entries);
  if (!header.array) bring_together(table, entries, copies);
  if (!general) mirror_entries(table, header.symmetry, entries);
  if (zeros > 0) add_zero_diagonal(zeros, entries);
  graph.matrix = assemble(table, entries, header.rows, header.columns, options.duplicates, options.type);
  const bool has_values = entries.values || options.duplicates == Weft_DUPLICATES_SUM;
  if (!general && has_values && graph.matrix.entries < entries.count) require_one_triangle(table, header, entries);
  return graph;
}

}  // namespace weft::text

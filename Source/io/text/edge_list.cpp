// The edge-list reader. The first lines decide a layout (see guess/), and every later line must fit it.
#include <algorithm>

#include "io/text/assemble.hpp"
#include "io/text/formats.hpp"
#include "io/text/guess/headings.hpp"
#include "io/text/guess/sample.hpp"
#include "io/text/share.hpp"
#include "io/text/vertices.hpp"

namespace weft::text {
namespace {

// Many programs open a list with "vertices edges" or "rows columns entries", which would pass for an edge.
void check_for_counts(const Table& table, const Layout& layout, const Entries& entries, io::Notes& notes) {
  const io::Processes& processes = table.document().processes();
  const int64_t others = table.all_lines() - 1, *rows = entries.rows.as<int64_t>(),
                *columns = entries.columns.as<int64_t>();
  if (others < 1 || split(table.first_line(), layout.separator).back() != std::to_string(others)) return;
  const bool has_three = layout.has(Role::real), has_first = processes.own() == 0;
  const int64_t last_row = processes.largest(has_first ? rows[0] : 0);
  const int64_t last_column = has_three ? processes.largest(has_first ? columns[0] : 0) : last_row;
  if (last_column > others && !has_three) return;
  const auto any_from = [&](int64_t first, const auto& holds) {
    return processes.any(find_first(entries.count - first, [&](int64_t e) { return holds(first + e); }) >= 0);
  };
  if (any_from(has_first, [&](int64_t e) { return rows[e] > last_row || columns[e] > last_column; })) return;

  // With few edges the numbers often agree by chance, but less so if none is 0, as in Matrix Market.
  const bool from_one =
      has_three && layout.first_index == 0 && !any_from(0, [&](int64_t e) { return rows[e] == 0 || columns[e] == 0; });
  if (others >= (from_one ? 3 : 4)) {
    table.document().refuse(table.first_line(),
                            "{} may be a line of counts, such as a size line; if so, start it with # or say --header, "
                            "and if it is an edge, say --no-header",
                            quoted(table.first_line()));
  }
  notes.push_back(fmt::format("took {} as an edge, and not as a line of counts", quoted(trimmed(table.first_line()))));
}

// Where a line may start with text, a comment as wide as an edge may be one, such as "% change,rate".
void note_doubtful_comment(const Table& table, const Layout& layout, io::Notes& notes) {
  if (!layout.has_names && layout.syntax == Syntax::numbers) return;
  const std::optional<string_view> comment = table.find_skipped([&](string_view line) {
    line = trimmed(line);
    if (!starts_comment(line)) return false;
    const std::string unmarked = fmt::format("x{}", line.substr(1));
    const Row fields = split(unmarked, layout.separator, Syntax::text);
    const size_t weight = layout.column_of(Role::real);
    return fields.size() == layout.roles.size() && (weight == fields.size() || is_numeric(fields[weight]));
  });
  std::string note;
  if (comment) {
    note = fmt::format("took line {} as a comment (if {} is an edge, put its first field in quotes)",
                       table.document().line_number(*comment), quoted(trimmed(*comment)));
  }
  note = table.document().processes().first(note);
  if (!note.empty()) notes.push_back(note);
}

class EdgeList {
 public:
  EdgeList(const Document& document, const io::ReadOptions& options, io::Notes notes)
      : document_(document),
        options_(options),
        graph_{.notes = std::move(notes)},
        declared_(read_declarations(document)),
        sample_(take_sample(document, options, declared_, graph_.notes)),
        layout_(choose_layout(document, sample_, options, declared_, graph_.notes)) {
    layout_.style.decimal_comma = has_decimal_commas(document, sample_.body, layout_);
    graph_.vertices.bipartite = options.bipartite || declared_.bipartite;
    if (graph_.vertices.bipartite && (declared_.undirected || layout_.has(Role::direction))) {
      // An edge between two sets goes both ways as it is.
      declared_.undirected = false;
      std::replace(layout_.roles.begin(), layout_.roles.end(), Role::direction, Role::ignored);
    }
  }

  io::Graph read() && {
    if (layout_.has_names) {
      read_names();
      return std::move(graph_);
    }
    try {
      read_numbers();
    } catch (const LongIndex&) {
      const bool must_be_numbers = declared_.size || declared_.first_vertex || options_.first_vertex;
      if (!options_.wants_vertices || document_.is_share() || must_be_numbers) throw;
      graph_.notes.emplace_back("took the ids as names, since some are too long for numbers");
      layout_.has_names = true;
      read_names();
    }
    return std::move(graph_);
  }

 private:
  bool may_mirror() const { return declared_.undirected || layout_.has(Role::direction); }
  int64_t copies() const { return may_mirror() ? 2 : 1; }

  Entries parse(const Table& table) const {
    return table.parse_in_own_type(layout_, options_.type, copies() * table.lines());
  }

  void finish(const Table& table, Entries& entries, Size size) {
    const io::Processes& processes = document_.processes();
    bring_together(table, entries, copies());
    const bool mirrors = may_mirror() && !processes.all(lists_both_ways(entries, size.rows));
    if (mirrors) mirror_edges(entries);
    graph_.matrix = assemble(table, entries, size.rows, size.columns, options_.duplicates, options_.type);
    if (mirrors && entries.values && options_.duplicates == Weft_DUPLICATES_DEFAULT &&
        processes.any(graph_.matrix.entries < entries.count)) {
      graph_.notes.emplace_back("added the weights of edges that are listed again or both ways (see --duplicates)");
    }
    note_doubtful_comment(table, layout_, graph_.notes);
  }

  // Some files copy KONECT's first line, but not its way of counting.
  uint64_t first_vertex() {
    if (options_.first_vertex) return *options_.first_vertex;
    const auto has_zero = [&](const Row& row) { return row.size() >= 2 && (row[0] == "0" || row[1] == "0"); };
    if (!declared_.konect || std::none_of(sample_.rows.begin(), sample_.rows.end(), has_zero)) {
      return declared_.first_vertex.value_or(0);
    }
    graph_.notes.emplace_back("counted the ids from 0, though KONECT's count from 1");
    return 0;
  }

  void read_numbers() {
    layout_.first_index = graph_.vertices.first = first_vertex();
    if (declared_.size) {
      layout_.rows = declared_.size->rows;
      layout_.columns = declared_.size->columns;
    }
    const Table table(document_, sample_.body, layout_.syntax);
    Entries entries = parse(table);
    if (declared_.size) {
      if (may_mirror() && layout_.rows != layout_.columns) {
        document_.refuse(document_.text(), "an undirected graph cannot be {} by {}", layout_.rows, layout_.columns);
      }
      return finish(table, entries, *declared_.size);
    }
    const bool may_open_with_counts =
        sample_.headings.empty() && options_.header == Weft_HEADER_GUESS && !declared_.konect;
    if (may_open_with_counts) check_for_counts(table, layout_, entries, graph_.notes);

    Size size = size_needed(entries, document_.processes());
    size = {std::max(size.rows, declared_.least_size.rows), std::max(size.columns, declared_.least_size.columns)};
    if (!graph_.vertices.bipartite) size.rows = size.columns = std::max(size.rows, size.columns);
    finish(table, entries, size);
    if (options_.wants_vertices && !graph_.vertices.bipartite && !declared_.konect) {
      note_unused_vertices(document_, entries, graph_,
                           /*may_start_later=*/!options_.first_vertex && !declared_.first_vertex);
    }
  }

  void read_names() {
    const string_view top = sample_.lines.empty() ? sample_.body : sample_.lines[0];
    if (document_.is_share()) document_.refuse_names_in_share(top);
    if (!options_.wants_vertices) {
      document_.refuse(top, "the vertices have names, which a matrix alone would lose; read it with Weft_Graph_read");
    }
    if (options_.first_vertex) graph_.notes.emplace_back("--first-vertex does not apply to names");
    const Table table(document_, sample_.body, layout_.syntax);
    Entries entries = parse(table);
    number_names(entries, declared_, graph_.vertices);
    require_one_header(table, entries);
    check_names(table, entries, graph_.vertices);
    finish(table, entries, {graph_.vertices.rows->count(), graph_.vertices.columns->count()});
  }

  // Files that were joined end to end have theirs again.
  void require_one_header(const Table& table, const Entries& entries) const {
    if (sample_.headings.empty() || declared_.names) return;
    const auto heading = [&](Role role) { return sample_.headings[layout_.column_of(role)]; };
    const int64_t source = graph_.vertices.rows->find(heading(Role::row));
    const int64_t target = graph_.vertices.columns->find(heading(Role::column));
    if (source < 0 || target < 0) return;
    const int64_t again = find_first(entries.count, [&](int64_t e) {
      return entries.rows.as<int64_t>()[e] == source && entries.columns.as<int64_t>()[e] == target;
    });
    if (again >= 0 && !is_number(heading(Role::row))) {
      document_.refuse(table.line(again), "this line repeats the header; remove it");
    }
  }

  const Document& document_;
  const io::ReadOptions& options_;
  io::Graph graph_;
  Declarations declared_;
  Sample sample_;
  Layout layout_;
};

}  // namespace

io::Graph read_edge_list(Document& document, const io::ReadOptions& options) {
  io::Notes notes;
  // A stray quote, such as a ditto mark, does this too.
  if (const std::optional<string_view> field = document.join_quoted_lines()) {
    notes.push_back(fmt::format("took lines {} to {} as one, since a quoted field spans them",
                                document.line_number(*field), document.line_number(field->substr(field->size() - 1))));
  }
  return EdgeList(document, options, std::move(notes)).read();
}

}  // namespace weft::text

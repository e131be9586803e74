#include "io/text/vertices.hpp"

#include <bit>

#include "io/encoding.hpp"
#include "storage/convert.hpp"

namespace weft::text {
namespace {

using io::Names;

// Exact, unless the numbers are so scattered that a bound says as much.
int64_t count_unused(const Entries& entries, int64_t vertices) {
  constexpr int64_t kBits = 64;
  if (vertices / kBits > entries.count) return vertices - 2 * entries.count;
  const Buffer marks = Buffer::zeroed(divide_up(vertices, kBits), sizeof(uint64_t));
  auto* words = marks.as<uint64_t>();
  for (const uint64_t* ends : {entries.rows.as<uint64_t>(), entries.columns.as<uint64_t>()}) {
    for (int64_t e = 0; e < entries.count; e++) words[ends[e] / kBits] |= uint64_t{1} << (ends[e] % kBits);
  }
  int64_t unused = vertices;
  for (int64_t k = 0; k < divide_up(vertices, kBits); k++) unused -= std::popcount(words[k]);
  return unused;
}

// Of one end of each entry or, in turn, of both.
void number_ends(Names& names, const Entries& entries, std::initializer_list<uint64_t*> ends) {
  const auto step = static_cast<int64_t>(Names::kBatch / ends.size());
  string_view batch[Names::kBatch];
  uint64_t numbers[Names::kBatch];
  for (int64_t first = 0; first < entries.count; first += step) {
    const int64_t last = std::min(first + step, entries.count);
    size_t count = 0;
    for (int64_t e = first; e < last; e++) {
      for (const uint64_t* end : ends) batch[count++] = (*entries.spellings)[end[e]];
    }
    names.number({batch, count}, numbers);
    count = 0;
    for (int64_t e = first; e < last; e++) {
      for (uint64_t* end : ends) end[e] = numbers[count++];
    }
  }
}

void require_utf8(const Table& table, const Entries& entries, Names& names, bool of_rows, bool of_columns) {
  const char* const* list = names.finish();
  const int64_t bad = io::find_invalid_utf8(list, names.count());
  if (bad < 0) return;
  const int64_t entry = find_first(entries.count, [&](int64_t e) {
    return (of_rows && entries.rows.as<int64_t>()[e] == bad) || (of_columns && entries.columns.as<int64_t>()[e] == bad);
  });
  table.document().refuse(entry < 0 ? table.document().text() : table.line(entry),
                          "the name {} is not UTF-8; save the file as UTF-8, or give its encoding, as in --encoding "
                          "windows-1252",
                          quoted(list[bad]));
}

}  // namespace

Size size_needed(const Entries& entries) {
  const int threads = threads_for(entries.count);
  std::vector<Size> sizes(threads);
  parallel_tasks(threads, threads, [&](int64_t piece, int) {
    const int64_t *rows = entries.rows.as<int64_t>(), *columns = entries.columns.as<int64_t>();
    Size size;
    const int64_t last = piece_start(entries.count, threads, piece + 1);
    for (int64_t e = piece_start(entries.count, threads, piece); e < last; e++) {
      size = {std::max(size.rows, rows[e] + 1), std::max(size.columns, columns[e] + 1)};
    }
    sizes[piece] = size;
  });
  Size whole;
  for (const Size& size : sizes) whole = {std::max(whole.rows, size.rows), std::max(whole.columns, size.columns)};
  return whole;
}

void note_unused_vertices(const Entries& entries, io::Graph& graph, bool may_start_later) {
  constexpr int64_t kLeastShare = 10, kFewest = 10;  // a tenth of them, and ten
  const int64_t vertices = graph.matrix.rows, many = std::max(vertices / kLeastShare, kFewest);
  const int64_t unused = vertices - count_nonempty_rows(graph.matrix) < many ? 0 : count_unused(entries, vertices);
  if (unused >= many) {
    graph.notes.push_back(
        fmt::format("the ids make {} vertices, and at least {} of them have no edge (--names keeps only the others)",
                    vertices, unused));
    return;
  }
  const int64_t *rows = entries.rows.as<int64_t>(), *columns = entries.columns.as<int64_t>();
  const auto has_first = [&](int64_t e) { return rows[e] == 0 || columns[e] == 0; };
  if (may_start_later && vertices > 0 && find_first(entries.count, has_first) < 0) {
    graph.notes.emplace_back("vertex 0 has no edge (if the ids count from 1, say --first-vertex 1)");
  }
}

void number_names(Entries& entries, const Declarations& declared, io::Vertices& vertices) {
  vertices.first = 0;
  vertices.rows = std::make_shared<Names>();
  vertices.columns = vertices.bipartite ? std::make_shared<Names>() : vertices.rows;
  uint64_t *rows = entries.rows.as<uint64_t>(), *columns = entries.columns.as<uint64_t>();
  if (vertices.bipartite) {
    parallel_tasks(2, std::min(threads_for(entries.count), 2), [&](int64_t side, int) {
      number_ends(side == 0 ? *vertices.rows : *vertices.columns, entries, {side == 0 ? rows : columns});
    });
  } else {
    number_ends(*vertices.rows, entries, {rows, columns});
  }
  entries.spellings.reset();
  for (const std::string& name : declared.row_names) vertices.rows->number(name);
  for (const std::string& name : declared.column_names) vertices.columns->number(name);
}

void check_names(const Table& table, const Entries& entries, io::Vertices& vertices) {
  const bool two_tables = vertices.rows != vertices.columns;
  require_utf8(table, entries, *vertices.rows, /*of_rows=*/true, /*of_columns=*/!two_tables);
  if (two_tables) require_utf8(table, entries, *vertices.columns, /*of_rows=*/false, /*of_columns=*/true);
}

}  // namespace weft::text

#include "io/text/vertices.hpp"

#include <bit>

#include "io/encoding.hpp"
#include "storage/convert.hpp"

namespace weft::text {
namespace {

using io::Names;

// Exact, unless the numbers are so scattered that a bound says as much.
int64_t count_unused(const Entries& entries, int64_t vertices, const io::Processes& processes) {
  constexpr int64_t kBits = 64;
  const int64_t edges = processes.sum(entries.count), size = divide_up(vertices, kBits);
  if (vertices / kBits > edges / processes.count()) return vertices - 2 * edges;
  const Buffer marks = Buffer::zeroed(size, sizeof(uint64_t));
  auto* words = marks.as<uint64_t>();
  for (const uint64_t* ends : {entries.rows.as<uint64_t>(), entries.columns.as<uint64_t>()}) {
    for (int64_t e = 0; e < entries.count; e++) words[ends[e] / kBits] |= uint64_t{1} << (ends[e] % kBits);
  }
  // Each process joins and counts one part of everyone's marks.
  std::vector<string_view> parts(processes.count());
  for (int k = 0; k < processes.count(); k++) {
    const int64_t first = piece_start(size, processes.count(), k), last = piece_start(size, processes.count(), k + 1);
    parts[k] = {reinterpret_cast<const char*>(words + first), (last - first) * sizeof(uint64_t)};
  }
  parts = processes.exchange(parts);
  int64_t used = 0;
  for (size_t at = 0; at < parts[0].size(); at++) {
    unsigned char joined = 0;
    for (const string_view part : parts) joined |= part[at];
    used += std::popcount(joined);
  }
  return vertices - processes.sum(used);
}

// Replaces spellings by numbers, a batch at a time. Until it has one, an end is marked.
class Numbering {
 public:
  static constexpr uint64_t kUnnumbered = uint64_t{1} << 63;

  // `adds` is whether names that the table lacks go into it, or are marked.
  Numbering(Names& names, const Spellings& spellings, bool adds) : names_(names), spellings_(spellings), adds_(adds) {}

  void take(uint64_t& end) {
    ends_[count_] = &end;
    batch_[count_++] = spellings_[end & ~kUnnumbered];
    if (count_ == Names::kBatch) flush();
  }

  void flush() {
    int64_t numbers[Names::kBatch];
    if (adds_) {
      names_.number({batch_, count_}, numbers);
    } else {
      names_.find({batch_, count_}, numbers);
    }
    for (size_t k = 0; k < count_; k++) *ends_[k] = numbers[k] >= 0 ? numbers[k] : *ends_[k] | kUnnumbered;
    count_ = 0;
  }

 private:
  Names& names_;
  const Spellings& spellings_;
  bool adds_;
  string_view batch_[Names::kBatch];
  uint64_t* ends_[Names::kBatch];
  size_t count_ = 0;
};

// Of one end of each entry or, in turn, of both. In each round all threads look up the names that are known, and then
// one adds the others in order. So the numbers do not depend on the threads.
void number_ends(Names& names, const Entries& entries, std::initializer_list<uint64_t*> ends) {
  constexpr int64_t kRound = 1 << 16, kWorkPerEntry = 8;
  for (int64_t start = 0; start < entries.count; start += kRound) {
    const int64_t count = std::min(kRound, entries.count - start);
    const auto look_up = [&](int64_t first, int64_t last) {
      Numbering known(names, *entries.spellings, /*adds=*/false);
      for (int64_t e = start + first; e < start + last; e++) {
        for (uint64_t* end : ends) known.take(end[e]);
      }
      known.flush();
    };
    parallel_ranges(count, look_up, kWorkPerEntry);
    Numbering others(names, *entries.spellings, /*adds=*/true);
    for (int64_t e = start; e < start + count; e++) {
      for (uint64_t* end : ends) {
        if (end[e] & Numbering::kUnnumbered) others.take(end[e]);
      }
    }
    others.flush();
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

Size size_needed(const Entries& entries, const io::Processes& processes) {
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
  return {processes.largest(whole.rows), processes.largest(whole.columns)};
}

void note_unused_vertices(const Document& document, const Entries& entries, io::Graph& graph, bool may_start_later) {
  constexpr int64_t kLeastShare = 10, kFewest = 10;  // a tenth of them, and ten
  const int64_t vertices = graph.matrix.rows, many = std::max(vertices / kLeastShare, kFewest);
  const io::Processes& processes = document.processes();
  const bool has_few = vertices - processes.largest(count_nonempty_rows(graph.matrix)) < many;
  const int64_t unused = has_few ? 0 : count_unused(entries, vertices, processes);
  if (unused >= many) {
    graph.notes.push_back(fmt::format("the ids make {} vertices, and at least {} of them have no edge{}", vertices,
                                      unused, document.is_share() ? "" : " (--names keeps only the others)"));
    return;
  }
  const int64_t *rows = entries.rows.as<int64_t>(), *columns = entries.columns.as<int64_t>();
  const auto has_first = [&](int64_t e) { return rows[e] == 0 || columns[e] == 0; };
  if (may_start_later && vertices > 0 && processes.all(find_first(entries.count, has_first) < 0)) {
    graph.notes.emplace_back("vertex 0 has no edge (if the ids count from 1, say --first-vertex 1)");
  }
}

void number_names(Entries& entries, const Declarations& declared, io::Vertices& vertices) {
  vertices.first = 0;
  vertices.rows = std::make_shared<Names>();
  vertices.columns = vertices.bipartite ? std::make_shared<Names>() : vertices.rows;
  uint64_t *rows = entries.rows.as<uint64_t>(), *columns = entries.columns.as<uint64_t>();
  if (vertices.bipartite) {
    number_ends(*vertices.rows, entries, {rows});
    number_ends(*vertices.columns, entries, {columns});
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

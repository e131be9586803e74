// Two parallel passes over pieces of whole lines. The first counts each piece's entries, which gives every line its
// place in the arrays; the second parses.
#include "io/text/table.hpp"

#include <atomic>
#include <numeric>

#include "base/threads.hpp"
#include "io/text/line_parser.hpp"

namespace weft::text {
namespace {

constexpr int64_t kBytesPerEntry = 16;  // roughly
constexpr int64_t kWorkPerLine = 4;

}  // namespace

int64_t find_first(int64_t count, FunctionRef<bool(int64_t)> holds, int64_t weight) {
  std::atomic<int64_t> found = count;
  const auto search = [&](int64_t k, int64_t last) {
    while (k < std::min(last, found.load()) && !holds(k)) k++;
    int64_t seen = found;
    while (k < std::min(last, seen) && !found.compare_exchange_weak(seen, k)) continue;
  };
  parallel_ranges(count, search, weight);
  return found < count ? found.load() : -1;
}

Table::Table(const Document& document, string_view body, Syntax syntax) : document_(document), syntax_(syntax) {
  for (string_view rest = body; !rest.empty() && !has_content(first_line_, syntax);) first_line_ = take_line(rest);
  body = document.own_part(body);
  const int64_t work = std::ssize(body) / kBytesPerEntry;
  const size_t piece_bytes = task_grain(work) * kBytesPerEntry;
  for (; !body.empty(); body.remove_prefix(pieces_.back().size())) {
    pieces_.push_back(body.substr(0, std::min(body.find('\n', piece_bytes), body.size()) + 1));
  }
  starts_.resize(pieces_.size() + 1);
  skipped_.resize(pieces_.size());
  parallel_tasks(std::ssize(pieces_), threads_for(work), [&](int64_t piece, int) {
    int64_t count = 0, all = 0;
    for (string_view rest = pieces_[piece]; !rest.empty(); all++) count += has_content(take_line(rest), syntax);
    starts_[piece] = count;
    skipped_[piece] = all - count;
  });
  const std::vector<int64_t> counts = document.processes().gather(exclusive_scan(starts_.data(), std::ssize(pieces_)));
  all_lines_ = std::reduce(counts.begin(), counts.end());
  earlier_lines_ = std::reduce(counts.begin(), counts.begin() + document.processes().own());
}

string_view Table::line(int64_t entry) const {
  const auto piece = std::upper_bound(starts_.begin(), starts_.end(), entry) - starts_.begin() - 1;
  string_view rest = pieces_.at(piece), found;
  for (int64_t next = starts_[piece]; next <= entry;) next += has_content(found = take_line(rest), syntax_);
  return found;
}

Buffer Table::line_numbers() const {
  Buffer numbers(lines(), sizeof(int64_t));
  int64_t *next = numbers.as<int64_t>(), number = pieces_.empty() ? 0 : document_.line_number(pieces_[0]);
  for (string_view rest : pieces_) {
    for (; !rest.empty(); number++) {
      if (has_content(take_line(rest), syntax_)) *next++ = number;
    }
  }
  return numbers;
}

void Table::refuse(const Entries& entries, int64_t entry, const std::string& cause) const {
  throw document_.refusal(entries.lines ? entries.lines.as<int64_t>()[entry] : document_.line_number(line(entry)),
                          cause);
}

std::optional<string_view> Table::find_skipped(FunctionRef<bool(string_view)> holds) const {
  for (size_t piece = 0; piece < pieces_.size(); piece++) {
    for (string_view rest = pieces_[piece]; skipped_[piece] > 0 && !rest.empty();) {
      if (const string_view line = take_line(rest); !has_content(line, syntax_) && holds(line)) return line;
    }
  }
  return std::nullopt;
}

Entries Table::parse(const Layout& layout, const Type* type, int64_t capacity) const {
  Entries entries = {.type = type,
                     .count = lines(),
                     .listed = lines(),
                     .rows = Buffer(capacity, sizeof(uint64_t)),
                     .columns = Buffer(capacity, sizeof(uint64_t))};
  if (layout.has_values()) entries.values = Buffer(capacity, type->size);
  if (layout.has(Role::direction)) entries.undirected = Buffer(lines(), sizeof(bool));
  if (layout.has_names) entries.spellings = std::make_shared<Spellings>(document_.text());
  const LineParser parser(document_, layout, entries);
  const auto parse_piece = [&](int64_t piece) {
    int64_t entry = starts_[piece];
    for (string_view rest = pieces_[piece]; !rest.empty();) {
      const string_view text = take_line(rest);
      if (has_content(text, syntax_)) parser.parse(text, entry++);
    }
  };
  // The error to report is the file's first, whichever thread meets one first.
  const auto is_bad = [&](int64_t piece) {
    try {
      parse_piece(piece);
      return false;
    } catch (const Error&) {
      return true;
    }
  };
  const int64_t pieces = std::ssize(pieces_);
  const int64_t bad = find_first(pieces, is_bad, kWorkPerLine * lines() / (pieces + 1) + 1);
  if (bad >= 0) parse_piece(bad);  // again, to throw its error
  return entries;
}

Entries Table::parse_in_own_type(Layout layout, const Type* type, int64_t capacity) const {
  if (type || !layout.has_values()) return parse(layout, type ? type : builtin_type(TypeCode::boolean), capacity);
  layout.style.whole = true;
  for (const TypeCode integer : {TypeCode::int64, TypeCode::uint64}) {
    Entries entries;
    try {
      entries = parse(layout, builtin_type(integer), capacity);
    } catch (const Error& error) {
      if (error.code() != GrB_INVALID_VALUE) throw;
    }
    if (document_.processes().all(entries.type != nullptr)) return entries;
  }
  layout.style.whole = false;
  return parse(layout, builtin_type(TypeCode::fp64), capacity);
}

}  // namespace weft::text

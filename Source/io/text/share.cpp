#include "io/text/share.hpp"

#include <xxhash.h>

#include <cstring>

#include "base/threads.hpp"
#include "io/blob_header.hpp"
#include "io/window.hpp"

namespace weft::text {
namespace {

constexpr size_t kFirstLook = size_t{1} << 13;
// More than any guess looks at.
constexpr int kLinesInHead = 1100;

// Finds the ends of lines in text that is not yet decoded.
class LineEnds {
 public:
  explicit LineEnds(string_view start) {
    const bool has_only_returns = start.find('\n') == start.npos && start.find('\r') != start.npos;
    mark_ = has_only_returns ? "\r" : "\n";
    if (io::is_utf16(start)) mark_.insert(start[0] == '\xff' ? 1 : 0, 1, '\0');
  }

  // The position after the first that is in `text`, which is at `position`; or npos.
  size_t after_first(string_view text, size_t position) const {
    size_t at = text.find(mark_);
    while (at != text.npos && (position + at) % mark_.size() != 0) at = text.find(mark_, at + 1);
    return at == text.npos ? at : position + at + mark_.size();
  }

  // The text starts a line.
  int64_t count(string_view text) const {
    if (mark_.size() == 1) return std::count(text.begin(), text.end(), mark_[0]);
    int64_t lines = 0;
    for (size_t at = 0; (at = after_first(text.substr(at), at)) != text.npos;) lines++;
    return lines;
  }

 private:
  std::string mark_;
};

// The start of the next line after a position, or the end of the file.
size_t next_line(io::Window& window, const LineEnds& ends, size_t position) {
  for (size_t length = kFirstLook;; length *= 2) {
    window.extend_to(position + length);
    if (position >= window.end()) return window.end();
    const size_t found = ends.after_first(window.between(position, window.end()), position);
    if (found != string_view::npos) return found;
    if (window.has_reached_the_end()) return window.end();
  }
}

io::Bytes joined(string_view first, string_view second = "") {
  io::Bytes bytes = {Buffer(std::ssize(first) + std::ssize(second) + 1, 1), first.size() + second.size()};
  std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), bytes.buffer.as<char>()));
  return bytes;
}

bool has_enough_lines(string_view text) {
  int lines = 0;
  while (!text.empty() && lines < kLinesInHead) {
    const string_view line = take_line(text);
    const bool may_be_dimacs_comment = line.starts_with('c') && (line.size() == 1 || !is_letter(line[1]));
    lines += has_content(line) && !may_be_dimacs_comment;
  }
  return lines == kLinesInHead;
}

void require_text(string_view start, const std::string& path) {
  if (blob::starts_blob(start) || (start.find('\0') != start.npos && !io::is_utf16(start))) {
    fail(GrB_INVALID_VALUE,
         "{}: this is a binary file, or UTF-16 without a byte order mark, or UTF-32, and only other text, gzipped or "
         "not, can be read in shares; 'weft convert' makes that",
         path);
  }
}

// Sends item e of an array to owners[e].
class Courier {
 public:
  Courier(const io::Processes& processes, const Entries& entries)
      : processes_(processes), owners_(entries.count), starts_(processes.count() + 1) {
    const uint64_t *rows = entries.rows.as<uint64_t>(), *columns = entries.columns.as<uint64_t>();
    for (int64_t e = 0; e < entries.count; e++) {
      const uint64_t ends[] = {std::min(rows[e], columns[e]), std::max(rows[e], columns[e])};
      owners_[e] = static_cast<int>(XXH3_64bits(ends, sizeof ends) % processes.count());
      starts_[owners_[e]]++;
    }
    exclusive_scan(starts_.data(), processes.count());
  }

  // Replaces the array by one of the items that have come, with room(their number) in it. Returns that number.
  int64_t deliver(Buffer& items, size_t size, FunctionRef<int64_t(int64_t)> room) const {
    const Buffer sorted(std::ssize(owners_), size);
    std::vector<int64_t> next = starts_;
    const char* from = items.as<char>();
    char* to = sorted.as<char>();
    for (size_t e = 0; e < owners_.size(); e++) std::memcpy(to + next[owners_[e]]++ * size, from + e * size, size);
    items = {};
    std::vector<string_view> messages(processes_.count());
    for (size_t k = 0; k < messages.size(); k++) {
      messages[k] = {to + starts_[k] * size, (starts_[k + 1] - starts_[k]) * size};
    }
    messages = processes_.exchange(messages);
    int64_t count = 0;
    for (const string_view message : messages) count += static_cast<int64_t>(message.size() / size);
    items = Buffer(room(count), size);
    to = items.as<char>();
    for (const string_view message : messages) to = std::copy(message.begin(), message.end(), to);
    return count;
  }

 private:
  const io::Processes& processes_;
  std::vector<int> owners_;
  std::vector<int64_t> starts_;  // of each process's items, once they are sorted
};

}  // namespace

Document read_share(const std::string& path, const std::string& encoding, const io::Processes& processes) {
  io::Window window(path);
  window.extend_to(kFirstLook);
  const string_view start = window.between(0, std::min(window.end(), kFirstLook));
  require_text(start, path);
  const LineEnds ends(start);

  std::string head;
  Share share = {.processes = processes};
  for (size_t length = kFirstLook;; length *= 2) {
    head = window.between(0, next_line(window, ends, length));
    const Document decoded(path, joined(head), encoding);
    share.start = decoded.text().size();
    if (head.size() < length || has_enough_lines(decoded.text())) break;
  }

  // The first process goes straight on from the head.
  const int own = processes.own();
  const size_t first =
      own == 0 ? head.size() : next_line(window, ends, window.move_to_part(head.size(), own, processes.count()));
  const std::vector<int64_t> firsts = processes.gather(static_cast<int64_t>(first));
  const size_t last = own + 1 < processes.count() ? firsts[own + 1] : SIZE_MAX;
  window.extend_to(last);
  if (last < first || (last != SIZE_MAX && last > window.end())) {
    fail(GrB_INVALID_VALUE, "{}: the processes do not all see the same file", path);
  }
  const string_view lines = window.between(first, std::min(last, window.end()));
  share.lines_left_out = processes.sum_before(ends.count(lines));
  return {path, joined(head, lines), encoding, share};
}

void bring_together(const Table& table, Entries& entries, int64_t copies) {
  const io::Processes& processes = table.document().processes();
  if (processes.is_alone()) return;
  const Courier courier(processes, entries);
  const auto room = [&](int64_t count) { return copies * count; };
  entries.lines = table.line_numbers();
  entries.listed = entries.count = courier.deliver(entries.lines, sizeof(int64_t), std::identity());
  courier.deliver(entries.rows, sizeof(uint64_t), room);
  courier.deliver(entries.columns, sizeof(uint64_t), room);
  if (entries.values) courier.deliver(entries.values, entries.type->size, room);
  if (entries.undirected) courier.deliver(entries.undirected, sizeof(bool), std::identity());
}

}  // namespace weft::text

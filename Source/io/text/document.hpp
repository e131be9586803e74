// A text file in memory. Everything is a view into the one buffer, so an error can tell its line from its address and
// nothing counts lines until then.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "io/files.hpp"
#include "io/processes.hpp"

namespace weft::text {

using std::string_view;

// What join_quoted_lines puts in place of a newline inside quotes.
constexpr char kQuotedNewline = '\0';

// Of a document that is only a file's head and then one process's lines. See share.hpp.
struct Share {
  io::Processes processes;
  size_t start = 0;            // of those lines in the text
  int64_t lines_left_out = 0;  // between the two
};

class Document {
 public:
  // Decodes the text into UTF-8 if an encoding is given or it has UTF-16's byte-order mark. Drops that mark, and
  // converts bare carriage returns.
  Document(std::string path, io::Bytes bytes, const std::string& encoding, const std::optional<Share>& share = {});

  const std::string& path() const { return path_; }
  string_view text() const { return text_; }

  bool is_share() const { return is_share_; }
  const io::Processes& processes() const { return share_.processes; }
  // What this process is to read of the text's last part.
  string_view own_part(string_view rest) const { return processes().own() == 0 ? rest : text_.substr(share_.start); }

  // Makes one line of each record that has a newline inside a quoted field. Earlier views are then invalid.
  // Returns the first such field.
  std::optional<string_view> join_quoted_lines();

  // From 1: the line of the file on which `place` starts.
  int64_t line_number(string_view place) const;

  // Throws GrB_INVALID_VALUE with the file's name, that line, and the cause.
  template <class... Arguments>
  [[noreturn]] void refuse(string_view place, fmt::format_string<const Arguments&...> format,
                           const Arguments&... arguments) const {
    throw refusal(place, fmt::vformat(format, fmt::make_format_args(arguments...)));
  }
  Error refusal(string_view place, const std::string& cause) const { return refusal(line_number(place), cause); }
  Error refusal(int64_t line, const std::string& cause) const;
  // Names would need a table that no one process has.
  [[noreturn]] void refuse_names_in_share(string_view place) const;

 private:
  void refuse_open_quotes() const;
  char* writable_text();

  std::string path_;
  io::Bytes bytes_;
  string_view text_;
  Share share_;
  bool is_share_, has_joined_lines_ = false;
};

// Removes the first line from `text`, and returns it without its newline.
inline string_view take_line(string_view& text) {
  const string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(line.size() + (line.size() < text.size()));
  return line;
}

std::string lower_case(string_view text);
// For messages: in quotes, shortened, and without control characters.
std::string quoted(string_view text);

}  // namespace weft::text

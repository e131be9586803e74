// A text file in memory, and the way it splits into lines and fields. Everything is a view into the one buffer, so an
// error can tell its line from its address and nothing counts lines until then.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "io/files.hpp"

namespace weft::text {

using std::string_view;

class Document {
 public:
  // Drops a byte-order mark, and converts UTF-16 and bare carriage returns.
  Document(std::string path, io::Bytes bytes);

  const std::string& path() const { return path_; }
  string_view text() const { return text_; }

  // Throws GrB_INVALID_VALUE with the file's name, the line on which `place` starts, and the cause.
  template <class... Arguments>
  [[noreturn]] void refuse(string_view place, fmt::format_string<const Arguments&...> format,
                           const Arguments&... arguments) const {
    refuse_because(place, fmt::vformat(format, fmt::make_format_args(arguments...)));
  }

 private:
  [[noreturn]] void refuse_because(string_view place, const std::string& cause) const;

  std::string path_;
  io::Bytes bytes_;
  string_view text_;
};

inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Such as #N/A, which stands for a missing number and so must not pass for a comment.
bool starts_spreadsheet_error(string_view text);
inline bool starts_comment(string_view text) {
  return text.starts_with('%') || (text.starts_with('#') && !starts_spreadsheet_error(text));
}

// Removes the first line from `text`, and returns it without its newline.
inline string_view take_line(string_view& text) {
  const string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(line.size() + (line.size() < text.size()));
  return line;
}

// Whether a line is more than separators and a comment.
bool has_unusual_content(string_view line);
inline bool has_content(string_view line) { return (!line.empty() && is_digit(line[0])) || has_unusual_content(line); }
std::string lower_case(string_view text);
// For messages: in quotes, shortened, and without control characters.
std::string quoted(string_view text);

// As a separator: any run of spaces and tabs.
constexpr char kBlanks = ' ';

// The fields of one line, trimmed and unquoted, up to a comment. Past the end they are empty.
class Fields {
 public:
  Fields(string_view line, char separator) : at_(line.data()), end_(at_ + line.size()), separator_(separator) {
    skip_padding();
  }

  bool done() const { return at_ == end_; }
  string_view next();

  // Takes the next field only if it is a short run of digits, as nearly all indices are.
  bool next_digits(uint64_t& number) {
    constexpr int kSafeDigits = 18;
    const char* p = at_;
    uint64_t value = 0;
    for (; p != end_ && is_digit(*p); p++) value = 10 * value + (*p - '0');
    number = value;
    return p != at_ && p - at_ <= kSafeDigits && take_up_to(p);
  }

  // Takes the next field only if `scan`, which returns the end of what it read or else null, reads all of it.
  template <class Scan>
  bool next_scanned(const Scan& scan) {
    return take_up_to(scan(at_, end_));
  }

 private:
  bool take_up_to(const char* p) {
    if (!p || (p != end_ && !separates(*p) && (*p != '\r' || p + 1 != end_))) return false;
    at_ = p;
    skip_separator();
    return true;
  }
  bool separates(char c) const { return separator_ == kBlanks ? is_blank(c) : c == separator_; }
  bool pads(char c) const { return is_blank(c) && (separator_ == kBlanks || c != separator_); }
  bool at_comment() const { return starts_comment({at_, static_cast<size_t>(end_ - at_)}); }
  void skip_padding() {
    if (at_ == end_ || is_digit(*at_)) return;
    while (at_ != end_ && pads(*at_)) at_++;
    if (at_comment()) at_ = end_;
  }
  void skip_separator() {
    if (at_ != end_ && separates(*at_)) at_++;
    skip_padding();
  }

  const char *at_, *end_;
  char separator_;
};

// All the fields but the empty ones at the end.
std::vector<string_view> split(string_view line, char separator);

}  // namespace weft::text

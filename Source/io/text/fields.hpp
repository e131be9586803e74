// Which lines hold data, and how one splits into fields.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace weft::text {

using std::string_view;

inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
// In some file.
inline bool may_separate(char c) { return is_blank(c) || c == '\n' || c == ',' || c == ';' || c == '|'; }

// Text files that were joined end to end have it inside too.
constexpr string_view kByteOrderMark = "\xef\xbb\xbf";

// As a separator: any run of spaces and tabs.
constexpr char kBlanks = ' ';
// And this is any run of colons, for MovieLens's 1::1193.
constexpr char kColons = ':';

enum class Syntax : uint8_t {
  numbers,  // # and % start a comment, and either kind of quote encloses a field
  text,     // as in #tag and 't Hooft, those may be part of a field: a comment needs a blank after its marks
  dimacs    // the letter c also starts a comment line
};

// Such as #N/A, which stands for a missing number and so must not pass for a comment.
bool starts_spreadsheet_error(string_view text);
inline bool starts_comment(string_view text) {
  return text.starts_with('%') || (text.starts_with('#') && !starts_spreadsheet_error(text));
}
// One that cannot be a name.
inline bool starts_spaced_comment(string_view text) {
  if (!starts_comment(text)) return false;
  const size_t after = text.find_first_not_of(text[0]);
  return after == text.npos || is_blank(text[after]) || text[after] == '\n';
}

// Whether a line is more than separators and a comment.
bool has_unusual_content(string_view line, Syntax syntax);
inline bool has_content(string_view line, Syntax syntax = Syntax::numbers) {
  if (!line.empty() && (is_digit(line[0]) || (syntax == Syntax::text && is_letter(line[0])))) return true;
  return has_unusual_content(line, syntax);
}

// The fields of one line, up to a comment. Past the end they are empty.
class Fields {
 public:
  Fields(string_view line, char separator, Syntax syntax = Syntax::numbers)
      : at_(line.data()), end_(at_ + line.size()), separator_(separator), is_text_(syntax == Syntax::text) {
    skip_padding();
  }

  bool done() const { return at_ == end_; }
  Fields in_syntax(Syntax syntax) const { return {{at_, static_cast<size_t>(end_ - at_)}, separator_, syntax}; }
  // Trimmed, but with its quotes.
  string_view next_raw();
  // Without them, and trimmed again.
  string_view next();
  // All that is left of the line.
  string_view rest();

  // Takes the next field only if it is a short run of digits, as nearly all indices are.
  bool next_digits(uint64_t& number) {
    constexpr int kSafeDigits = 18;
    const char* p = at_;
    uint64_t value = 0;
    for (; p != end_ && is_digit(*p); p++) value = 10 * value + (*p - '0');
    number = value;
    return p != at_ && p - at_ <= kSafeDigits && take_up_to(p);
  }

  // Takes the next field only if it has no quotes, blanks at its ends or control characters, as most names do not.
  bool next_plain(string_view& name) {
    const char *first = at_, *p = at_;
    while (p != end_ && *p != separator_ && static_cast<unsigned char>(*p) >= ' ') p++;
    name = {first, static_cast<size_t>(p - first)};
    return p != first && *first != '"' && p[-1] != ' ' && take_up_to(p);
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
  bool pads(char c) const { return c == separator_ ? c == kBlanks || c == kColons : is_blank(c); }
  bool at_comment() const {
    const string_view rest(at_, end_ - at_);
    return is_text_ ? separator_ == kBlanks && starts_spaced_comment(rest) : starts_comment(rest);
  }
  void skip_padding() {
    if (at_ == end_ || is_digit(*at_) || is_letter(*at_)) return;
    while (at_ != end_ && pads(*at_)) at_++;
    if (at_comment()) at_ = end_;
  }
  void skip_separator() {
    if (at_ != end_ && separates(*at_)) at_++;
    skip_padding();
  }
  char opening_quote() const;

  const char *at_, *end_;
  char separator_;
  bool is_text_;
};

string_view trimmed(string_view text);

constexpr size_t kMostColumns = 1024;

// All the fields but the empty ones at the end, and at most one more than a table may have.
std::vector<string_view> split(string_view line, char separator, Syntax syntax = Syntax::numbers);

}  // namespace weft::text

#include "io/text/fields.hpp"

#include <algorithm>

namespace weft::text {
namespace {

// In quotes, even a blank or a separator is a name.
bool quotes_something(string_view line) {
  for (size_t at = line.find('"'); at != line.npos; at = line.find('"', at + 2)) {
    if (!line.substr(at).starts_with(R"("")") || line.substr(at).starts_with(R"(""")")) return true;
  }
  return false;
}

}  // namespace

bool starts_spreadsheet_error(string_view text) {
  constexpr string_view kErrors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};
  return std::any_of(std::begin(kErrors), std::end(kErrors),
                     [&](string_view error) { return text.starts_with(error); });
}

bool has_unusual_content(string_view line, Syntax syntax) {
  if (!line.empty() && is_letter(line[0])) return syntax != Syntax::dimacs || line[0] != 'c';
  const size_t first = line.find_first_not_of(" \t\r\f,;|\"");
  if (first == line.npos) return syntax == Syntax::text && quotes_something(line);
  if (syntax != Syntax::text) return !starts_comment(line.substr(first));
  return !starts_spaced_comment(trimmed(line));
}

string_view trimmed(string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// Or 0. An apostrophe counts only if another follows.
char Fields::opening_quote() const {
  if (at_ == end_) return '\0';
  if (*at_ == '\'' && !is_text_ && std::find(at_ + 1, end_, '\'') != end_) return '\'';
  return *at_ == '"' ? '"' : '\0';
}

string_view Fields::next_raw() {
  const char* first = at_;
  const char quote = opening_quote();
  if (is_text_ && !quote) {
    while (at_ != end_ && !separates(*at_)) at_++;
  } else {
    for (bool inside = false; at_ != end_ && (inside || !separates(*at_)); at_++) {
      if (quote && *at_ == quote) inside = !inside;
      if (!inside && at_ != first && is_blank(at_[-1]) && at_comment()) break;
    }
  }
  const string_view field(first, at_ - first);
  skip_separator();
  return trimmed(field);
}

string_view Fields::next() {
  const char quote = opening_quote();
  const string_view field = next_raw();
  return quote && field.size() >= 2 && field.back() == quote ? trimmed(field.substr(1, field.size() - 2)) : field;
}

string_view Fields::rest() {
  const string_view left(at_, end_ - at_);
  at_ = end_;
  return trimmed(left);
}

std::vector<string_view> split(string_view line, char separator, Syntax syntax) {
  std::vector<string_view> all;
  for (Fields fields(line, separator, syntax); !fields.done() && all.size() <= kMostColumns;)
    all.push_back(fields.next());
  while (!all.empty() && all.back().empty()) all.pop_back();
  return all;
}

}  // namespace weft::text

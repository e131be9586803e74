#include "io/text/attributes.hpp"

#include "io/text/fields.hpp"

namespace weft::text {
namespace {

// Removes and returns what comes before the first `stop` that is outside strings and brackets.
string_view take_until(string_view& text, char stop) {
  size_t at = 0;
  char quote = '\0';
  for (int depth = 0; at < text.size() && (quote || depth > 0 || text[at] != stop); at++) {
    const char c = text[at];
    if (quote) {
      at += c == '\\';
      if (c == quote) quote = '\0';
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else {
      depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
    }
  }
  const string_view taken = text.substr(0, at);
  text.remove_prefix(std::min(at + 1, text.size()));
  return trimmed(taken);
}

// NumPy 2 prints a number as np.float64(2.5).
string_view without_numpy_type(string_view value) {
  const size_t open = value.find('(');
  const bool wrapped = value.starts_with("np.") && open != value.npos && value.ends_with(')');
  return wrapped ? value.substr(open + 1, value.size() - open - 2) : value;
}

}  // namespace

std::optional<string_view> before_attributes(string_view line) {
  const size_t open = line.find('{');
  if (open == line.npos || open == 0 || !may_separate(line[open - 1])) return std::nullopt;
  const string_view dictionary = trimmed(line.substr(open));
  const bool is_python = dictionary == "{}" || (dictionary.ends_with('}') && dictionary.find(": ") != line.npos);
  return is_python ? std::optional(line.substr(0, open - 1)) : std::nullopt;
}

std::optional<string_view> find_attribute(string_view dictionary, string_view key) {
  if (!dictionary.starts_with('{') || !dictionary.ends_with('}')) return std::nullopt;
  for (string_view items = dictionary.substr(1, dictionary.size() - 2); !items.empty();) {
    const string_view name = take_until(items, ':'), value = take_until(items, ',');
    if (name.size() == key.size() + 2 && name.substr(1, key.size()) == key) return without_numpy_type(value);
  }
  return dictionary.substr(0, 0);
}

}  // namespace weft::text

#include "io/text/guess/first_lines.hpp"

#include "io/text/attributes.hpp"
#include "io/text/guess/headings.hpp"

namespace weft::text {

size_t count_numbers(const Row& fields) { return std::count_if(fields.begin(), fields.end(), is_numeric); }

FirstLines::FirstLines(const Document& document, Syntax syntax) {
  for (string_view rest = document.text(); !rest.empty() && size() < kMostTitles + kSampled;) {
    const string_view line = take_line(rest);
    if (has_content(line, syntax)) lines_.push_back(line);
  }
}

const Row& FirstLines::row(size_t k, char separator) const {
  const auto [place, is_new] = rows_.try_emplace({k, separator});
  Row& fields = place->second;
  if (!is_new) return fields;
  const string_view line = before_attributes(lines_[k]).value_or(lines_[k]);
  fields = split(line, separator);
  if (count_numbers(fields) < 2) fields = split(line, separator, Syntax::text);
  return fields;
}

bool FirstLines::starts_with_two_numbers(size_t k, char separator) const {
  const Row fields = split(lines_[k], separator);
  const auto first = std::find_if(fields.begin(), fields.end(), [](string_view field) { return !field.empty(); });
  return fields.end() - first >= 2 && is_numeric(first[0]) && is_numeric(first[1]);
}

std::optional<char> FirstLines::numbers_start_at(size_t k) const {
  // Semicolons come first, since they go with decimal commas. Blanks cover tabs, and forgive a mixture.
  for (const char separator : {';', ',', '|', kBlanks}) {
    if (starts_with_two_numbers(k, separator)) return separator;
  }
  const bool has_colons = lines_[k].find("::") != string_view::npos && starts_with_two_numbers(k, kColons);
  return has_colons ? std::optional(kColons) : std::nullopt;
}

bool FirstLines::recurs(string_view word, size_t k, char separator) const {
  for (size_t below = k + 1; below < size(); below++) {
    const Row& fields = row(below, separator);
    if (std::find(fields.begin(), fields.end(), word) != fields.end() && trimmed(lines_[below]) != trimmed(lines_[k])) {
      return true;
    }
  }
  return false;
}

}  // namespace weft::text

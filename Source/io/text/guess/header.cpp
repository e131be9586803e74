#include "io/text/guess/header.hpp"

#include "io/text/guess/headings.hpp"

namespace weft::text {
namespace {

size_t count_meaning(const Row& headings, Meaning meaning) {
  return std::count_if(headings.begin(), headings.end(), [&](string_view one) { return meaning_of(one) == meaning; });
}

bool names_both_ends(const Row& headings) {
  return count_meaning(headings, Meaning::source) > 0 && count_meaning(headings, Meaning::target) > 0;
}

// 0, 1, 2 and so on, from that column.
bool counts_up(const Row& fields, size_t first) {
  for (size_t c = first; c < fields.size(); c++) {
    if (fields[c] != std::to_string(c - first)) return false;
  }
  return fields.size() >= first + 2;
}

// Whether one of the fields is text, and all below it in the lines from `first` are numbers.
bool has_text_over_numbers(const Row& fields, const FirstLines& lines, size_t first, char separator) {
  for (size_t c = 0; c < fields.size(); c++) {
    size_t numbers = 0, filled = 0;
    for (size_t below = first; below < lines.size(); below++) {
      const Row& other = lines.row(below, separator);
      filled += c < other.size() && !other[c].empty();
      numbers += c < other.size() && is_numeric(other[c]);
    }
    if (filled > 0 && numbers == filled && !is_numeric(fields[c])) return true;
  }
  return false;
}

}  // namespace

// One heading, beside a column's number, is enough in a line that is as wide as the table.
bool HeaderTests::has_wanted_headings(const Row& headings, size_t width) const {
  size_t named = 0;
  for (const std::string& wanted : options.columns) {
    const auto matches = [&](string_view heading) { return lower_case(heading) == lower_case(wanted); };
    named += !to_count(wanted) && std::any_of(headings.begin(), headings.end(), matches);
  }
  return named >= 2 || (named == 1 && headings.size() == width);
}

// Vertices can be called u and v, or start and end.
bool HeaderTests::may_be_named_edge(size_t k, char separator) const {
  if (k + 1 < lines.size() && count_numbers(lines.row(k + 1, separator)) >= 2) return false;
  const Row& fields = lines.row(k, separator);
  if (count_numbers(fields) > 0) return true;
  bool may_follow_an_edge = false;
  for (size_t above = 0; above < k; above++) {
    const Row& other = lines.row(above, separator);
    if (other.size() != fields.size()) continue;
    const auto is_vertex = [&](string_view word) { return word.size() == 1 || lines.recurs(word, above, separator); };
    if (may_follow_an_edge || std::any_of(other.begin(), other.end(), is_vertex)) return true;
    may_follow_an_edge = true;  // or a title that happens to be as wide
  }
  return may_follow_an_edge &&
         std::any_of(fields.begin(), fields.end(), [](string_view one) { return one.size() == 1; });
}

bool HeaderTests::is_known(size_t k, char separator) const {
  const Row headings = split(lines[k], separator);
  if (has_wanted_headings(headings, k + 1 < lines.size() ? lines.row(k + 1, separator).size() : 0)) return true;
  if (!names_both_ends(headings)) return false;
  // With blanks, a title such as "Trips from here to there" is no header.
  if (separator == kBlanks && count_meaning(headings, Meaning::unknown) > 1) return false;
  if (declared.names) return true;
  const auto is_vertex = [&](string_view word) { return is_end(meaning_of(word)) && lines.recurs(word, k, separator); };
  return std::none_of(headings.begin(), headings.end(), is_vertex) && !may_be_named_edge(k, separator);
}

bool HeaderTests::is_of_pandas(size_t k, char separator) const {
  if (k + 1 == lines.size()) return false;
  const Row& fields = lines.row(k, separator);
  if (counts_up(fields, 1) && fields[0].empty()) return !Fields(lines[k + 1], separator).next().empty();
  // Without the index, it can be told from an edge only if no other id is a number.
  for (size_t below = k + 1; below < lines.size(); below++) {
    const Row& other = lines.row(below, separator);
    if (other.size() < 2 || is_numeric(other[0]) || is_numeric(other[1])) return false;
  }
  return counts_up(fields, 0);
}

bool HeaderTests::is_of_r(size_t k, char separator) const {
  const Row& fields = lines.row(k, separator);
  return k + 1 < lines.size() && fields.size() >= 2 && fields.size() + 1 == lines.row(k + 1, separator).size() &&
         (fields[0] == "V1" || (lines[k].starts_with('"') && lines[k + 1].starts_with('"')));
}

bool HeaderTests::is_likely(size_t k, char separator) const {
  if (options.header != Weft_HEADER_GUESS) return options.header == Weft_HEADER_YES;
  const Row& fields = lines.row(k, separator);
  if (is_of_pandas(k, separator) || has_text_over_numbers(fields, lines, k + 1, separator)) return true;
  const auto is_heading = [&](string_view word) {
    return word.size() != 1 && meaning_of(word) != Meaning::unknown && !lines.recurs(word, k, separator);
  };
  return k + 1 < lines.size() && count_numbers(fields) == 0 && std::any_of(fields.begin(), fields.end(), is_heading);
}

void HeaderTests::consult_comment(const Document& document, Sample& sample) const {
  const string_view text = document.text();
  string_view comment, tagged;
  for (string_view rest = text.substr(0, sample.body.data() - text.data()); !rest.empty();) {
    const string_view line = take_line(rest);
    if (starts_comment(line)) comment = line;
    const bool is_tagged = has_content(line, Syntax::text) && !has_content(line) &&
                           split(line, sample.separator, Syntax::text).size() == sample.width();
    tagged = !is_tagged ? string_view() : tagged.empty() ? line : tagged;
  }
  const Row headings =
      split(comment.substr(std::min(comment.find_first_not_of("#% \t"), comment.size())), sample.separator);
  const bool names_ends = names_both_ends(headings) && headings.size() == sample.width();
  const bool above_names = count_numbers(sample.rows[0]) < 2;
  const bool tags_headings =
      !tagged.empty() && tagged.data() == comment.data() &&
      has_text_over_numbers(headings, lines, lines.size() - sample.rows.size(), sample.separator);
  if (has_wanted_headings(headings, sample.width()) || (above_names && (names_ends || tags_headings))) {
    sample.header_line = comment;
    sample.headings = headings;
  } else if (above_names && !tagged.empty()) {
    sample.body = text.substr(tagged.data() - text.data());
    sample.lines.insert(sample.lines.begin(), tagged);
    sample.rows.insert(sample.rows.begin(), split(tagged, sample.separator, Syntax::text));
  } else if (names_ends && options.columns.empty() &&
             (meaning_of(headings[0]) != Meaning::source || meaning_of(headings[1]) != Meaning::target)) {
    document.refuse(comment,
                    "this comment names the columns in an unusual order; if it is the header, remove the mark that "
                    "starts it or give its headings to --columns, and otherwise delete it");
  }
}

}  // namespace weft::text

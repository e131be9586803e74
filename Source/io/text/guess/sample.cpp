// Where the table starts. In order of preference, that is:
//
//   1. under a header that names the source and the target, or the columns that the user asked for;
//   2. at the first line that starts with two numbers, unless most ids are names;
//   3. at the first line that is as wide as most.
#include "io/text/guess/sample.hpp"

#include <map>

#include "io/text/attributes.hpp"
#include "io/text/guess/headings.hpp"

namespace weft::text {
namespace {

constexpr size_t kMostTitles = 20, kSampledLines = 100;
constexpr char kNumberSeparators[] = {';', ',', '|', kBlanks};
constexpr char kHeaderSeparators[] = {';', ',', '|', '\t', kBlanks};
constexpr char kNameSeparators[] = {'\t', ';', ',', '|', kBlanks};

// The line of the first edge, and of the header if that is the one above.
struct Start {
  char separator;
  size_t first;
  bool has_header = false;
};

size_t count_meaning(const Row& headings, Meaning meaning) {
  return std::count_if(headings.begin(), headings.end(), [&](string_view one) { return meaning_of(one) == meaning; });
}

bool has_two_numbers(const Row& fields) { return std::count_if(fields.begin(), fields.end(), is_numeric) >= 2; }

class Finder {
 public:
  Finder(const Document& document, const io::ReadOptions& options, const Declarations& declared)
      : document_(document), options_(options), declared_(declared) {
    list_lines(Syntax::numbers);
    // Every edge may start with a hashtag.
    if (!declared.size && (lines_.empty() || (lines_.size() == 1 && !numbers_start_at(0)))) list_lines(Syntax::names);
  }

  Sample find(io::Notes& notes) {
    const bool guesses_header = options_.header != Weft_HEADER_NO && !declared_.konect;
    std::optional<Start> start = guesses_header ? under_known_header() : std::nullopt;
    if (!start) start = at_first_edge();
    if (!start && lines_.empty() && declared_.size) return {};
    if (!start) refuse_as_no_table();
    if (const size_t titles = start->first - start->has_header; titles > 0) {
      notes.push_back(
          fmt::format("skipped {} title line{}, from {}", titles, titles > 1 ? "s" : "", quoted(trimmed(lines_[0]))));
    }
    Sample sample = sample_from(*start);
    if (!start->has_header && guesses_header) consult_comment(sample);
    return sample;
  }

 private:
  void list_lines(Syntax syntax) {
    lines_.clear();
    for (string_view rest = document_.text(); !rest.empty() && lines_.size() < kMostTitles + kSampledLines;) {
      const string_view line = take_line(rest);
      if (has_content(line, syntax)) lines_.push_back(line);
    }
  }

  Row row(size_t k, char separator) const {
    const string_view line = before_attributes(lines_[k]).value_or(lines_[k]);
    const Row fields = split(line, separator);
    return has_two_numbers(fields) ? fields : split(line, separator, Syntax::names);
  }
  size_t searched() const { return std::min(lines_.size(), kMostTitles + 1); }

  bool starts_with_two_numbers(size_t k, char separator) const {
    Row fields = split(lines_[k], separator);
    fields.erase(fields.begin(), std::find_if(fields.begin(), fields.end(), [](auto field) { return !field.empty(); }));
    return fields.size() >= 2 && is_numeric(fields[0]) && is_numeric(fields[1]);
  }

  // A word that is also an id further down is no heading, unless the whole line is repeated there.
  bool recurs(string_view word, size_t k, char separator) const {
    for (size_t below = k + 1; below < lines_.size(); below++) {
      const Row fields = row(below, separator);
      if (trimmed(lines_[below]) != trimmed(lines_[k]) && std::count(fields.begin(), fields.end(), word)) return true;
    }
    return false;
  }

  // ---- 1 ----

  bool has_wanted_headings(const Row& headings) const {
    size_t named = 0;
    for (const std::string& wanted : options_.columns) {
      const auto matches = [&](string_view heading) { return lower_case(heading) == lower_case(wanted); };
      named += !to_count(wanted) && std::any_of(headings.begin(), headings.end(), matches);
    }
    return named >= 2;
  }

  bool is_known_header(size_t k, char separator) const {
    const Row headings = split(lines_[k], separator);
    if (has_wanted_headings(headings)) return true;
    if (!count_meaning(headings, Meaning::source) || !count_meaning(headings, Meaning::target)) return false;
    // With blanks, a title such as "Trips from here to there" is no header.
    if (separator == kBlanks && count_meaning(headings, Meaning::unknown) > 1) return false;
    return declared_.names || std::none_of(headings.begin(), headings.end(), [&](string_view heading) {
             return meaning_of(heading) <= Meaning::target && recurs(heading, k, separator);
           });
  }

  std::optional<Start> under_known_header() const {
    for (size_t k = 0; k < searched(); k++) {
      for (const char separator : kHeaderSeparators) {
        if (is_known_header(k, separator)) return Start{.separator = separator, .first = k + 1, .has_header = true};
      }
      if (numbers_start_at(k)) break;
    }
    return std::nullopt;
  }

  // ---- 2 ----

  std::optional<char> numbers_start_at(size_t k) const {
    for (const char separator : kNumberSeparators) {
      if (starts_with_two_numbers(k, separator)) return separator;
    }
    const bool has_colons = lines_[k].find("::") != string_view::npos && starts_with_two_numbers(k, kColons);
    return has_colons ? std::optional(kColons) : std::nullopt;
  }

  // pandas numbers the columns of a frame that has no headings, and leaves that of its index empty.
  bool is_numbered_header(size_t k, char separator) const {
    const Row fields = row(k, separator);
    for (size_t c = 0; c < fields.size(); c++) {
      if (fields[c] != (c == 0 ? "" : std::to_string(c - 1))) return false;
    }
    return fields.size() > 2 && k + 1 < lines_.size() && !Fields(lines_[k + 1], separator).next().empty();
  }

  // R's write.table has no heading for its row names, and quotes the others or calls them V1, V2 and so on.
  bool is_header_of_r(size_t k, char separator) const {
    const Row fields = row(k, separator);
    return k + 1 < lines_.size() && fields.size() >= 2 && fields.size() + 1 == row(k + 1, separator).size() &&
           (fields[0] == "V1" || (lines_[k].starts_with('"') && lines_[k + 1].starts_with('"')));
  }

  // What is skipped must not be edges gone wrong.
  void require_titles(size_t first, char separator) const {
    const size_t width = row(first, separator).size();
    int as_wide_as_edges = 0;  // a header is, but just one line can be that
    for (size_t k = first; k-- > 0;) {
      const Row fields = split(lines_[k], separator);
      const auto numbers = std::count_if(fields.begin(), fields.end(), is_numeric);
      const bool as_wide = fields.size() == width;
      as_wide_as_edges += as_wide;
      const bool wordless = numbers > 0 && std::none_of(lines_[k].begin(), lines_[k].end(), is_letter);
      const bool damaged = k + 1 == first && numbers >= (as_wide ? 1 : 2) && options_.header != Weft_HEADER_YES;
      if (wordless || damaged || as_wide_as_edges > 1) {
        document_.refuse(
            lines_[k],
            "{} is not an edge of two vertex numbers; if it is a title or a count, start it with #, and if "
            "the ids are names, say --names",
            quoted(lines_[k]));
      }
    }
  }

  Start at_numbers(size_t k, char separator) const {
    require_titles(k, separator);
    const bool under_header =
        k > 0 && (row(k - 1, separator).size() == row(k, separator).size() || is_header_of_r(k - 1, separator));
    if (under_header) return {.separator = separator, .first = k, .has_header = true};
    const bool is_header = options_.header == Weft_HEADER_YES ||
                           (options_.header == Weft_HEADER_GUESS && is_numbered_header(k, separator));
    return {.separator = separator, .first = k + is_header, .has_header = is_header};
  }

  // ---- 3 ----

  // That of most lines, or 0 if they are not even two fields wide.
  size_t usual_width(char separator) const {
    std::map<size_t, size_t> lines_of_width;
    size_t split_lines = 0, usual = 0;
    for (size_t k = 0; k < lines_.size(); k++) {
      const size_t width = row(k, separator).size();
      if (width < 2) continue;
      split_lines++;
      if (++lines_of_width[width] >= lines_of_width[usual]) usual = width;
    }
    const bool last_is_split = row(lines_.size() - 1, separator).size() >= 2;
    return 2 * split_lines + last_is_split > lines_.size() ? usual : 0;
  }

  // As in "ann bob 0,5".
  bool commas_are_decimal() const {
    const Row last = row(lines_.size() - 1, kBlanks);
    return usual_width(',') == 2 && last.size() == 3 && last[2].find(',') != string_view::npos && is_numeric(last[2]);
  }

  bool looks_like_header(size_t k, char separator) const {
    if (options_.header != Weft_HEADER_GUESS) return options_.header == Weft_HEADER_YES;
    const Row fields = row(k, separator);
    if (is_numbered_header(k, separator) || has_wanted_headings(fields)) return true;
    for (size_t c = 0; c < fields.size(); c++) {
      size_t numbers = 0, filled = 0;
      for (size_t below = k + 1; below < lines_.size(); below++) {
        const Row other = row(below, separator);
        filled += c < other.size() && !other[c].empty();
        numbers += c < other.size() && is_numeric(other[c]);
      }
      const bool is_known = fields[c].size() != 1 && meaning_of(fields[c]) != Meaning::unknown;
      if (filled > 0 && !is_numeric(fields[c]) &&
          (numbers == filled || (is_known && !recurs(fields[c], k, separator)))) {
        return true;
      }
    }
    return false;
  }

  std::optional<Start> at_usual_width() const {
    for (const char separator : kNameSeparators) {
      const size_t width = lines_.empty() ? 0 : usual_width(separator);
      if (width == 0 || (separator == ',' && commas_are_decimal())) continue;
      for (size_t k = 0; k < searched(); k++) {
        const bool of_r = options_.header != Weft_HEADER_NO && is_header_of_r(k, separator);
        // Where a separator is rarer than a blank, even a narrower line may be an edge gone wrong.
        const size_t fields = row(k, separator).size();
        if (!of_r && (separator == kBlanks ? fields != width : fields < std::min<size_t>(width, 3))) continue;
        const bool is_header = of_r || looks_like_header(k, separator);
        return Start{.separator = separator, .first = k + is_header, .has_header = is_header};
      }
    }
    return std::nullopt;
  }

  bool starts_mostly_with_text(const Start& start) const {
    size_t texts = 0;
    for (size_t k = start.first; k < lines_.size(); k++) {
      const Row fields = row(k, start.separator);
      for (size_t c = 0; c < std::min<size_t>(fields.size(), 2); c++)
        texts += !fields[c].empty() && !is_numeric(fields[c]);
    }
    return texts >= lines_.size() - start.first && texts > 0;
  }

  std::optional<Start> at_first_edge() const {
    size_t k = 0;
    while (k < searched() && !numbers_start_at(k)) k++;
    const std::optional<char> separator = k < searched() ? numbers_start_at(k) : std::nullopt;
    const std::optional<Start> start = at_usual_width();
    if (!separator || (start && (options_.names || declared_.names || starts_mostly_with_text(*start)))) return start;
    return at_numbers(k, *separator);
  }

  // ---- The result ----

  Sample sample_from(const Start& start) const {
    const string_view text = document_.text();
    Sample sample = {.separator = start.separator};
    for (size_t k = start.first; k < lines_.size(); k++) sample.rows.push_back(row(k, start.separator));
    if (!sample.rows.empty()) {
      sample.first_line = lines_[start.first];
      sample.body = text.substr(sample.first_line.data() - text.data());
      sample.has_attributes = before_attributes(sample.first_line).has_value();
    }
    if (!start.has_header) return sample;
    sample.header_line = lines_[start.first - 1];
    sample.body = text.substr(sample.header_line.data() - text.data());
    take_line(sample.body);
    sample.headings = split(sample.header_line, start.separator);
    if (is_header_of_r(start.first - 1, start.separator)) sample.headings.insert(sample.headings.begin(), "");
    return sample;
  }

  // Some programs write the header as a comment. Above numbers it must agree with their order, unless the user asks
  // for its headings. Above names, what has no blank after its mark may also be the first edge.
  void consult_comment(Sample& sample) const {
    const string_view text = document_.text();
    string_view comment, tagged;
    for (string_view rest = text.substr(0, sample.body.data() - text.data()); !rest.empty();) {
      const string_view line = take_line(rest);
      if (starts_comment(line)) comment = line;
      const bool is_tagged = has_content(line, Syntax::names) && !has_content(line) &&
                             split(line, sample.separator, Syntax::names).size() == sample.width();
      tagged = !is_tagged ? string_view() : tagged.empty() ? line : tagged;
    }
    const Row headings =
        split(comment.substr(std::min(comment.find_first_not_of("#% \t"), comment.size())), sample.separator);
    const bool names_ends = count_meaning(headings, Meaning::source) && count_meaning(headings, Meaning::target);
    const bool above_names = !has_two_numbers(sample.rows[0]);
    if (has_wanted_headings(headings) || (above_names && names_ends && headings.size() == sample.width())) {
      sample.header_line = comment;
      sample.headings = headings;
    } else if (above_names && !tagged.empty()) {
      sample.first_line = tagged;
      sample.body = text.substr(tagged.data() - text.data());
      sample.rows.insert(sample.rows.begin(), split(tagged, sample.separator, Syntax::names));
    } else if (names_ends && headings.size() == sample.width() && options_.columns.empty() &&
               (meaning_of(headings[0]) != Meaning::source || meaning_of(headings[1]) != Meaning::target)) {
      document_.refuse(comment,
                       "this comment names the columns in an unusual order; if it is the header, remove the mark that "
                       "starts it or give its headings to --columns, and otherwise delete it");
    }
  }

  [[noreturn]] void refuse_as_no_table() const {
    if (lines_.empty()) document_.refuse(document_.text(), "the file holds no edges and no Matrix Market banner");
    document_.refuse(lines_[0],
                     "expected a Matrix Market banner, or an edge as two vertices and perhaps a weight, not {}",
                     quoted(lines_[0]));
  }

  const Document& document_;
  const io::ReadOptions& options_;
  const Declarations& declared_;
  std::vector<string_view> lines_;  // the first that have content
};

}  // namespace

Row Sample::column(size_t k) const {
  Row fields;
  for (const Row& row : rows) {
    if (k < row.size() && !row[k].empty()) fields.push_back(row[k]);
  }
  return fields;
}

Sample take_sample(const Document& document, const io::ReadOptions& options, const Declarations& declared,
                   io::Notes& notes) {
  return Finder(document, options, declared).find(notes);
}

}  // namespace weft::text

// Where the table starts. In order of preference, that is:
//
//   1. under a header that names the source and the target, or the columns that the user asked for;
//   2. at the first line that starts with two numbers, unless most ids are names;
//   3. at the first line that is as wide as most.
#include "io/text/guess/sample.hpp"

#include "io/text/attributes.hpp"
#include "io/text/guess/header.hpp"
#include "io/text/guess/headings.hpp"

namespace weft::text {
namespace {

// The least likely to be part of a name comes first, except that bars often join the parts of one in a CSV file.
constexpr char kSeparators[] = {'\t', ';', ',', '|', kBlanks};

// The line of the first edge, and of the header if that is the one above.
struct Start {
  char separator;
  size_t first;
  bool has_header = false;
};

// Every edge may start with a hashtag, and so pass for a comment.
FirstLines first_lines(const Document& document, const Declarations& declared) {
  FirstLines lines(document, Syntax::numbers);
  const bool has_no_edge = lines.empty() || (lines.size() == 1 && !lines.numbers_start_at(0));
  return has_no_edge && !declared.size ? FirstLines(document, Syntax::text) : lines;
}

class Finder {
 public:
  Finder(const Document& document, const io::ReadOptions& options, const Declarations& declared)
      : document_(document),
        options_(options),
        declared_(declared),
        lines_(first_lines(document, declared)),
        header_{lines_, options, declared} {}

  Sample find(io::Notes& notes) const {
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
    if (!start->has_header && guesses_header) header_.consult_comment(document_, sample);
    if (sample.width() > kMostColumns) sample.refuse(document_, fmt::format("there are over {} columns", kMostColumns));
    return sample;
  }

 private:
  size_t width(size_t k, char separator) const { return lines_.row(k, separator).size(); }

  // ---- 1 ----

  std::optional<Start> under_known_header() const {
    for (size_t k = 0; k < lines_.searched(); k++) {
      for (const char separator : kSeparators) {
        if (header_.is_known(k, separator)) return Start{.separator = separator, .first = k + 1, .has_header = true};
      }
      if (lines_.numbers_start_at(k)) break;
    }
    return std::nullopt;
  }

  // ---- 2 ----

  // What is skipped must not be edges gone wrong.
  void require_titles(size_t first, char separator) const {
    int as_wide_as_edges = 0;  // a header is, but just one line can be that
    for (size_t k = first; k-- > 0;) {
      const Row fields = split(lines_[k], separator);
      const size_t numbers = count_numbers(fields);
      const bool as_wide = fields.size() == width(first, separator);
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

  // In place of any blanks. Only tabs keep a field whole that is empty or has spaces in it, as text may.
  bool needs_tabs(size_t first) const {
    const bool is_under_header = first > 0 && width(first - 1, '\t') == width(first, '\t');
    bool needs =
        header_.is_of_pandas(first, '\t') || (is_under_header && width(first - 1, kBlanks) != width(first - 1, '\t'));
    for (size_t k = first; k < lines_.size(); k++) {
      if (!lines_.starts_with_two_numbers(k, '\t')) return false;
      const Row& fields = lines_.row(k, '\t');
      needs |= std::any_of(fields.begin(), fields.end(), [](string_view field) {
        return !is_numeric(field) && std::any_of(field.begin(), field.end(), is_letter);
      });
    }
    return needs;
  }

  Start at_numbers(size_t k, char separator) const {
    if (separator == kBlanks && needs_tabs(k)) separator = '\t';
    require_titles(k, separator);
    if (k > 0 && (width(k - 1, separator) == width(k, separator) || header_.is_of_r(k - 1, separator))) {
      return {.separator = separator, .first = k, .has_header = true};
    }
    const bool is_header = options_.header == Weft_HEADER_YES ||
                           (options_.header == Weft_HEADER_GUESS && header_.is_of_pandas(k, separator));
    return {.separator = separator, .first = k + is_header, .has_header = is_header};
  }

  // ---- 3 ----

  // That of most lines, or 0 if they are not even two fields wide.
  size_t usual_width(char separator) const {
    std::map<size_t, size_t> lines_of_width;
    size_t split_lines = 0, usual = 0;
    for (size_t k = 0; k < lines_.size(); k++) {
      const size_t fields = width(k, separator);
      if (fields < 2) continue;
      split_lines++;
      if (++lines_of_width[fields] >= lines_of_width[usual]) usual = fields;
    }
    const bool last_is_split = !lines_.empty() && width(lines_.size() - 1, separator) >= 2;
    return 2 * split_lines + last_is_split > lines_.size() ? usual : 0;
  }

  // As in "ann bob 0,5".
  bool commas_are_decimal() const {
    const auto ends_in_decimal = [&](char separator) {
      const Row& last = lines_.row(lines_.size() - 1, separator);
      return last.size() == 3 && last[2].find(',') != string_view::npos && is_numeric(last[2]);
    };
    return usual_width(',') == 2 && (ends_in_decimal(kBlanks) || ends_in_decimal('|'));
  }

  std::optional<Start> at_usual_width() const {
    for (const char separator : kSeparators) {
      const size_t usual = usual_width(separator);
      if (usual == 0 || (separator == ',' && commas_are_decimal())) continue;
      for (size_t k = 0; k < lines_.searched(); k++) {
        const bool of_r = options_.header != Weft_HEADER_NO && header_.is_of_r(k, separator);
        // Where a separator is rarer than a blank, even a narrower line may be an edge gone wrong.
        const size_t fields = width(k, separator);
        if (!of_r && (separator == kBlanks ? fields != usual : fields < std::min<size_t>(usual, 3))) continue;
        const bool is_header = of_r || header_.is_likely(k, separator);
        return Start{.separator = separator, .first = k + is_header, .has_header = is_header};
      }
    }
    return std::nullopt;
  }

  bool starts_mostly_with_text(const Start& start) const {
    size_t texts = 0;
    for (size_t k = start.first; k < lines_.size(); k++) {
      const Row& fields = lines_.row(k, start.separator);
      for (size_t c = 0; c < std::min<size_t>(fields.size(), 2); c++)
        texts += !fields[c].empty() && !is_numeric(fields[c]);
    }
    return texts >= lines_.size() - start.first && texts > 0;
  }

  bool are_all_numbers(size_t first, char separator) const {
    for (size_t k = first; k < lines_.size(); k++) {
      const Row& fields = lines_.row(k, separator);
      if (count_numbers(fields) != fields.size()) return false;
    }
    return true;
  }

  std::optional<Start> at_first_edge() const {
    size_t k = 0;
    while (k < lines_.searched() && !lines_.numbers_start_at(k)) k++;
    const std::optional<Start> of_names = at_usual_width();
    if (k == lines_.searched()) return of_names;
    const char separator = lines_.numbers_start_at(k).value_or(kBlanks);
    // Split by another separator, numbers would pass for names.
    const bool may_be_names = of_names && (of_names->separator == separator || !are_all_numbers(k, separator) ||
                                           (of_names->separator == '\t' && separator == kBlanks));
    if (may_be_names && (options_.names || declared_.names || starts_mostly_with_text(*of_names))) return of_names;
    return at_numbers(k, separator);
  }

  // ---- The result ----

  Sample sample_from(const Start& start) const {
    const string_view text = document_.text();
    Sample sample = {.separator = start.separator};
    for (size_t k = start.first; k < lines_.size(); k++) {
      sample.lines.push_back(lines_[k]);
      sample.rows.push_back(lines_.row(k, start.separator));
    }
    if (!sample.lines.empty()) {
      sample.body = text.substr(sample.lines[0].data() - text.data());
      sample.has_attributes = before_attributes(sample.lines[0]).has_value();
    }
    if (!start.has_header) return sample;
    sample.header_line = lines_[start.first - 1];
    sample.body = text.substr(sample.header_line.data() - text.data());
    take_line(sample.body);
    sample.headings = split(sample.header_line, start.separator);
    if (header_.is_of_r(start.first - 1, start.separator)) sample.headings.insert(sample.headings.begin(), "");
    return sample;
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
  const FirstLines lines_;
  const HeaderTests header_;
};

}  // namespace

Row Sample::column(size_t k) const {
  Row fields;
  for (const Row& row : rows) {
    if (k < row.size() && !row[k].empty()) fields.push_back(row[k]);
  }
  return fields;
}

std::string Sample::label(size_t column) const {
  const bool has_heading = column < headings.size() && !headings[column].empty();
  return has_heading ? quoted(headings[column]) : fmt::format("column {}", column + 1);
}

void Sample::refuse(const Document& document, const std::string& cause) const {
  document.refuse(header_line.data() ? header_line : lines.empty() ? document.text() : lines[0], "{}", cause);
}

Sample take_sample(const Document& document, const io::ReadOptions& options, const Declarations& declared,
                   io::Notes& notes) {
  return Finder(document, options, declared).find(notes);
}

}  // namespace weft::text

// From the chosen columns to the parser's layout, and the notes that say what was chosen.
#include <fmt/format.h>

#include "io/text/guess/headings.hpp"
#include "io/text/guess/sample.hpp"

namespace weft::text {
namespace {

constexpr Role kChosenRoles[] = {Role::row, Role::column, Role::real};

// Gephi's. One such word is enough, so that a damaged one is refused and not ignored.
bool holds_directions(const Sample& sample, size_t column) {
  const Row fields = sample.column(column);
  const auto is_direction = [](string_view word) {
    return lower_case(word) == "directed" || lower_case(word) == "undirected";
  };
  return column < sample.headings.size() && lower_case(sample.headings[column]) == "type" &&
         std::any_of(fields.begin(), fields.end(), is_direction);
}

Row sampled_ids(const Sample& sample, const Choice& choice) {
  Row ids = sample.column(choice.columns[0]);
  for (const string_view id : sample.column(choice.columns[1])) ids.push_back(id);
  return ids;
}

// Whether a skipped field may start with # or %, as a colour does, and so must not pass for a comment.
bool skips_marked_text(const Sample& sample, const Layout& layout) {
  if (!layout.has(Role::ignored)) return false;
  bool are_split_alike = true;
  for (size_t k = 0; k < sample.lines.size(); k++) {
    const Row as_text = split(sample.lines[k], layout.separator, Syntax::text);
    if (as_text.size() > sample.rows[k].size() && as_text.size() == sample.width()) return true;
    are_split_alike &= as_text == sample.rows[k];
  }
  const Row first = sample.column(0);
  return layout.roles[0] == Role::ignored && are_split_alike && !std::all_of(first.begin(), first.end(), is_numeric);
}

void take_attributes(const Document& document, const Sample& sample, const io::ReadOptions& options, Layout& layout,
                     io::Notes& notes) {
  layout.roles.push_back(Role::attributes);
  if (layout.has(Role::real) || options.columns.size() == 2) return;
  const std::string key = options.columns.empty() ? "weight" : options.columns[2];
  const auto has = [&](const std::string& text) {
    return document.processes().any(sample.body.find(text) != string_view::npos);
  };
  if (has("'" + key + "':") || has('"' + key + "\":")) {
    layout.weight_attribute = key;
    notes.push_back(fmt::format("took the attribute {} as the weight, or else 1", quoted(key)));
  } else if (!options.columns.empty()) {
    document.refuse(sample.lines[0], "--columns asks for {}, but no edge has that attribute", quoted(key));
  } else if (has(": ")) {
    notes.emplace_back("skipped the attributes, since none is 'weight'");
  }
}

std::string describe(const Sample& sample, const Layout& layout) {
  const auto label = [&](Role role) { return sample.label(layout.column_of(role)); };
  std::string note = fmt::format("source {}, target {}, {}", label(Role::row), label(Role::column),
                                 layout.has(Role::real) ? "weight " + label(Role::real) : "no weights");
  if (layout.has(Role::direction)) note += ", direction " + label(Role::direction);
  std::vector<std::string> skipped;
  for (size_t column = 0; column < layout.roles.size(); column++) {
    if (layout.roles[column] == Role::ignored) skipped.push_back(sample.label(column));
  }
  return skipped.empty() ? note : fmt::format("{}; skipped {}", note, fmt::join(skipped, ", "));
}

std::string describe_header(int64_t line, const Sample& sample, const Layout& layout, Choice::Ground ground) {
  if (ground == Choice::Ground::asked) return fmt::format("took line {} as the header", line);
  const std::string columns = describe(sample, layout);
  if (ground == Choice::Ground::headings) return fmt::format("took line {} as the header: {}", line, columns);
  return fmt::format("took line {} as a header, and guessed: {} (--columns chooses others)", line, columns);
}

void note_leading_zeros(const Row& ids, io::Notes& notes) {
  const auto padded = std::find_if(ids.begin(), ids.end(),
                                   [](string_view id) { return id.size() > 1 && id[0] == '0' && is_digit(id[1]); });
  if (padded == ids.end()) return;
  notes.push_back(fmt::format("took ids such as {} as numbers (--names keeps their zeros)", quoted(*padded)));
}

}  // namespace

Layout choose_layout(const Document& document, const Sample& sample, const io::ReadOptions& options,
                     const Declarations& declared, io::Notes& notes) {
  const Choice choice = choose_columns(document, sample, options, declared);
  Layout layout = {.separator = sample.separator, .escaped_names = declared.names, .is_guess = true};
  for (size_t column = 0; column < sample.width(); column++) {
    const bool must_be_empty = choice.ground == Choice::Ground::guessed && sample.is_blank(column);
    layout.roles.push_back(holds_directions(sample, column) ? Role::direction
                           : must_be_empty                  ? Role::empty
                                                            : Role::ignored);
  }
  for (size_t k = 0; k < choice.columns.size(); k++) layout.roles[choice.columns[k]] = kChosenRoles[k];

  const Row ids = sampled_ids(sample, choice);
  const size_t texts = std::count_if(ids.begin(), ids.end(), [](string_view id) { return !is_numeric(id); });
  // Fewer than half are more likely to be damage than names.
  const bool are_mostly_text = texts > 0 && 2 * texts >= ids.size();
  // Numbered sides keep their numbers only if the file says how they count.
  const bool labels_sides = options.bipartite && !options.first_vertex && !declared.first_vertex && !declared.size;
  layout.has_names = options.names || declared.names || labels_sides || are_mostly_text;
  if (declared.names || (layout.has_names && texts > 0) || skips_marked_text(sample, layout))
    layout.syntax = Syntax::text;

  if (!sample.headings.empty()) {
    notes.push_back(describe_header(document.line_number(sample.header_line), sample, layout, choice.ground));
  } else if (layout.has_names && texts > 0 && options.header == Weft_HEADER_GUESS && !sample.has_attributes) {
    notes.push_back(fmt::format("took line {} as an edge, from {} to {} (if it is a header, say --header)",
                                document.line_number(sample.lines[0]), quoted(sample.rows[0][choice.columns[0]]),
                                quoted(sample.rows[0][choice.columns[1]])));
  } else if (choice.ground != Choice::Ground::asked && layout.has(Role::ignored)) {
    notes.push_back(describe(sample, layout));
  }
  if (!layout.has_names) note_leading_zeros(ids, notes);
  if (sample.has_attributes) take_attributes(document, sample, options, layout, notes);
  return layout;
}

}  // namespace weft::text

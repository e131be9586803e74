// Which columns are the source, the target and the weight: as the user says, as the header says, or by position.
#include <set>
#include <tuple>

#include "io/text/guess/headings.hpp"
#include "io/text/guess/sample.hpp"

namespace weft::text {
namespace {

constexpr Role kChosenRoles[] = {Role::row, Role::column, Role::real};
constexpr char kAdvice[] = "choose the columns with --columns SOURCE,TARGET[,WEIGHT]";

// The source, the target and perhaps the weight.
using Choice = std::vector<size_t>;

std::string listed(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) list.append(list.empty() ? "" : ", ").append(item);
  return list;
}

class Chooser {
 public:
  Chooser(const Document& document, const Sample& sample) : document_(document), sample_(sample) {}

  Choice as_asked(const std::vector<std::string>& wanted) const {
    Choice choice;
    for (const std::string& name : wanted) {
      if (choice.size() == 2 && sample_.has_attributes && !to_count(name)) break;
      const size_t column = find(name);
      if (std::count(choice.begin(), choice.end(), column)) refuse("--columns names " + label(column) + " twice");
      choice.push_back(column);
    }
    return choice;
  }

  bool has_known_header() const { return !meaning(Meaning::source).empty() && !meaning(Meaning::target).empty(); }

  Choice by_headings() const {
    Choice choice;
    for (const Meaning wanted : {Meaning::source, Meaning::target, Meaning::weight}) {
      const Choice found = meaning(wanted);
      if (found.size() > 1)
        refuse(fmt::format("{} and {} have the same meaning; {}", label(found[0]), label(found[1]), kAdvice));
      choice.insert(choice.end(), found.begin(), found.end());
    }
    Choice unknown = meaning(Meaning::unknown);
    std::erase_if(unknown, [&](size_t column) { return !may_hold_numbers(column); });
    if (choice.size() == 3 || unknown.empty()) return choice;
    if (unknown.size() > 1 || unknown[0] + 1 != sample_.width()) {
      refuse(fmt::format("it is unclear whether the column {} holds the weights; {}", label(unknown[0]), kAdvice));
    }
    choice.push_back(unknown[0]);
    return choice;
  }

  // Under a header that does not name both ends, but may still say what some columns are.
  Choice by_elimination() const {
    Choice ends, labels, weights;
    for (size_t column = 0; column < sample_.width(); column++) {
      const string_view heading = sample_.headings[column];
      const Meaning said = meaning_of(heading);
      if (is_blank_column(column) || (said == Meaning::time && !is_duration(column))) continue;
      const bool is_weight = said == Meaning::time || (said == Meaning::weight && (column > 1 || heading.size() > 1));
      (is_weight ? weights : said == Meaning::label ? labels : ends).push_back(column);
    }
    std::erase_if(labels, [&](size_t column) { return sample_.headings[column].empty(); });
    for (Choice* spare : {&labels, &weights}) {
      for (; ends.size() < 2 && !spare->empty(); spare->erase(spare->begin())) ends.push_back(spare->front());
    }
    if (ends.size() < 2) refuse(fmt::format("it is unclear which columns are the source and the target; {}", kAdvice));
    std::sort(ends.begin(), ends.end());
    if (ends.size() > 2 && !may_hold_numbers(ends[2])) put_likest_first(ends);
    if (weights.empty())
      std::copy_if(ends.begin() + 2, ends.end(), std::back_inserter(weights),
                   [&](size_t column) { return may_hold_numbers(column); });
    if (weights.size() > 1) {
      refuse(fmt::format("it is unclear which of the {} columns are meant; {}", sample_.width(), kAdvice));
    }
    ends.resize(2);
    ends.insert(ends.end(), weights.begin(), weights.end());
    return ends;
  }

  Choice by_position(bool may_have_times) const {
    size_t first = 0;
    while (!sample_.rows.empty() && sample_.rows[0][first].empty()) first++;
    const size_t count = sample_.width() - first;
    if (count < 2 || count > (may_have_times ? 4 : 3)) {
      refuse(fmt::format("an edge has 2 or 3 fields, not {}; {}", count, kAdvice));
    }
    return count == 2 ? Choice{first, first + 1} : Choice{first, first + 1, first + 2};
  }

  // Gephi's. One such word is enough, so that a damaged one is refused and not ignored.
  bool holds_directions(size_t column) const {
    const Row fields = sample_.column(column);
    const auto is_direction = [](string_view word) {
      return lower_case(word) == "directed" || lower_case(word) == "undirected";
    };
    return column < sample_.headings.size() && lower_case(sample_.headings[column]) == "type" &&
           std::any_of(fields.begin(), fields.end(), is_direction);
  }

  // At least half of them. Fewer are more likely to be damage.
  bool ids_are_names(const Choice& choice) const {
    size_t ids = 0, names = 0;
    for (const size_t column : {choice[0], choice[1]}) {
      const Row fields = sample_.column(column);
      ids += fields.size();
      names += std::count_if(fields.begin(), fields.end(), [](string_view id) { return !is_numeric(id); });
    }
    return names > 0 && 2 * names >= ids;
  }

  bool is_blank_column(size_t column) const {
    return (column >= sample_.headings.size() || sample_.headings[column].empty()) && sample_.column(column).empty();
  }

  std::string label(size_t column) const {
    const bool has_heading = column < sample_.headings.size() && !sample_.headings[column].empty();
    return has_heading ? quoted(sample_.headings[column]) : fmt::format("column {}", column + 1);
  }

 private:
  size_t find(const std::string& name) const {
    if (const std::optional<int64_t> number = to_count(name)) {
      if (*number >= 1 && static_cast<size_t>(*number) <= sample_.width()) return *number - 1;
      refuse(fmt::format("--columns asks for column {}, but they are numbered from 1 to {}", name, sample_.width()));
    }
    Choice found;
    std::vector<std::string> labels;
    for (size_t column = 0; column < sample_.headings.size(); column++) {
      if (lower_case(sample_.headings[column]) == lower_case(name)) found.push_back(column);
      labels.push_back(label(column));
    }
    if (found.size() == 1) return found[0];
    refuse(fmt::format("--columns asks for {}, but {}", quoted(name),
                       !found.empty()   ? "several columns have that heading; give their numbers"
                       : labels.empty() ? "no header has that heading; give the columns' numbers, from 1"
                                        : "the headings are " + listed(labels)));
  }

  Choice meaning(Meaning wanted) const {
    Choice columns;
    for (size_t column = 0; column < sample_.headings.size(); column++) {
      if (meaning_of(sample_.headings[column]) == wanted) columns.push_back(column);
    }
    return columns;
  }

  // One number is enough, so that damaged weights are refused and not skipped.
  bool may_hold_numbers(size_t column) const {
    const Row fields = sample_.column(column);
    return sample_.rows.empty() || std::any_of(fields.begin(), fields.end(), is_numeric);
  }

  // The two ends of edges have ids in common, which a subject and its predicate do not.
  void put_likest_first(Choice& columns) const {
    constexpr size_t kMostCompared = 8;
    std::vector<std::set<string_view>> ids;
    for (size_t k = 0; k < std::min(columns.size(), kMostCompared); k++) {
      const Row fields = sample_.column(columns[k]);
      ids.emplace_back(fields.begin(), fields.end());
    }
    size_t first = 0, second = 1;
    const auto shared = [&](size_t a, size_t b) {
      return std::count_if(ids[a].begin(), ids[a].end(), [&](string_view id) { return ids[b].contains(id); });
    };
    for (size_t a = 0; a < ids.size(); a++) {
      for (size_t b = a + 1; b < ids.size(); b++) {
        if (shared(a, b) > shared(first, second)) std::tie(first, second) = std::pair(a, b);
      }
    }
    std::swap(columns[0], columns[first]);
    std::swap(columns[1], columns[second]);
  }

  // A bare "time" with small numbers is how long the edge takes, and not when it happened.
  bool is_duration(size_t column) const {
    constexpr size_t kDigitsOfADate = 8;
    const Row fields = sample_.column(column);
    return lower_case(sample_.headings[column]).starts_with("time") &&
           meaning_of(sample_.headings[column].substr(4)) == Meaning::label && sample_.width() == 3 &&
           std::all_of(fields.begin(), fields.end(), [](string_view field) {
             return is_numeric(field) && field.substr(0, field.find_first_of(".,")).size() < kDigitsOfADate;
           });
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    document_.refuse(sample_.header_line.data() ? sample_.header_line : sample_.first_line, "{}", cause);
  }

  const Document& document_;
  const Sample& sample_;
};

void take_attributes(const Document& document, const Sample& sample, const io::ReadOptions& options, Layout& layout,
                     io::Notes& notes) {
  layout.roles.push_back(Role::attributes);
  if (layout.has(Role::real) || options.columns.size() == 2) return;
  const std::string key = options.columns.empty() ? "weight" : options.columns[2];
  if (sample.body.find("'" + key + "':") != string_view::npos ||
      sample.body.find('"' + key + "\":") != string_view::npos) {
    layout.weight_attribute = key;
    notes.push_back(fmt::format("took the attribute {} as the weight, or else 1", quoted(key)));
  } else if (!options.columns.empty()) {
    document.refuse(sample.first_line, "--columns asks for {}, but no edge has that attribute", quoted(key));
  } else if (sample.body.find(": ") != string_view::npos) {
    notes.emplace_back("skipped the attributes, since none is 'weight'");
  }
}

std::string describe(const Chooser& chooser, const Choice& choice, const Layout& layout) {
  std::string note = fmt::format("source {}, target {}, {}", chooser.label(choice[0]), chooser.label(choice[1]),
                                 choice.size() > 2 ? "weight " + chooser.label(choice[2]) : "no weights");
  std::vector<std::string> skipped;
  for (size_t column = 0; column < layout.roles.size(); column++) {
    if (layout.roles[column] == Role::direction) note += ", direction " + chooser.label(column);
    if (layout.roles[column] == Role::ignored) skipped.push_back(chooser.label(column));
  }
  return skipped.empty() ? note : note + "; skipped " + listed(skipped);
}

}  // namespace

Layout choose_layout(const Document& document, const Sample& sample, const io::ReadOptions& options,
                     const Declarations& declared, io::Notes& notes) {
  const Chooser chooser(document, sample);
  const bool is_asked = !options.columns.empty(), has_header = !sample.headings.empty();
  const bool is_known = has_header && chooser.has_known_header();
  const Choice choice = is_asked     ? chooser.as_asked(options.columns)
                        : is_known   ? chooser.by_headings()
                        : has_header ? chooser.by_elimination()
                                     : chooser.by_position(/*may_have_times=*/declared.konect);

  Layout layout = {.separator = sample.separator, .escaped_names = declared.names, .is_guess = true};
  for (size_t column = 0; column < sample.width(); column++) {
    layout.roles.push_back(chooser.holds_directions(column)                            ? Role::direction
                           : chooser.is_blank_column(column) && !is_asked && !is_known ? Role::empty
                                                                                       : Role::ignored);
  }
  for (size_t k = 0; k < choice.size(); k++) layout.roles[choice[k]] = kChosenRoles[k];
  // Numbered sides keep their numbers only if the file says how they count.
  const bool labels_sides = options.bipartite && !options.first_vertex && !declared.first_vertex && !declared.size;
  if (options.names || declared.names || labels_sides || chooser.ids_are_names(choice)) layout.syntax = Syntax::names;

  if (has_header) {
    const int64_t line = document.line_number(sample.header_line);
    notes.push_back(is_asked   ? fmt::format("took line {} as the header", line)
                    : is_known ? fmt::format("took line {} as the header: {}", line, describe(chooser, choice, layout))
                               : fmt::format("took line {} as a header, and guessed: {} (--columns chooses others)",
                                             line, describe(chooser, choice, layout)));
  } else if (layout.syntax == Syntax::names && options.header == Weft_HEADER_GUESS && !sample.rows.empty() &&
             !is_numeric(sample.rows[0][choice[0]]) && !sample.has_attributes) {
    notes.push_back(fmt::format("took line {} as an edge, from {} to {} (if it is a header, say --header)",
                                document.line_number(sample.first_line), quoted(sample.rows[0][choice[0]]),
                                quoted(sample.rows[0][choice[1]])));
  } else if (!is_asked && layout.has(Role::ignored)) {
    notes.push_back(describe(chooser, choice, layout));
  }
  if (sample.has_attributes) take_attributes(document, sample, options, layout, notes);
  return layout;
}

}  // namespace weft::text

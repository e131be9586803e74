// Which columns are the source, the target and the weight: as the user says, as the header says, or by position.
#include <fmt/format.h>

#include <set>
#include <tuple>

#include "io/text/guess/headings.hpp"
#include "io/text/guess/sample.hpp"

namespace weft::text {
namespace {

constexpr char kAdvice[] = "choose the columns with --columns SOURCE,TARGET[,WEIGHT]";

using Columns = std::vector<size_t>;

class Chooser {
 public:
  Chooser(const Document& document, const Sample& sample) : document_(document), sample_(sample) {}

  Columns as_asked(const std::vector<std::string>& wanted) const {
    Columns choice;
    for (const std::string& name : wanted) {
      if (choice.size() == 2 && sample_.has_attributes && !to_count(name)) break;
      const size_t column = find(name);
      if (std::count(choice.begin(), choice.end(), column))
        refuse("--columns names " + sample_.label(column) + " twice");
      choice.push_back(column);
    }
    return choice;
  }

  bool has_known_header() const { return !meaning(Meaning::source).empty() && !meaning(Meaning::target).empty(); }

  Columns by_headings() const {
    Columns choice;
    for (const Meaning wanted : {Meaning::source, Meaning::target, Meaning::weight}) {
      const Columns found = meaning(wanted);
      if (found.size() > 1)
        refuse(fmt::format("{} and {} have the same meaning; {}", sample_.label(found[0]), sample_.label(found[1]),
                           kAdvice));
      choice.insert(choice.end(), found.begin(), found.end());
    }
    if (is_knowledge_graph(choice[0], choice[1])) std::swap(choice[0], choice[1]);
    Columns unknown = meaning(Meaning::unknown);
    std::erase_if(unknown, [&](size_t column) { return !may_hold_numbers(column); });
    if (choice.size() == 3 || unknown.empty()) return choice;
    if (unknown.size() > 1 || unknown[0] + 1 != sample_.width()) {
      refuse(
          fmt::format("it is unclear whether the column {} holds the weights; {}", sample_.label(unknown[0]), kAdvice));
    }
    choice.push_back(unknown[0]);
    return choice;
  }

  // Under a header that does not name both ends, but may still say what some columns are.
  Columns by_elimination() const {
    if (is_adjacency_matrix())
      refuse("this is an adjacency matrix, with a column for each vertex; list its edges instead");
    Columns ends, labels, weights;
    for (size_t column = 0; column < sample_.width(); column++) {
      const string_view heading = sample_.headings[column];
      const Meaning said = meaning_of(heading);
      if (sample_.is_blank(column) || (said == Meaning::time && !is_duration(column))) continue;
      const bool is_weight = said == Meaning::time || (said == Meaning::weight && (column > 1 || heading.size() > 1));
      (is_weight ? weights : said == Meaning::label ? labels : ends).push_back(column);
    }
    std::erase_if(labels, [&](size_t column) { return sample_.headings[column].empty(); });
    if (!labels.empty() && shares_names(labels[0], ends)) {
      ends.push_back(labels[0]);
      labels.erase(labels.begin());
    }
    for (Columns* spare : {&labels, &weights}) {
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

  Columns by_position(bool may_have_times) const {
    size_t first = 0;
    while (!sample_.rows.empty() && sample_.rows[0][first].empty()) first++;
    const size_t count = sample_.width() - first;
    if (count < 2 || count > (may_have_times ? 4 : 3)) {
      refuse(fmt::format("an edge has 2 or 3 fields, not {}; {}", count, kAdvice));
    }
    return count == 2 ? Columns{first, first + 1} : Columns{first, first + 1, first + 2};
  }

 private:
  size_t find(const std::string& name) const {
    if (const std::optional<int64_t> number = to_count(name)) {
      if (*number >= 1 && static_cast<size_t>(*number) <= sample_.width()) return *number - 1;
      refuse(fmt::format("--columns asks for column {}, but they are numbered from 1 to {}", name, sample_.width()));
    }
    Columns found;
    std::vector<std::string> labels;
    for (size_t column = 0; column < sample_.headings.size(); column++) {
      if (lower_case(sample_.headings[column]) == lower_case(name)) found.push_back(column);
      labels.push_back(sample_.label(column));
    }
    if (found.size() == 1) return found[0];
    refuse(fmt::format("--columns asks for {}, but {}", quoted(name),
                       !found.empty()   ? "several columns have that heading; give their numbers"
                       : labels.empty() ? "no header has that heading; give the columns' numbers, from 1"
                                        : fmt::format("the headings are {}", fmt::join(labels, ", "))));
  }

  Columns meaning(Meaning wanted) const {
    Columns columns;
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
  void put_likest_first(Columns& columns) const {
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

  // An arc goes from its tail to its head, but a triple's head comes first.
  bool is_knowledge_graph(size_t source, size_t target) const {
    const auto has = [&](string_view name) {
      return std::any_of(sample_.headings.begin(), sample_.headings.end(),
                         [&](string_view one) { return plain_form(one) == name; });
    };
    return has("head") && has("tail") && target < source && (has("relation") || !may_hold_numbers(source));
  }

  // A column that is called "name" is an end if the same names stand in another, as under "name,friend".
  bool shares_names(size_t column, const Columns& others) const {
    const Row own = sample_.column(column);
    const std::set<string_view> names(own.begin(), own.end());
    return std::any_of(others.begin(), others.end(), [&](size_t other) {
      const Row fields = sample_.column(other);
      return std::any_of(fields.begin(), fields.end(),
                         [&](string_view id) { return names.contains(id) && !is_numeric(id); });
    });
  }

  // The same names run along the top and down the side.
  bool is_adjacency_matrix() const {
    const Row& top = sample_.headings;
    const Row side = sample_.column(0);
    const size_t count = std::min(top.size() - 1, side.size());
    return count >= 2 && !is_numeric(top[1]) &&
           std::equal(side.begin(), side.begin() + static_cast<ptrdiff_t>(count), top.begin() + 1);
  }

  // A bare "time" with small numbers is how long the edge takes, and not when it happened.
  bool is_duration(size_t column) const {
    constexpr size_t kDigitsOfADate = 8;
    const Row fields = sample_.column(column);
    return plain_form(sample_.headings[column]) == "time" && sample_.width() == 3 &&
           std::all_of(fields.begin(), fields.end(), [](string_view field) {
             return is_numeric(field) && field.substr(0, field.find_first_of(".,")).size() < kDigitsOfADate;
           });
  }

  [[noreturn]] void refuse(const std::string& cause) const { sample_.refuse(document_, cause); }

  const Document& document_;
  const Sample& sample_;
};

}  // namespace

Choice choose_columns(const Document& document, const Sample& sample, const io::ReadOptions& options,
                      const Declarations& declared) {
  const Chooser chooser(document, sample);
  if (!options.columns.empty()) return {chooser.as_asked(options.columns), Choice::Ground::asked};
  if (chooser.has_known_header()) return {chooser.by_headings(), Choice::Ground::headings};
  return {sample.headings.empty() ? chooser.by_position(/*may_have_times=*/declared.konect) : chooser.by_elimination(),
          Choice::Ground::guessed};
}

}  // namespace weft::text

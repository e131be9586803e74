#include "io/text/line_parser.hpp"

#include "io/text/attributes.hpp"
#include "io/text/table.hpp"

namespace weft::text {
namespace {

constexpr char kAdviceOnNames[] = "; if the ids are names, say --names";

const char* name_of(Role role) {
  switch (role) {
    case Role::row: return "row index";
    case Role::column: return "column index";
    case Role::imaginary: return "imaginary part";
    default: return "value";
  }
}

// A spreadsheet saves a number of twelve digits or more as 1.23457E+11, and the rest are gone.
bool has_lost_digits(string_view field) {
  constexpr int kShortest = 11;
  const size_t mark = field.find("E+");
  if (mark == field.npos || field.size() != mark + 4 || !is_digit(field[0]) ||
      !is_number(field, {.decimal_comma = true})) {
    return false;
  }
  const int exponent = 10 * (field[mark + 2] - '0') + (field[mark + 3] - '0');
  return exponent >= kShortest && mark > 1 && static_cast<int>(mark) < exponent + 2;
}

}  // namespace

Fields LineParser::other_field(Fields fields, Role role, int64_t entry) const {
  switch (role) {
    case Role::imaginary: imaginary_part(fields.next(), value(entry)); break;
    case Role::empty: require_empty(fields.next()); break;
    case Role::direction: entries_.undirected.as<bool>()[entry] = is_undirected(fields.next()); break;
    case Role::attributes: attributes(fields.rest(), entry); break;
    case Role::rest: fields.rest(); break;
    case Role::keyword:
      if (const string_view word = fields.next(); word != layout_.keyword) {
        document_.refuse(word, "expected a line that starts with '{}', not {}", layout_.keyword, quoted(word));
      }
      break;
    default: fields.next_raw();
  }
  return fields;
}

// Such as "7", 7.0 or 1e+05.
uint64_t LineParser::unusual_index(string_view field, Role role, uint64_t dimension) const {
  const uint64_t first = layout_.first_index;
  uint64_t number = 0;
  if (might_group_thousands(field, '.') || might_group_thousands(field, ',')) {
    document_.refuse(field, "the {} {} is ambiguous; write it with digits only", name_of(role), quoted(field));
  }
  if (has_lost_digits(field)) {
    document_.refuse(field, "the {} {} has been rounded, as by a spreadsheet; export that column as text",
                     name_of(role), quoted(field));
  }
  const NumberStyle style = {.whole = true, .decimal_comma = field.find(',') != field.npos};
  const Fault fault = number_type(*builtin_type(TypeCode::uint64)).parse(field, style, &number);
  if (fault == Fault::out_of_range || (fault == Fault::none && number - first >= dimension)) {
    const char* advice = !layout_.is_guess                        ? ""
                         : fault == Fault::none && number < first ? "; --first-vertex says where the ids start"
                                                                  : kAdviceOnNames;
    const Error refusal = document_.refusal(
        field, fmt::format("the {} {} is out of range: {}{}", name_of(role), quoted(field),
                           dimension == 0 ? "the matrix is empty"
                                          : fmt::format("it must be from {} to {}", first, first + dimension - 1),
                           advice));
    const bool is_long = fault != Fault::none || number >= static_cast<uint64_t>(kMaxDimension);
    if (is_long && std::all_of(field.begin(), field.end(), is_digit)) throw LongIndex(refusal);
    throw Error(refusal);
  }
  check(fault, field, role);
  return number - first;
}

// A number may have a comment after it, and anything else is a name in full.
uint64_t LineParser::name_among_numbers(Fields& fields, Role role) const {
  Fields as_text = fields.in_syntax(Syntax::text);
  const string_view id = fields.next();
  if (!id.empty() && std::all_of(id.begin(), id.end(), is_digit)) return spelling(id, role);
  const uint64_t name = spelling(as_text.next_raw(), role);
  fields = as_text.in_syntax(Syntax::numbers);
  return name;
}

uint64_t LineParser::spelling(string_view field, Role role) const {
  if (field.starts_with(kByteOrderMark)) field.remove_prefix(kByteOrderMark.size());
  const char* what = role == Role::row ? "source" : "target";
  const bool is_quoted = field.starts_with('"');
  string_view name = is_quoted && field.size() > 1 ? field.substr(1, field.size() - 2) : field;
  std::string respelled;
  if (is_quoted) {
    const auto is_special = [](char c) { return c == '"' || c == kQuotedNewline; };
    if (field.size() == 1 || !field.ends_with('"') || std::any_of(name.begin(), name.end(), is_special)) {
      name = respelled = unquoted(field);
    }
  } else if (name.find('\0') != name.npos) {
    document_.refuse(field, "the {} {} has a zero byte in it", what, quoted(field));
  }
  if (layout_.escaped_names && name.starts_with('\'')) name.remove_prefix(1);
  if (name.empty()) document_.refuse(field, "the {} is missing", what);
  if (name.size() > io::Names::kLongest) {
    document_.refuse(field, "the {} {} is longer than {} bytes", what, quoted(field), io::Names::kLongest);
  }
  if (!is_quoted &&
      ((name[0] == '#' && starts_spreadsheet_error(name)) || (is_digit(name[0]) && has_lost_digits(name)))) {
    document_.refuse(field, "the {} {} is what a spreadsheet makes of a lost value; if it is a name, put it in quotes",
                     what, quoted(field));
  }
  return respelled.empty() ? entries_.spellings->in_document(name) : entries_.spellings->keep(name);
}

std::string LineParser::unquoted(string_view field) const {
  std::string name;
  for (size_t at = 1; at < field.size(); at++) {
    if (field[at] == '"' && at + 1 == field.size()) return name;
    if (field[at] == '"' && field[++at] != '"') break;
    name += field[at] == kQuotedNewline ? '\n' : field[at];
  }
  document_.refuse(field, "the quotes of {} do not enclose it; inside quotes, write a quote twice", quoted(field));
}

void LineParser::imaginary_part(string_view field, char* value) const {
  if (number_.complex) return check(number_.parse(field, layout_.style, value + number_.size), field, Role::imaginary);
  double part = 0;
  check(number_type(*builtin_type(TypeCode::fp64)).parse(field, layout_.style, &part), field, Role::imaginary);
  if (part != 0) check(Fault::out_of_range, field, Role::imaginary);
}

bool LineParser::is_undirected(string_view field) const {
  const std::string word = lower_case(field);
  if (word != "directed" && word != "undirected" && word != "mutual") {
    document_.refuse(field, "the edge's type is {}, and not Directed or Undirected", quoted(field));
  }
  return word != "directed";
}

// As in NetworkX, an edge without the attribute weighs 1.
void LineParser::attributes(string_view dictionary, int64_t entry) const {
  const std::optional<string_view> weight = find_attribute(dictionary, layout_.weight_attribute);
  if (!weight) document_.refuse(dictionary, "expected the edge's attributes, such as {{}}, not {}", quoted(dictionary));
  if (layout_.weight_attribute.empty()) return;
  check(number_.parse(weight->empty() ? "1" : *weight, layout_.style, value(entry)), *weight, Role::real);
  if (number_.complex) std::memset(value(entry) + number_.size, 0, number_.size);
}

void LineParser::require_empty(string_view field) const {
  if (field.empty()) return;
  const char* advice = layout_.has_names ? "; a name with the separator in it needs quotes" : "";
  document_.refuse(field, "there is a field too many: {}{}", quoted(field), advice);
}

void LineParser::check(Fault fault, string_view field, Role role) const {
  if (fault == Fault::none) return;
  if (field.empty()) document_.refuse(field, "the {} is missing", name_of(role));
  document_.refuse(field, "the {} {} {}", name_of(role), quoted(field), describe(fault, role));
}

std::string LineParser::describe(Fault fault, Role role) const {
  const std::string advice = layout_.is_guess && role != Role::real ? kAdviceOnNames : "";
  switch (fault) {
    case Fault::not_whole: return "is not an integer" + advice;
    case Fault::out_of_range: return fmt::format("does not fit in {}", c_name(*entries_.type));
    case Fault::unclear_comma: return "has a comma; write numbers with a decimal point and no thousands separator";
    case Fault::unclear_point: return "has a point, but other values have decimal commas; remove thousands separators";
    default: break;
  }
  if (!layout_.is_guess || role != Role::real) return "is not a number" + advice;
  const bool may_be_split_name = layout_.has_names && layout_.separator == kBlanks;
  return fmt::format("is not a number; if this is no weight, choose the columns with --columns{}",
                     may_be_split_name ? "; a name with blanks needs quotes, or commas between the fields" : "");
}

}  // namespace weft::text

// One line of a table, as a layout says. Plain digits take a fast path, and any other spelling a slow one.
#pragma once

#include <cstring>

#include "io/text/entries.hpp"
#include "io/text/layout.hpp"

namespace weft::text {

class LineParser {
 public:
  LineParser(const Document& document, const Layout& layout, const Entries& entries)
      : document_(document), layout_(layout), entries_(entries), number_(number_type(*entries.type)) {}

  void parse(string_view line, int64_t entry) const {
    Fields fields(line, layout_.separator, layout_.syntax);
    uint64_t row = 0, column = 0;
    for (const Role role : layout_.roles) {
      if (role == Role::row) {
        row = vertex(fields, role, layout_.rows);
      } else if (role == Role::column) {
        column = vertex(fields, role, layout_.columns);
      } else if (role == Role::real) {
        real_part(fields, value(entry));
      } else {
        fields = other_field(fields, role, entry);
      }
    }
    while (!fields.done()) require_empty(fields.next());
    entries_.rows.as<uint64_t>()[entry] = row;
    entries_.columns.as<uint64_t>()[entry] = column;
  }

 private:
  char* value(int64_t entry) const { return entries_.values.as<char>() + entry * entries_.type->size; }

  uint64_t vertex(Fields& fields, Role role, uint64_t dimension) const {
    const Fields before = fields;
    if (layout_.has_names && layout_.syntax == Syntax::numbers) return name_among_numbers(fields, role);
    if (layout_.has_names) {
      string_view name;
      if (fields.next_plain(name) && is_ordinary(name)) return entries_.spellings->in_document(name);
      fields = before;
      return spelling(fields.next_raw(), role);
    }
    uint64_t number = 0;
    if (fields.next_digits(number) && number - layout_.first_index < dimension) return number - layout_.first_index;
    fields = before;
    return unusual_index(fields.next(), role, dimension);
  }

  // Whether `spelling` would have nothing to change or to refuse.
  static bool is_ordinary(string_view name) {
    const bool may_be_rounded = name.size() > 3 && name[name.size() - 3] == '+';
    return name[0] != '#' && name[0] != '\'' && name[0] != kByteOrderMark[0] && !may_be_rounded &&
           name.size() <= io::Names::kLongest;
  }

  void real_part(Fields& fields, char* value) const {
    const auto scan = [&](const char* first, const char* last) {
      return number_.scan(first, last, layout_.style, value);
    };
    if (!fields.next_scanned(scan)) {
      const string_view field = fields.next();
      check(number_.parse(field, layout_.style, value), field, Role::real);
    }
    if (number_.complex) std::memset(value + number_.size, 0, number_.size);
  }

  // Returns the fields after it.
  Fields other_field(Fields fields, Role role, int64_t entry) const;
  uint64_t unusual_index(string_view field, Role role, uint64_t dimension) const;
  uint64_t name_among_numbers(Fields& fields, Role role) const;
  uint64_t spelling(string_view field, Role role) const;
  std::string unquoted(string_view field) const;
  void imaginary_part(string_view field, char* value) const;
  bool is_undirected(string_view field) const;
  void attributes(string_view dictionary, int64_t entry) const;
  void require_empty(string_view field) const;
  void check(Fault fault, string_view field, Role role) const;
  std::string describe(Fault fault, Role role) const;

  const Document& document_;
  const Layout& layout_;
  const Entries& entries_;
  const NumberType number_;
};

}  // namespace weft::text

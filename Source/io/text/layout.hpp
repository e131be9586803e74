// How the strict parser is to read each line of a table.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "io/text/fields.hpp"
#include "io/text/numbers.hpp"
#include "storage/matrix.hpp"

namespace weft::text {

// What a field of each line holds.
enum class Role : uint8_t {
  row,
  column,
  real,
  imaginary,
  ignored,
  empty,
  keyword,     // Layout::keyword
  direction,   // Directed or Undirected, as Gephi writes it
  attributes,  // the rest of the line is a Python dictionary, as NetworkX writes it
  rest         // the rest of the line is ignored
};

struct Layout {
  char separator = kBlanks;
  Syntax syntax = Syntax::numbers;
  bool has_names = false;  // the row and the column are not numbers
  std::vector<Role> roles;
  uint64_t first_index = 0;
  uint64_t rows = kMaxDimension, columns = kMaxDimension;
  NumberStyle style;
  string_view keyword;
  std::string weight_attribute;  // the dictionary's key for the weight, if edges have one
  bool escaped_names = false;    // an apostrophe at the start of a name is not part of it
  bool is_guess = false;         // so a refusal says how to overrule it

  size_t column_of(Role role) const { return std::find(roles.begin(), roles.end(), role) - roles.begin(); }
  bool has(Role role) const { return column_of(role) < roles.size(); }
  bool has_values() const { return has(Role::real) || !weight_attribute.empty(); }
};

}  // namespace weft::text

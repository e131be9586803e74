// What the heading of a column says that it holds.
#pragma once

#include <string>
#include <string_view>

#include "io/text/numbers.hpp"

namespace weft::text {

// A label is an id, a name or a type, which is usually the edge's own.
enum class Meaning { source, target, weight, label, time, unknown };

// In lower case and without punctuation or a unit: "Weight (kg)" is "weight".
std::string plain_form(std::string_view heading);

Meaning meaning_of(std::string_view heading);

inline bool is_end(Meaning meaning) { return meaning == Meaning::source || meaning == Meaning::target; }

inline bool is_numeric(std::string_view field) { return is_number(field, {.decimal_comma = true}); }

}  // namespace weft::text

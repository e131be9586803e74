// Numbers of every built-in type, from text and back, exactly and whatever the locale.
#pragma once

#include <optional>
#include <string_view>

#include "algebra/algebra.hpp"

namespace weft::text {

enum class Fault : uint8_t { none, not_a_number, not_whole, out_of_range, unclear_comma, unclear_point };

struct NumberStyle {
  bool whole = false;          // a fraction is a fault; otherwise an integer type drops it, as a cast does
  bool decimal_comma = false;  // 1,5 is one and a half
};

// What a type's values are made of: one number, or two of the same kind if complex.
struct NumberType {
  Fault (*parse)(std::string_view text, NumberStyle style, void* number);
  // Reads a plainly spelled number from the start of the text, and returns its end; or null, if it needs `parse`.
  const char* (*scan)(const char* first, const char* last, NumberStyle style, void* number);
  char* (*print)(char* text, const void* number);  // the shortest text that reads back the same; returns its end
  bool (*negate)(void* number);                    // false if the result does not fit
  size_t size;
  bool integral, complex;
};

constexpr size_t kLongestNumber = 32;

// The type must be built in.
NumberType number_type(const Type& type);
bool is_number(std::string_view text, NumberStyle style = {});
// A whole number from 0 to 2^60, or nothing.
std::optional<int64_t> to_count(std::string_view text);
// Whether, as in 1,234 and 1.234, `mark` could be a decimal point or could separate thousands.
bool might_group_thousands(std::string_view text, char mark);

}  // namespace weft::text

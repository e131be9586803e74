// std::from_chars reads the plain spelling. Anything else is respelled first, which is slower and rare.
#include "io/text/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>

#include "io/text/document.hpp"
#include "io/text/fields.hpp"
#include "storage/matrix.hpp"

namespace weft::text {
namespace {

template <class T>
std::errc read_all(string_view text, T& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return end == text.data() + text.size() ? error : std::errc::invalid_argument;
}

std::string respell(string_view text, NumberStyle style) {
  constexpr string_view kUnicodeMinus = "\xe2\x88\x92";
  std::string plain = lower_case(text);
  if (plain == "true" || plain == "false") return plain == "true" ? "1" : "0";
  if (plain.starts_with(kUnicodeMinus)) plain.replace(0, kUnicodeMinus.size(), "-");
  if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
  if (style.decimal_comma) std::replace(plain.begin(), plain.end(), ',', '.');
  // Fortran writes 1.5D+10, and 1.5+100 when the exponent has three digits.
  std::replace(plain.begin(), plain.end(), 'd', 'e');
  const size_t sign = plain.find_last_of("+-");
  if (sign != plain.npos && sign + 4 == plain.size() && plain.find('.') < sign && is_digit(plain[sign - 1])) {
    plain.insert(sign, 1, 'e');
  }
  return plain;
}

template <class T>
[[gnu::noinline]] Fault parse_unusual(string_view text, NumberStyle style, T& number) {
  const std::string plain = respell(text, style);
  long double wide = 0;  // holds every 64-bit integer
  const std::errc error = read_all(plain, wide);
  if (error == std::errc::invalid_argument) {
    const bool comma = !style.decimal_comma && is_number(text, {.decimal_comma = true});
    return comma ? Fault::unclear_comma : Fault::not_a_number;
  }
  if (style.decimal_comma && text.find('.') != text.npos) return Fault::unclear_point;
  if (error != std::errc() && plain.find("e-") == plain.npos) return Fault::out_of_range;
  if (style.whole && wide != std::trunc(wide)) return Fault::not_whole;
  if constexpr (std::is_floating_point_v<T>) {
    if (read_all(plain, number) == std::errc()) return Fault::none;
    if (std::fabs(wide) > 1) return Fault::out_of_range;
  } else if constexpr (!std::is_same_v<T, bool>) {
    wide = std::trunc(wide);
    if (!(wide >= std::numeric_limits<T>::min() && wide <= std::numeric_limits<T>::max())) return Fault::out_of_range;
  }
  number = static_cast<T>(wide);
  return Fault::none;
}

template <class T>
const char* scan(const char* first, const char* last, NumberStyle style, void* place) {
  T& number = *static_cast<T*>(place);
  if constexpr (std::is_same_v<T, bool>) {
    if (first == last || (*first != '0' && *first != '1')) return nullptr;
    number = *first == '1';
    return first + 1;
  } else {
    const auto [end, error] = std::from_chars(first, last, number);
    if constexpr (std::is_floating_point_v<T>) {
      if (style.decimal_comma || (style.whole && error == std::errc() && number != std::trunc(number))) return nullptr;
    }
    return error == std::errc() ? end : nullptr;
  }
}

template <class T>
Fault parse(string_view text, NumberStyle style, void* place) {
  const char* end = scan<T>(text.data(), text.data() + text.size(), style, place);
  return end && end == text.data() + text.size() ? Fault::none : parse_unusual(text, style, *static_cast<T*>(place));
}

template <class T>
char* print(char* text, const void* number) {
  return std::to_chars(text, text + kLongestNumber, +*static_cast<const T*>(number)).ptr;
}

template <class T>
bool negate(void* place) {
  T& number = *static_cast<T*>(place);
  if constexpr (std::is_floating_point_v<T>) {
    number = -number;
  } else if constexpr (!std::is_same_v<T, bool>) {
    return !__builtin_sub_overflow(0, number, &number);
  }
  return true;
}

template <class T>
NumberType made_of() {
  return {.parse = parse<T>,
          .scan = scan<T>,
          .print = print<T>,
          .negate = negate<T>,
          .size = sizeof(T),
          .integral = std::is_integral_v<T>,
          .complex = false};
}

template <class T>
NumberType complex_of() {
  NumberType type = made_of<T>();
  type.complex = true;
  return type;
}

}  // namespace

NumberType number_type(const Type& type) {
  switch (type.code) {
    case TypeCode::boolean: return made_of<bool>();
    case TypeCode::int8: return made_of<int8_t>();
    case TypeCode::uint8: return made_of<uint8_t>();
    case TypeCode::int16: return made_of<int16_t>();
    case TypeCode::uint16: return made_of<uint16_t>();
    case TypeCode::int32: return made_of<int32_t>();
    case TypeCode::uint32: return made_of<uint32_t>();
    case TypeCode::int64: return made_of<int64_t>();
    case TypeCode::uint64: return made_of<uint64_t>();
    case TypeCode::fp32: return made_of<float>();
    case TypeCode::fp64: return made_of<double>();
    case TypeCode::fc32: return complex_of<float>();
    case TypeCode::fc64: return complex_of<double>();
    default: fail(GrB_DOMAIN_MISMATCH, "a text file cannot hold the user type {}", display_name(type));
  }
}

bool is_number(string_view text, NumberStyle style) {
  double number = 0;
  return read_all(respell(text, style), number) != std::errc::invalid_argument;
}

std::optional<int64_t> to_count(string_view text) {
  int64_t number = 0;
  const bool is_count = !text.empty() && !is_letter(text[0]) && !might_group_thousands(text, '.') &&
                        parse<int64_t>(text, {.whole = true}, &number) == Fault::none;
  return is_count && number >= 0 && number <= kMaxDimension ? std::optional(number) : std::nullopt;
}

bool might_group_thousands(string_view text, char mark) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const size_t at = text.find(mark);
  return at >= 1 && at <= 3 && text.size() == at + 4 && text[0] != '0' &&
         std::count_if(text.begin(), text.end(), is_digit) + 1 == std::ssize(text);
}

}  // namespace weft::text

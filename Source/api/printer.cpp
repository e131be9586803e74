// Writing lines, and formatting values of any type.
#include "api/printer.hpp"

#include <cerrno>
#include <cstring>

#include "base/settings.hpp"

namespace weft {
namespace {

constexpr size_t kTypicalValueLength = 256;

void check_written(bool written) {
  if (!written) fail(GrB_INVALID_VALUE, "cannot write the output: {}", std::strerror(errno));
}

template <class T>
T read_as(const void* data, const Type& type, const Type* wanted) {
  T value{};
  cast_value(&value, wanted, data, &type);
  return value;
}

// With `exact`, the shortest text that reads back as the same value.
template <class Real>
std::string real_text(const void* data, int part, bool exact) {
  Real value = 0;
  std::memcpy(&value, static_cast<const char*>(data) + part * sizeof(Real), sizeof(Real));
  return exact ? fmt::format("{}", value) : fmt::format("{:g}", value);
}

template <class Real>
std::string complex_text(const void* data, bool exact) {
  const std::string imaginary = real_text<Real>(data, 1, exact);
  return fmt::format("{}{}{}i", real_text<Real>(data, 0, exact), imaginary[0] == '-' ? "" : "+", imaginary);
}

}  // namespace

void Printer::write(const std::string& text) const {
  if (!file_ && settings.printf) return check_written(settings.printf("%s", text.c_str()) >= 0);
  check_written(std::fputs(text.c_str(), file_ ? file_ : stdout) >= 0);
}

void Printer::flush() const {
  if (silent()) return;
  if (!file_ && settings.flush) {
    settings.flush();
  } else {
    check_written(std::fflush(file_ ? file_ : stdout) == 0);
  }
}

std::string Printer::user_value(const void* data, const Type& type) const {
  std::string text;
  if (!type.print) {
    for (size_t k = 0; k < type.size; k++) text += fmt::format("{:02x}", static_cast<const uint8_t*>(data)[k]);
    return "bytes " + text;
  }
  // The function returns the length that it needs, as snprintf does.
  for (size_t room = kTypicalValueLength; room > text.size();) {
    text.assign(room, '\0');
    const int64_t length = type.print(text.data(), room, data, verbose());
    if (length < 0) fail(GrB_INVALID_VALUE, "the print function of {} returned {}", display_name(type), length);
    if (room == kTypicalValueLength) room = static_cast<size_t>(length) + 1;
  }
  return text.c_str();  // NOLINT(readability-redundant-string-cstr): cuts at the terminator
}

std::string Printer::value(const void* data, const Type& type) const {
  if (silent()) return "";
  switch (type.code) {
    case TypeCode::user: return user_value(data, type);
    case TypeCode::boolean: return read_as<bool>(data, type, GrB_BOOL) ? "true" : "false";
    case TypeCode::uint64: return std::to_string(read_as<uint64_t>(data, type, GrB_UINT64));
    case TypeCode::fp32: return real_text<float>(data, 0, verbose());
    case TypeCode::fp64: return real_text<double>(data, 0, verbose());
    case TypeCode::fc32: return complex_text<float>(data, verbose());
    case TypeCode::fc64: return complex_text<double>(data, verbose());
    default: return std::to_string(read_as<int64_t>(data, type, GrB_INT64));
  }
}

}  // namespace weft

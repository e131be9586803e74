// Where GxB_fprint's text goes, and how a value reads there.
#pragma once

#include <string>

#include "api/boundary.hpp"

namespace weft {

class Printer {
 public:
  // A null file means the user's printf, or else stdout.
  Printer(int level, FILE* file) : level_(level), file_(file) {}

  bool silent() const { return level_ == GxB_SILENT; }
  bool shows_details() const { return level_ >= GxB_SHORT; }
  bool shows_everything() const { return level_ == GxB_COMPLETE || level_ >= GxB_COMPLETE_VERBOSE; }

  // Writes one line, unless silent. Throws GrB_INVALID_VALUE if the file refuses it.
  template <class... Arguments>
  void line(fmt::format_string<const Arguments&...> format, const Arguments&... arguments) const {
    if (!silent()) write(fmt::vformat(format, fmt::make_format_args(arguments...)) + '\n');
  }
  void flush() const;

  std::string value(const void* data, const Type& type) const;

 private:
  bool verbose() const { return level_ >= GxB_SHORT_VERBOSE; }
  void write(const std::string& text) const;
  std::string user_value(const void* data, const Type& type) const;

  int level_;
  FILE* file_;
};

enum class Shape { scalar, vector, matrix };

// Checks the object's invariants and that it has this shape, and prints it.
void print_object(const Printer& out, std::string_view label, const Object& object, Shape shape);

}  // namespace weft

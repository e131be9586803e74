// The little of the C API that commands share: errors as exceptions, owned matrices, and types by name.
#pragma once

#include <fmt/core.h>
#include <weft.h>

#include <memory>
#include <stdexcept>
#include <string>

// Throws std::runtime_error, with the library's message, unless a call has succeeded.
void check(GrB_Info info);
// A message of the library without the name of the C function, which means nothing to the user of a command.
std::string without_function(const std::string& message);

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<const Arguments&...> format, const Arguments&... arguments) {
  throw std::runtime_error(fmt::vformat(format, fmt::make_format_args(arguments...)));
}

// Of the ranks of weft-mpi, only one prints.
inline bool is_speaker = true;

// A line on stderr.
template <class... Arguments>
void remark(fmt::format_string<const Arguments&...> format, const Arguments&... arguments) {
  if (is_speaker) fmt::print(stderr, "weft: {}\n", fmt::vformat(format, fmt::make_format_args(arguments...)));
}

// A mistake in the arguments that shows only once a file has been read.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using Matrix = std::shared_ptr<GB_Matrix_opaque>;

struct Shape {
  GrB_Index rows = 0, columns = 0, entries = 0;
};

Matrix own(GrB_Matrix matrix);
Matrix new_matrix(GrB_Type type, GrB_Index rows, GrB_Index columns);
Shape shape_of(const Matrix& matrix);
GrB_Type type_of(const Matrix& matrix);

// Names are those of the API in lower case, such as "fp64". The empty name gives null.
GrB_Type type_named(const std::string& name);
std::string name_of(GrB_Type type);
std::string list_of_types();

inline bool is_complex(GrB_Type type) { return type == GxB_FC32 || type == GxB_FC64; }
inline bool is_real(GrB_Type type) { return type == GrB_FP32 || type == GrB_FP64; }
std::string upper_case(std::string text);

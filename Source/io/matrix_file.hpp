// A matrix from a file in any format, and back.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/text/formats.hpp"
#include "storage/object.hpp"

namespace weft::io {

struct FileFormat {
  std::optional<text::Style> text = text::Style::matrix_market;  // none for a blob
  bool gzipped = false;
};

// The format that a file's name calls for: Matrix Market, unless its extension is that of another.
FileFormat format_of_path(std::string_view path);
// The same for an extension such as "csv.gz", which must be a known one.
FileFormat format_named(std::string_view extension);

struct MatrixFile {
  ObjectPtr object;
  Vertices vertices;
  Notes notes;
};

// The format is recognised by content.
MatrixFile read_matrix(Input input, const std::string& path, const ReadOptions& options);
void write_matrix(const Object& object, const Weft_Vertices& vertices, const std::string& path, FileFormat format,
                  int blob_version);

// See weft/shares.h.
MatrixFile read_share(const std::string& path, const ReadOptions& options, const Processes& processes);
void print_share(const Object& object, const Weft_Vertices& vertices, const std::string& path, FileFormat format,
                 const Processes& processes, FunctionRef<void(std::string_view)> emit);

}  // namespace weft::io

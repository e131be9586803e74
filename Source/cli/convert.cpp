// weft convert: a matrix from one kind of file to another.
#include <filesystem>

#include "commands.hpp"
#include "library.hpp"

namespace {

// Such as "csv.gz". A name with no extension gets Matrix Market.
std::string format_of(const std::filesystem::path& path) {
  const bool gzipped = upper_case(path.extension()) == ".GZ";
  const std::string extension = (gzipped ? path.stem() : path).extension();
  return (extension.empty() ? "mtx" : extension.substr(1)) + (gzipped ? ".gz" : "");
}

}  // namespace

void convert(const ConvertOptions& options) {
  const std::string format = options.format.empty() ? format_of(options.output) : options.format;
  // An unknown format is refused now, not after a long read.
  try {
    write_graph(new_matrix(GrB_BOOL, 0, 0), {}, "/dev/null", format);
  } catch (const std::runtime_error& error) {
    refuse("{}; or npz (SciPy's)", error.what());
  }
  const GraphFile file = read_graph(options.path, type_named(options.type), options.input);
  write_graph(file.matrix, options.drop_names ? Vertices{} : file.vertices, options.output, format);
}

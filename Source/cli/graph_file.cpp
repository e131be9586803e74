#include "graph_file.hpp"

#include <unistd.h>

#include "activity.hpp"
#include "archive.hpp"
#include "npz.hpp"
#include "save.hpp"

namespace {

GraphFile read_by_library(const std::string& name, const Weft_ReadOptions& options) {
  const std::shared_ptr<Weft_Vertices> read(new Weft_Vertices{}, [](Weft_Vertices* vertices) {
    Weft_Vertices_free(vertices);
    delete vertices;
  });
  GrB_Matrix matrix = nullptr;
  const GrB_Info info = Weft_Graph_read(&matrix, read.get(), name.c_str(), &options);
  if (info == GrB_OUT_OF_MEMORY) refuse("{}: there is not enough memory to read it", name);
  check(info);
  GraphFile file = {.matrix = own(matrix),
                    .vertices = {.first = read->first_vertex, .bipartite = read->bipartite},
                    .note = read->note};
  if (!read->row_names) return file;
  const auto table = [&](const char* const* names, GrB_Index count) {
    return std::make_shared<Names>(Names{.list = {names, names + count}, .owners = {read}});
  };
  const Shape shape = shape_of(file.matrix);
  file.vertices.rows = table(read->row_names, shape.rows);
  file.vertices.columns =
      read->column_names == read->row_names ? file.vertices.rows : table(read->column_names, shape.columns);
  return file;
}

GraphFile read_from_memory(const std::string& name, std::string_view bytes, uint64_t stored, Weft_ReadOptions options) {
  options.contents = bytes.empty() ? "" : bytes.data();
  options.size = bytes.size();
  options.stored_size = stored;
  return read_by_library(name, options);
}

// By way of a blob, so that a value fits the type exactly when it would in any other file.
Matrix in_type(const Matrix& matrix, GrB_Type type, const std::string& name) {
  if (!type || type == type_of(matrix)) return matrix;
  GrB_Index size = 0;
  check(GrB_Matrix_serializeSize(&size, matrix.get()));
  std::string blob(size, '\0');
  check(GrB_Matrix_serialize(blob.data(), &size, matrix.get()));
  constexpr uint64_t kNoLimit = uint64_t{1} << 50;  // it has been in memory whole
  return read_from_memory(name, {blob.data(), size}, kNoLimit, {.type = type}).matrix;
}

bool is_blob(std::string_view upper_case_name) {
  if (upper_case_name.ends_with(".GZ")) upper_case_name.remove_suffix(sizeof(".GZ") - 1);
  return upper_case_name.ends_with(".GRB") || upper_case_name.ends_with(".BLOB");
}

}  // namespace

Weft_ReadOptions for_library(const InputOptions& options, GrB_Type type) {
  const auto or_null = [](const std::string& text) { return text.empty() ? nullptr : text.c_str(); };
  return {.type = type,
          .columns = or_null(options.columns),
          .header = options.header,
          .names = options.names,
          .bipartite = options.bipartite,
          .has_first_vertex = options.first_vertex.has_value(),
          .first_vertex = options.first_vertex.value_or(0),
          .duplicates = options.duplicates,
          .encoding = or_null(options.encoding)};
}

GraphFile load_graph(const std::string& path, GrB_Type type, const InputOptions& options) {
  const std::string name = path == "-" ? "/dev/stdin" : path;
  const Weft_ReadOptions settings = for_library(options, type);
  const Source source(name);
  const std::optional<Unpacked> unpacked = unpack(source, options.member);
  if (!unpacked) {
    if (!options.member.empty()) refuse("{} is no archive, so it has no member '{}'", name, options.member);
    return source.is_in_memory() ? read_from_memory(name, source.bytes(), 0, settings)
                                 : read_by_library(name, settings);
  }
  if (unpacked->is_npz()) {
    GraphFile file = read_npz(unpacked->arrays, name, options);
    file.matrix = in_type(file.matrix, type, name);
    return file;
  }
  GraphFile file = read_from_memory(unpacked->name, unpacked->contents, source.size(), settings);
  if (!unpacked->note.empty()) file.note = unpacked->note + (file.note.empty() ? "" : "; ") + file.note;
  return file;
}

GraphFile read_graph(const std::string& path, GrB_Type type, const InputOptions& options) {
  std::optional<Activity> activity;
  if (path != "-" || !isatty(STDIN_FILENO)) activity.emplace("reading " + path);
  GraphFile file = load_graph(path, type, options);
  activity.reset();
  if (!file.note.empty()) remark("{}: {}", path, file.note);
  return file;
}

void write_graph(const Matrix& matrix, const Vertices& vertices, const std::string& path, const std::string& format) {
  std::optional<Activity> activity;
  if (path != "-") activity.emplace("writing " + path);
  const std::string name = upper_case(format.empty() ? path : "." + format);
  if (name.ends_with(".NPZ")) return save(npz_bytes(matrix, vertices), path);
  // The library tells a table from none by its address, which an empty vector may lack.
  static constexpr const char* kNoNames[2] = {};
  const auto address = [](const std::shared_ptr<const Names>& names, int side) -> const char* const* {
    return !names ? nullptr : names->list.empty() ? &kNoNames[side] : names->list.data();
  };
  const Weft_Vertices labels = {.row_names = address(vertices.rows, 0),
                                .column_names = address(vertices.columns, vertices.columns != vertices.rows),
                                .first_vertex = vertices.first,
                                .bipartite = vertices.bipartite};
  check(Weft_Graph_write(matrix.get(), &labels, path == "-" ? "/dev/stdout" : path.c_str(),
                         format.empty() ? nullptr : format.c_str()));
  activity.reset();
  if (is_blob(name) && (vertices.first != 0 || vertices.bipartite)) {
    fmt::print(stderr, "weft: {}: a blob holds only the matrix, so read it with --first-vertex {}{}\n", path,
               vertices.first, vertices.bipartite ? " --bipartite" : "");
  }
}

// Files, and the blobs in pickles.
#include "extension.hpp"

namespace {

using Names = std::optional<std::vector<std::string>>;
using Text = std::optional<std::string>;

std::string path_from(const nb::bytes& path) { return {path.c_str(), path.size()}; }
const char* or_null(const Text& text) { return text ? text->c_str() : nullptr; }

Names names_from(const char* const* names, Index count) {
  return names ? Names(std::in_place, names, names + count) : std::nullopt;
}

std::tuple<Matrix, Names, Names, Index, bool, std::string> read_file(
    const nb::bytes& path, const std::optional<Type>& type, const Text& columns, std::optional<bool> header, bool names,
    bool bipartite, std::optional<Index> first_vertex, int duplicates, const Text& encoding) {
  const std::string name = path_from(path);
  const nb::gil_scoped_release released;
  const Weft_ReadOptions options = {.type = type ? type->get() : nullptr,
                                    .columns = or_null(columns),
                                    .header = !header   ? Weft_HEADER_GUESS
                                              : *header ? Weft_HEADER_YES
                                                        : Weft_HEADER_NO,
                                    .names = names,
                                    .bipartite = bipartite,
                                    .has_first_vertex = first_vertex.has_value(),
                                    .first_vertex = first_vertex.value_or(0),
                                    .duplicates = static_cast<Weft_Duplicates>(duplicates),
                                    .encoding = or_null(encoding)};
  Weft_Vertices read = {};
  const std::unique_ptr<Weft_Vertices, decltype(&Weft_Vertices_free)> owner(&read, Weft_Vertices_free);
  const auto create = [&](GrB_Matrix* made) { return Weft_Graph_read(made, &read, name.c_str(), &options); };
  const Matrix matrix = finished({make(GrB_Matrix_free, create)});
  return {matrix,
          names_from(read.row_names, matrix.rows()),
          read.bipartite ? names_from(read.column_names, matrix.columns()) : std::nullopt,
          read.first_vertex,
          read.bipartite,
          read.note};
}

std::vector<const char*> pointers_to(const std::vector<std::string>& names, Index count) {
  if (names.size() != count) throw std::invalid_argument("each vertex must have one name");
  std::vector<const char*> list(count + 1);  // never null
  for (Index v = 0; v < count; v++) {
    if (names[v].find('\0') != std::string::npos) throw std::invalid_argument("a name in a file cannot hold a NUL");
    list[v] = names[v].c_str();
  }
  return list;
}

// The matrix is not transposed.
void write_file(const nb::bytes& path, const Matrix& matrix, const Names& row_names, const Names& column_names,
                Index first_vertex, bool bipartite, const Text& format) {
  const std::string name = path_from(path);
  const nb::gil_scoped_release released;
  std::vector<const char*> rows, columns;
  Weft_Vertices vertices = {.first_vertex = first_vertex, .bipartite = bipartite};
  if (row_names) {
    rows = pointers_to(*row_names, matrix.rows());
    if (column_names) columns = pointers_to(*column_names, matrix.columns());
    vertices.row_names = rows.data();
    vertices.column_names = column_names ? columns.data() : rows.data();
  }
  check(Weft_Graph_write(matrix.get(), &vertices, name.c_str(), or_null(format)));
}

// Likewise. A pickle is more often sent to another process than stored, so it is not worth compressing.
nb::bytes serialize(const Matrix& matrix) {
  std::unique_ptr<void, decltype(&std::free)> blob(nullptr, std::free);
  Index size = 0;
  {
    const nb::gil_scoped_release released;
    const auto plain = make(GrB_Descriptor_free, GrB_Descriptor_new);
    check(GrB_Descriptor_set_INT32(plain.get(), GxB_COMPRESSION_NONE, GxB_COMPRESSION));
    void* made = nullptr;
    check(GxB_Matrix_serialize(&made, &size, matrix.get(), plain.get()));
    blob.reset(made);
  }
  return nb::bytes(blob.get(), size);
}

Matrix deserialize(const Type& type, const Bytes& blob) {
  const auto create = [&](GrB_Matrix* made) {
    return GrB_Matrix_deserialize(made, type.get(), blob.data(), blob.size());
  };
  return finished({make(GrB_Matrix_free, create)});
}

}  // namespace

void bind_files(nb::module_& module) {
  module.def("read", read_file);
  module.def("write", write_file);
  module.def("serialize", serialize);
  module.def("deserialize", deserialize, WithoutGil());
}

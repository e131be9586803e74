// Matrices from files, and back.
#include "api/blob_version.hpp"
#include "api/boundary.hpp"
#include "io/expansion.hpp"
#include "io/matrix_file.hpp"
#include "io/text/fields.hpp"
#include "weft.h"

using namespace weft;

namespace {

// What a Weft_Vertices points into.
struct VerticesOwner {
  io::Vertices vertices;
  std::string note;
};

std::vector<std::string> column_list(std::string_view text) {
  const std::vector<std::string_view> fields = text::split(text, ',', text::Syntax::text);
  if (fields.size() < 2 || fields.size() > 3 || std::count(fields.begin(), fields.end(), "")) {
    fail(GrB_INVALID_VALUE, "the columns are SOURCE,TARGET or SOURCE,TARGET,WEIGHT, not {}", text::quoted(text));
  }
  return {fields.begin(), fields.end()};
}

io::ReadOptions checked(const Weft_ReadOptions& given) {
  if (static_cast<unsigned>(given.header) > Weft_HEADER_NO) fail(GrB_INVALID_VALUE, "header is not a Weft_Header");
  if (static_cast<unsigned>(given.duplicates) > Weft_DUPLICATES_ERROR) {
    fail(GrB_INVALID_VALUE, "duplicates is not a Weft_Duplicates");
  }
  if (given.first_vertex > static_cast<uint64_t>(kMaxDimension))
    fail(GrB_INVALID_VALUE, "the first vertex is over 2^60");
  const bool has_first_vertex = given.has_first_vertex || given.first_vertex != 0;
  return {.type = optional(given.type, "type"),
          .columns = given.columns ? column_list(given.columns) : std::vector<std::string>(),
          .header = given.header,
          .names = given.names,
          .bipartite = given.bipartite,
          .first_vertex = has_first_vertex ? std::optional(given.first_vertex) : std::nullopt,
          .duplicates = given.duplicates,
          .encoding = given.encoding ? given.encoding : ""};
}

io::Input input_of(const std::string& path, const Weft_ReadOptions& given) {
  const bool may_have_zeros = given.encoding != nullptr;
  if (!given.contents) return io::read_file(path, may_have_zeros);
  const io::Bytes lent = {Buffer::lend(given.contents, given.size), given.size};
  return io::unpack({.bytes = lent, .stored = given.stored_size ? given.stored_size : given.size}, path,
                    may_have_zeros);
}

Weft_Vertices handed_over(io::MatrixFile& file) {
  auto owner = std::make_unique<VerticesOwner>(VerticesOwner{.vertices = std::move(file.vertices)});
  for (const std::string& note : file.notes) owner->note.append(owner->note.empty() ? "" : "; ").append(note);
  const io::Vertices& vertices = owner->vertices;
  return {.row_names = vertices.rows ? vertices.rows->finish() : nullptr,
          .column_names = vertices.columns ? vertices.columns->finish() : nullptr,
          .first_vertex = vertices.first,
          .bipartite = vertices.bipartite,
          .note = owner->note.c_str(),
          .owner = owner.release()};
}

io::Processes checked(const Weft_Processes& given) {
  if (given.own < 0 || given.own >= given.count) {
    fail(GrB_INVALID_VALUE, "there is no process {} among {}", given.own, given.count);
  }
  if (given.count > 1 && !given.exchange) fail(GrB_NULL_POINTER, "the processes have no exchange");
  return io::Processes(given);
}

io::FileFormat chosen_format(const char* path, const char* format) {
  required(path, "path");
  return format ? io::format_named(format) : io::format_of_path(path);
}

// read(the path, the options as given, and as checked)
template <class Read>
void read_graph(GrB_Matrix* A, Weft_Vertices* vertices, const char* path, const Weft_ReadOptions* options,
                const Read& read) {
  required(A, "A") = nullptr;
  required(vertices, "vertices") = {};
  const std::string name = &required(path, "path");
  const Weft_ReadOptions given = options ? *options : Weft_ReadOptions{};
  io::MatrixFile file = read(name, given, checked(given));
  *vertices = handed_over(file);
  *A = wrap<GrB_Matrix>(std::move(file.object));
}

void write(GrB_Matrix A, const Weft_Vertices& vertices, const char* path, const char* format) {
  const Object& object = live(unwrap(A), "A");
  const io::FileFormat chosen = chosen_format(path, format);
  io::write_matrix(object, vertices, path, chosen, written_version());
}

}  // namespace

GrB_Info Weft_Matrix_read(GrB_Matrix* A, GrB_Type type, const char* path) {
  return guard(__func__, [&] {
    required(A, "A") = nullptr;
    const std::string name = &required(path, "path");
    const io::ReadOptions options = {.type = optional(type, "type"), .wants_vertices = false};
    *A = wrap<GrB_Matrix>(io::read_matrix(input_of(name, {}), name, options).object);
  });
}

GrB_Info Weft_Graph_read(GrB_Matrix* A, Weft_Vertices* vertices, const char* path, const Weft_ReadOptions* options) {
  return guard(__func__, [&] {
    read_graph(A, vertices, path, options,
               [](const std::string& name, const Weft_ReadOptions& given, const io::ReadOptions& own) {
                 return io::read_matrix(input_of(name, given), name, own);
               });
  });
}

GrB_Info Weft_Graph_read_share(GrB_Matrix* A, Weft_Vertices* vertices, const char* path,
                               const Weft_ReadOptions* options, const Weft_Processes* processes) {
  return guard(__func__, [&] {
    read_graph(A, vertices, path, options,
               [&](const std::string& name, const Weft_ReadOptions& given, const io::ReadOptions& own) {
                 if (given.contents) fail(GrB_INVALID_VALUE, "contents in memory cannot be read in shares");
                 return io::read_share(name, own, checked(required(processes, "processes")));
               });
  });
}

// Not through guard, since freeing is allowed after finalize.
GrB_Info Weft_Vertices_free(Weft_Vertices* vertices) {
  if (vertices) delete static_cast<VerticesOwner*>(std::exchange(*vertices, {}).owner);
  return GrB_SUCCESS;
}

GrB_Info Weft_Matrix_write(GrB_Matrix A, const char* path) {
  return guard(__func__, [&] { write(A, {}, path, nullptr); });
}

GrB_Info Weft_Matrix_write_as(GrB_Matrix A, const char* path, const char* format) {
  return guard(__func__, [&] { write(A, {}, path, &required(format, "format")); });
}

GrB_Info Weft_Graph_write(GrB_Matrix A, const Weft_Vertices* vertices, const char* path, const char* format) {
  return guard(__func__, [&] { write(A, required(vertices, "vertices"), path, format); });
}

GrB_Info Weft_Graph_print_share(GrB_Matrix A, const Weft_Vertices* vertices, const char* path, const char* format,
                                const Weft_Processes* processes, GrB_Info (*emit)(void* context, Weft_Bytes text)) {
  return guard(__func__, [&] {
    const Object& object = live(unwrap(A), "A");
    const io::FileFormat chosen = chosen_format(path, format);
    const io::Processes together = checked(required(processes, "processes"));
    if (!emit) fail(GrB_NULL_POINTER, "emit is NULL");
    io::print_share(object, required(vertices, "vertices"), path, chosen, together, [&](std::string_view text) {
      if (const GrB_Info info = emit(processes->context, {text.data(), text.size()})) fail(info, "emit has failed");
    });
  });
}

GrB_Info Weft_check_expansion(uint64_t stored, uint64_t expanded) {
  return guard(__func__, [&] {
    const int64_t limit = io::file_expansion_limit(static_cast<int64_t>(std::min<uint64_t>(stored, INT64_MAX)));
    if (expanded > static_cast<uint64_t>(limit)) fail(GrB_INVALID_VALUE, "it {}", io::past_the_limit(limit));
  });
}

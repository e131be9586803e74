// The calls that read and write files.
#include <strings.h>

#include "checkpoint.hpp"
#include "text_file.hpp"

using namespace weft;
using namespace weft::mpi;

namespace {

std::string noted_path(Call& call, const char* path) {
  call.note_text(&required(path, "path"));
  return path;
}

void note_options(Call& call, const Weft_ReadOptions& options) {
  for (const uint64_t value : std::initializer_list<uint64_t>{
           options.type ? code_of(options.type) + 1 : 0, static_cast<uint64_t>(options.header), options.names,
           options.bipartite, options.has_first_vertex, options.first_vertex,
           static_cast<uint64_t>(options.duplicates)}) {
    call.note(value);
  }
  call.note_text(options.columns);
  call.note_text(options.encoding);
}

// It frees the vertices, unless they have been taken.
struct OwnedVertices {
  Weft_Vertices vertices{};

  ~OwnedVertices() { Weft_Vertices_free(&vertices); }
};

Part read_checkpoint(Call& call, const std::string& path, GrB_Type type, bool as_vector) {
  Part a = load(call, type, path);
  if (a.shape.is_vector == as_vector) return a;
  fail(GrB_DIMENSION_MISMATCH, "{} holds {}, and not a {}", path, a.shape.text(), as_vector ? "vector" : "matrix");
}

GrB_Info read(const char* function, Weft_MPI_Matrix* handle, Weft_Vertices* vertices, Weft_MPI_Grid grid,
              const char* path, const Weft_ReadOptions* options, bool as_vector) {
  return run({function, grid_of(grid)}, [&](Call& call) {
    required(handle, "the output handle") = nullptr;
    if (vertices) *vertices = {};
    const std::shared_ptr<Grid>& on = required(grid, "grid").grid;
    const std::string name = noted_path(call, path);
    const Weft_ReadOptions given = options ? *options : Weft_ReadOptions{};
    note_options(call, given);
    OwnedVertices found{{.first_vertex = given.first_vertex, .bipartite = given.bipartite, .note = ""}};
    const bool is_saved = is_checkpoint(name);
    call.note(is_saved);
    publish(call, handle, on,
            is_saved ? read_checkpoint(call, name, given.type, as_vector)
                     : read_text(call, found.vertices, name, &given, as_vector));
    if (vertices) *vertices = std::exchange(found.vertices, {});
  });
}

bool names_checkpoint(const std::string& path, const char* format) {
  const size_t dot = path.rfind('.');
  return strcasecmp(format ? format : dot == path.npos ? "" : &path[dot + 1], "ckpt") == 0;
}

}  // namespace

GrB_Info Weft_MPI_read(Weft_MPI_Matrix* A, Weft_Vertices* vertices, Weft_MPI_Grid grid, const char* path,
                       const Weft_ReadOptions* options) {
  return read(__func__, A, vertices, grid, path, options, /*as_vector=*/false);
}

GrB_Info Weft_MPI_read_vector(Weft_MPI_Vector* v, Weft_Vertices* vertices, Weft_MPI_Grid grid, const char* path,
                              const Weft_ReadOptions* options) {
  return read(__func__, v, vertices, grid, path, options, /*as_vector=*/true);
}

GrB_Info Weft_MPI_write(Weft_MPI_Matrix A, const Weft_Vertices* vertices, const char* path, const char* format) {
  return collective(__func__, {A}, [&](Call& call) {
    const Object& a = call.use(A, "A");
    const std::string name = noted_path(call, path);
    const Weft_Vertices given = vertices ? *vertices : Weft_Vertices{};
    call.note_text(format);
    call.note(given.first_vertex);
    if (given.row_names) fail(GrB_INVALID_VALUE, "cannot write {}: the vertices must be numbered", name);
    if (names_checkpoint(name, format)) return save(call, a, name);
    write_text(call, a, given, name, format);
  });
}

GrB_Info Weft_MPI_save(Weft_MPI_Matrix A, const char* path) {
  return collective(__func__, {A}, [&](Call& call) {
    const Object& a = call.use(A, "A");
    save(call, a, noted_path(call, path));
  });
}

GrB_Info Weft_MPI_load(Weft_MPI_Matrix* A, Weft_MPI_Grid grid, GrB_Type type, const char* path) {
  return run({__func__, grid_of(grid)}, [&](Call& call) {
    required(A, "A") = nullptr;
    const std::shared_ptr<Grid>& on = required(grid, "grid").grid;
    publish(call, A, on, load(call, type, noted_path(call, path)));
  });
}

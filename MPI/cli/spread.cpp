#include "spread.hpp"

#include "align.hpp"
#include "multiply.hpp"

namespace {

template <class Create>
Spread made_by(const Create& create) {
  return weft::detail::make(Weft_MPI_free, [&](Weft_MPI_Matrix* made) { return mpi::check(create(made)); });
}

Spread new_spread(GrB_Type type, GrB_Index rows, GrB_Index columns) {
  return made_by(
      [&](Weft_MPI_Matrix* made) { return Weft_MPI_Matrix_new(made, world->handle(), type, rows, columns); });
}

}  // namespace

Shape shape_of(const Spread& matrix) {
  const auto [rows, columns] = mpi::Space::shape(matrix.get());
  return {.rows = rows, .columns = columns, .entries = mpi::Space::entries(matrix.get())};
}

GrB_Type type_of(const Spread& matrix) {
  GrB_Matrix block = nullptr;
  mpi::check(Weft_MPI_block(&block, matrix.get()));
  return type_of(weft::detail::borrow(block));
}

Spread converted(const Spread& matrix, GrB_Type type, GrB_UnaryOp op) {
  if (type_of(matrix) == type && !op) return matrix;
  const auto [rows, columns] = mpi::Space::shape(matrix.get());
  Spread result = new_spread(type, rows, columns);
  mpi::check(op ? Weft_MPI_apply(result.get(), nullptr, nullptr, op, matrix.get(), nullptr)
                : Weft_MPI_assign(result.get(), nullptr, nullptr, matrix.get(), nullptr));
  return result;
}

Spread product(const Spread& mask, GrB_Semiring semiring, const Spread& a, const Spread& b) {
  Spread c = new_spread(result_type(semiring), mpi::Space::rows(a.get()), mpi::Space::columns(b.get()));
  mpi::check(Weft_MPI_mxm(c.get(), mask.get(), nullptr, semiring, a.get(), b.get(), nullptr));
  return c;
}

double largest(const Spread& matrix) {
  double value = 0;
  mpi::check(Weft_MPI_reduce(&value, GrB_MAX_FP64, GrB_MAX_MONOID_FP64, matrix.get(), nullptr));
  return value;
}

SpreadFile read_spread(const std::string& path, GrB_Type type, const InputOptions& options) {
  if (path == "-") refuse("the standard input cannot be read in shares; name a file that every rank can open");
  if (!options.member.empty()) refuse("an archive cannot be read in shares; unpack '{}' first", options.member);
  const Weft_ReadOptions settings = for_library(options, type);
  Weft_Vertices found = {};
  const std::unique_ptr<Weft_Vertices, decltype(&Weft_Vertices_free)> owner(&found, Weft_Vertices_free);
  const Spread matrix = made_by(
      [&](Weft_MPI_Matrix* made) { return Weft_MPI_read(made, &found, world->handle(), path.c_str(), &settings); });
  if (*found.note) remark("{}: {}", path, found.note);
  return {.matrix = matrix, .vertices = {.first = found.first_vertex, .bipartite = found.bipartite}};
}

SpreadFile transposed(const SpreadFile& file) {
  const auto [rows, columns] = mpi::Space::shape(file.matrix.get());
  SpreadFile result = {.matrix = new_spread(type_of(file.matrix), columns, rows), .vertices = file.vertices};
  mpi::check(Weft_MPI_transpose(result.matrix.get(), nullptr, nullptr, file.matrix.get(), nullptr));
  return result;
}

Vertices align_for_product(const SpreadFile& a, const SpreadFile& b, const SpreadFile* /*mask*/) {
  return numbered_product(a.vertices, shape_of(a.matrix), b.vertices, shape_of(b.matrix));
}

void write_graph(const Spread& matrix, const Vertices& vertices, const std::string& path) {
  const Weft_Vertices labels = {.first_vertex = vertices.first, .bipartite = vertices.bipartite};
  mpi::check(Weft_MPI_write(matrix.get(), &labels, path == "-" ? "/dev/stdout" : path.c_str(), nullptr));
  if (upper_case(path).ends_with(".CKPT") && (vertices.first != 0 || vertices.bipartite)) {
    remark("{}: a checkpoint holds only the matrix, so read it with --first-vertex {}{}", path, vertices.first,
           vertices.bipartite ? " --bipartite" : "");
  }
}

void distributed::multiply(const MultiplyOptions& options) {
  const std::string output = upper_case(options.output);
  for (const char* ending : {".NPZ", ".GRB", ".BLOB", ".GRB.GZ", ".BLOB.GZ"}) {
    if (!output.ends_with(ending)) continue;
    refuse("cannot write {} in shares; use .mtx, .tsv or .csv, or .ckpt for a checkpoint", options.output);
  }
  multiply_files(options, read_spread);
}

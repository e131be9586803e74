// What the commands of the weft program need of a matrix and its file, for those that are spread over all ranks.
#pragma once

#include <weft_mpi.hpp>

#include "commands.hpp"

namespace mpi = weft::mpi;

// main makes it, before any command runs.
inline const mpi::Grid* world = nullptr;

// Of a type that is known only at run time.
using Spread = std::shared_ptr<Weft_MPI_Matrix_opaque>;

Shape shape_of(const Spread& matrix);
GrB_Type type_of(const Spread& matrix);
Spread converted(const Spread& matrix, GrB_Type type, GrB_UnaryOp op);
Spread product(const Spread& mask, GrB_Semiring semiring, const Spread& a, const Spread& b);
double largest(const Spread& matrix);

template <class T>
mpi::Matrix<T> cast_to(const Spread& matrix) {
  return mpi::Expression<T, 2>({.object = matrix, .home = *world});
}

struct SpreadFile {
  Spread matrix;
  Vertices vertices;
};

// The first rank prints the reader's note.
SpreadFile read_spread(const std::string& path, GrB_Type type, const InputOptions& options);
SpreadFile transposed(const SpreadFile& file);
Vertices align_for_product(const SpreadFile& a, const SpreadFile& b, const SpreadFile* mask);
void write_graph(const Spread& matrix, const Vertices& vertices, const std::string& path);

namespace distributed {

void multiply(const MultiplyOptions& options);
void print_levels(const GraphOptions& options);
void print_distances(const GraphOptions& options);
void print_ranks(const GraphOptions& options);
void print_triangles(const GraphOptions& options);
void print_components(const GraphOptions& options);

}  // namespace distributed

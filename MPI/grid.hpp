// Ranks in rows and columns, and the objects that are spread over them.
//
// Rank k has piece k of every vector. Of a matrix it has the rows of the pieces in its row of the grid, and the columns
// of those in its column. So a product with a vector gathers down a column of ranks, and adds up along a row.
#pragma once

#include "indices.hpp"
#include "weft_mpi.h"

namespace weft::mpi {

// A communicator of this library's own.
class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  // Collective. The ranks with one colour, in their order.
  void split(MPI_Comm parent, int colour);

  MPI_Comm communicator = MPI_COMM_NULL;
  int size = 1, rank = 0;
};

struct Grid {
  Team all, row, column;  // the last two hold this rank
  Weft_MPI_Options options{};
  Weft_MPI_GridInfo info{};
  uint64_t objects_made = 0;

  Cut cut(Index size) const { return {size, all.size, options.contiguous}; }
  // The pieces of the ranks in a row of the grid, or in a column.
  std::vector<int> pieces_in_row(int i) const;
  std::vector<int> pieces_in_column(int j) const;
  Axis own_rows(Index size) const { return {cut(size), pieces_in_row(column.rank)}; }
  Axis own_columns(Index size) const { return {cut(size), pieces_in_column(row.rank)}; }
};

struct Shape {
  Index rows = 0, columns = 0;
  bool is_vector = false;

  bool operator==(const Shape&) const = default;
  std::string text() const;
};

// Those of this rank's block.
Axes axes_of(const Grid& grid, const Shape& shape);
int owner_of(const Grid& grid, const Shape& shape, Index row, Index column);

// A distributed matrix or vector, as one rank holds it.
struct Part {
  Shape shape;
  Block block;
};

struct Halo;

// What is kept about products of a matrix with a vector on one side. It is the same on all ranks.
struct VectorProducts {
  int made = 0;  // up to the one that looks for a halo
  std::shared_ptr<const Halo> halo;
};

Tuples global_tuples(const Grid& grid, const Part& a);

}  // namespace weft::mpi

struct Weft_MPI_Grid_opaque {
  std::shared_ptr<weft::mpi::Grid> grid;
};

struct Weft_MPI_Matrix_opaque : weft::mpi::Part {
  std::shared_ptr<weft::mpi::Grid> grid;
  uint64_t number;                             // the same on every rank
  weft::mpi::VectorProducts products[2] = {};  // with the vector on the left, and on the right
};

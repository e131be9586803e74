#include "grid.hpp"

namespace weft::mpi {

Team::~Team() {
  int is_finalized = 0;
  MPI_Finalized(&is_finalized);
  if (communicator != MPI_COMM_NULL && !is_finalized) MPI_Comm_free(&communicator);
}

void Team::split(MPI_Comm parent, int colour) {
  MPI_Comm_split(parent, colour, /*key=*/0, &communicator);
  // A failed message leaves the ranks unable even to agree that it has failed.
  MPI_Comm_set_errhandler(communicator, MPI_ERRORS_ARE_FATAL);
  MPI_Comm_size(communicator, &size);
  MPI_Comm_rank(communicator, &rank);
}

std::vector<int> Grid::pieces_in_row(int i) const {
  std::vector<int> pieces(row.size);
  for (int j = 0; j < row.size; j++) pieces[j] = i * row.size + j;
  return pieces;
}

std::vector<int> Grid::pieces_in_column(int j) const {
  std::vector<int> pieces(column.size);
  for (int i = 0; i < column.size; i++) pieces[i] = i * row.size + j;
  return pieces;
}

std::string Shape::text() const {
  return is_vector ? fmt::format("a vector of {}", rows) : fmt::format("a {}-by-{} matrix", rows, columns);
}

Axes axes_of(const Grid& grid, const Shape& shape) {
  if (shape.is_vector) return column_with({grid.cut(shape.rows), {grid.all.rank}});
  return {grid.own_rows(shape.rows), grid.own_columns(shape.columns)};
}

int owner_of(const Grid& grid, const Shape& shape, Index row, Index column) {
  const int piece = grid.cut(shape.rows).place_of(row).piece, width = grid.row.size;
  return shape.is_vector ? piece : piece - piece % width + grid.cut(shape.columns).place_of(column).piece % width;
}

Tuples global_tuples(const Grid& grid, const Part& a) {
  Tuples tuples = tuples_of(a.block);
  axes_of(grid, a.shape).to_global(tuples);
  return tuples;
}

}  // namespace weft::mpi

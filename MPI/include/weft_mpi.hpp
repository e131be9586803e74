// libweft_mpi for C++17 and later: distributed matrices and vectors, with the expressions and assignments of weft.hpp.
//
//   weft::mpi::Grid grid;
//   auto A = weft::mpi::Matrix<double>::read(grid, "graph.mtx");
//   A(structure(A), replace) = product(A, A, min_plus);
//
// Start MPI first. Whatever makes, copies, changes or measures an object is collective. docs/distributed.md has more.
#ifndef WEFT_MPI_HPP
#define WEFT_MPI_HPP

#include <weft.hpp>

#include "weft_mpi.h"
#include "weft_mpi/graph.hpp"

#endif

// Distributed objects, each beside a plain one with the same entries. Every rank holds all of the plain one.
#pragma once

#include <weft_mpi.h>

#include <random>
#include <vector>

#include "support/check.hpp"
#include "support/handle.hpp"

namespace test {

using Grid = Handle<Weft_MPI_Grid, Weft_MPI_Grid_free>;
using Spread = Handle<Weft_MPI_Matrix, Weft_MPI_free>;

int own_rank();
int ranks();

// A user's type. Its product does not commute.
struct Pair {
  int64_t first, second;
};

struct PairAlgebra {
  PairAlgebra();

  Type type;
  BinaryOp plus, times;
  Monoid sum;
  Semiring ring;
};

struct Twin {
  Spread spread;
  Matrix plain;

  GrB_Vector vector() const { return reinterpret_cast<GrB_Vector>(plain.get()); }
};

// The entries in order, as text.
std::string contents_of(GrB_Matrix matrix);
std::string contents_of(Weft_MPI_Matrix matrix);

constexpr GrB_Index kVector = UINT64_MAX;  // in place of a number of columns

// With about `share` of the places that it may use: all of them, or in a huge dimension a few. Values are from `least`
// up to `least` + `range`. Each rank builds from some of the tuples.
Twin random_twin(std::mt19937_64& random, Weft_MPI_Grid grid, GrB_Type type, GrB_Index rows, GrB_Index columns,
                 double share, int64_t least = -1, uint64_t range = 5);

}  // namespace test

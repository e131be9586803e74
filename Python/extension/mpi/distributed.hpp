// The extension _mpi: a thin layer over weft_mpi.h, as _core is over weft.h, whose types and operators it takes.
#pragma once

#include <weft_mpi.hpp>

#include "../extension.hpp"

namespace mpi = weft::mpi;

// A matrix or vector that never changes, or a matrix's transpose.
using Spread = weft::detail::OperandIn<mpi::Space>;

// What create(&handle) makes.
template <class Create>
Spread made_on(const mpi::Grid& grid, const Create& create) {
  return {.object = make(Weft_MPI_free, [&](Weft_MPI_Matrix* made) { return mpi::check(create(made)); }), .home = grid};
}

void bind_spread_graph(nb::module_& module);
void bind_spread_operations(nb::module_& module);

// In a mesh on a contiguous grid, a block needs little of a vector beyond the rank's own piece: only its halo. A matrix
// that is multiplied again keeps its block in two parts, one for that piece and one for the halo, and each rank keeps
// what the others want of it. So only halos are sent, and the vector's pieces are never joined.
#pragma once

#include "exchange.hpp"

namespace weft::mpi {

struct Halo {
  // Collective. `inner` is the dimension of A's block that meets the vector, whose pieces the team has. Null if some
  // rank's halo is too large to be worth a second copy of its block.
  static std::shared_ptr<const Halo> find(Call& call, const Team& team, const Block& a, const Axis& inner,
                                          bool inner_is_rows);

  // Collective. This rank's halo of a vector, or null if it has none.
  Block fetch(Call& call, const Team& team, const Block& u) const;

  Block near, far;
  std::vector<std::vector<Index>> wanted;  // by each rank of the team: offsets in this rank's piece
};

// Collective, for A * B on a contiguous grid of one column. All of B, but for the rows that this rank's block of A does
// not need. Null if some rank needs many.
Block rows_near(Call& call, const Part& a, const Part& b);

}  // namespace weft::mpi

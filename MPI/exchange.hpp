// Moving blocks and tuples between the ranks of a team. Every rank of the grid takes part, each in its own team.
#pragma once

#include "call.hpp"

namespace weft::mpi {

// Sends outgoing[k] to rank k. Returns what each rank has sent to this one.
std::vector<Bytes> exchange(Call& call, const Team& team, std::vector<Bytes> outgoing);
// Sends blocks[k] likewise, unless it is null.
std::vector<Block> exchange(Call& call, const Team& team, std::span<const Block> blocks, GrB_Type type);
// The same block to every rank.
std::vector<Block> gather_all(Call& call, const Team& team, const Block& block);

struct Delivered {
  Tuples tuples;               // by the rank that sent them, and then in its order
  std::vector<size_t> counts;  // from each rank
};
// Sends tuple k to rank owners[k] of the grid.
Delivered deliver(Call& call, const Tuples& tuples, std::span<const int> owners);
// Sends each tuple, which has global indices, to the rank whose block it falls in.
Tuples sent_to_owners(Call& call, const Shape& shape, const Tuples& tuples);

}  // namespace weft::mpi

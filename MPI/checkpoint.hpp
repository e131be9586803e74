// Checkpoints. docs/distributed.md has the format. A chunk has global indices and a bounded size, so any number of
// ranks can share the chunks out, and none needs much more memory than its block.
#pragma once

#include "call.hpp"

namespace weft::mpi {

// Local. It goes by the file's first bytes.
bool is_checkpoint(const std::string& path);

void save(Call& call, const Object& a, const std::string& path);
// `given` may be null, unless the file holds a user's type.
Part load(Call& call, GrB_Type given, const std::string& path);

}  // namespace weft::mpi

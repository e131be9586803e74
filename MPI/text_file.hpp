// Text files. The core parses and prints each rank's share; see weft/shares.h.
#pragma once

#include "call.hpp"

namespace weft::mpi {

// It fills `vertices`, which the caller frees even if this throws.
Part read_text(Call& call, Weft_Vertices& vertices, const std::string& path, const Weft_ReadOptions* options,
               bool as_vector);
// The lines are in the order that one process would write them.
void write_text(Call& call, const Part& a, const Weft_Vertices& vertices, const std::string& path, const char* format);

}  // namespace weft::mpi

// From source to PTX, and from PTX to a binary, with the toolkit's help. Neither needs a GPU. An architecture is a
// number such as 90. Failures throw Decline.
#pragma once

#include "device/backend.hpp"
#include "jit/cache.hpp"

namespace weft::device::cuda {

// From the cache, else by NVRTC, else by nvcc. One PTX serves every architecture from Turing on.
std::string ptx_of(const Source& source, int architecture);

// Identifies ptxas, or is 0 if there is none.
uint64_t assembler_hash();
std::string assemble(const std::string& ptx, int architecture);

// Of the binary that an assembler, or a driver, made.
jit::Label binary_label(const Source& source, int architecture, uint64_t assembler);

}  // namespace weft::device::cuda

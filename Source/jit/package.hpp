// The text of Source/kernels, which the library carries compressed.
#pragma once

#include <cstdint>
#include <string>

#include "jit/key.hpp"

namespace weft::jit {

// A file with the headers that it includes pasted in.
struct Text {
  std::string code;
  uint64_t hash = 0;
};

// By its name, without folders.
const Text& packed_text(const std::string& name);
// kernels/scalar.h, which built-in operators and casts are written in.
const Text& scalar_text();
const Text& template_text(Family family);

}  // namespace weft::jit

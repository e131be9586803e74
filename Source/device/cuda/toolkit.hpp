// Compiling for a GPU, with whichever toolkit suits it and its driver. None of this needs a GPU. Failures throw
// Decline.
#pragma once

#include "device/backend.hpp"
#include "jit/cache.hpp"

namespace weft::device::cuda {

struct Target {
  int architecture;        // such as 90
  int driver_version = 0;  // such as 12040; or 0, if it is not known
};

struct Compiled {
  std::string code;
  bool is_ptx;  // for a GPU that is newer than the compiler, whose driver must finish it
};

Compiled compile(const Source& source, Target target);
// Why no compiler suits the target, or empty.
std::string lack_of_compiler(Target target);

jit::Label label_of(const Source& source, Target target);

}  // namespace weft::device::cuda

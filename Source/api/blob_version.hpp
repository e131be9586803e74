// The version of the blobs that this library writes.
#pragma once

#include "GraphBLAS.h"
#include "api/identity.hpp"

namespace weft {

// A library writes what the version that it reports can read.
inline int written_version() {
  return GxB_VERSION(identity().version[0], identity().version[1], identity().version[2]);
}

}  // namespace weft

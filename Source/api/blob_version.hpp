// The version of the blobs that this library writes.
#pragma once

#include "GraphBLAS.h"
#include "api/identity.hpp"

namespace weft {

// A library writes what the version that it reports can read.
inline int written_version() { return GxB_VERSION(kIdentity.version[0], kIdentity.version[1], kIdentity.version[2]); }

}  // namespace weft

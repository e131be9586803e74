// What the library says about itself. It has a source file of its own so that a stand-in library can link another.
#pragma once

#include <array>
#include <cstdint>

namespace weft {

using Version = std::array<int32_t, 3>;

struct Identity {
  const char* name;
  Version version;
  const char* date;
  const char* about;
  const char* url;
  const char* license;
};

extern const Identity kIdentity;

}  // namespace weft

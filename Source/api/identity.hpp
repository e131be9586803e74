// What the library says about itself. It has a source file of its own so that each stand-in library can have another.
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
  int jit_error;  // the number of GxB_JIT_ERROR, which changed in version 10
  bool is_stand_in;
};

extern const Identity kIdentity;
// That, unless a forwarder has been loaded.
const Identity& identity();

}  // namespace weft

// A forwarder is a small library that stands in for libgraphblas in front of libweft, where one engine must serve both
// names. It has an identity and iterators of its own, and calls this as it is loaded. No header declares it.
extern "C" [[gnu::visibility("default")]] void GB_Weft_stand_in(const weft::Identity* identity);

// Compiled once for libweft and once for each stand-in and forwarder. Version and date are the header's, because
// clients check that the two agree.
#include "api/identity.hpp"

#include "GraphBLAS.h"

namespace weft {

constexpr int kJitErrorBeforeVersion10 = -1001;
#ifdef WEFT_STAND_IN
constexpr bool kIsStandIn = true;
#else
constexpr bool kIsStandIn = false;
#endif

constinit const Identity kIdentity = {
    .name = GxB_IMPLEMENTATION_NAME,
    .version = {GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB},
    .date = GxB_IMPLEMENTATION_DATE,
    .about = GxB_IMPLEMENTATION_ABOUT "Release " WEFT_VERSION ".\n",
    .url = "",
    .license = GxB_IMPLEMENTATION_LICENSE,
    .jit_error = GxB_IMPLEMENTATION_MAJOR < 10 ? kJitErrorBeforeVersion10 : GxB_JIT_ERROR,
    .is_stand_in = kIsStandIn,
};

#ifdef WEFT_FORWARDER
[[gnu::constructor]] static void take_over() { GB_Weft_stand_in(&kIdentity); }
#endif

}  // namespace weft

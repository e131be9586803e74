// Which identity the library has now.
#include <atomic>

#include "api/identity.hpp"

namespace {

constinit std::atomic<const weft::Identity*> current = &weft::kIdentity;

}  // namespace

const weft::Identity& weft::identity() { return *current; }

void GB_Weft_stand_in(const weft::Identity* identity) { current = identity; }

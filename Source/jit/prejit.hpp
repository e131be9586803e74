// The kernels that are built into the library.
#pragma once

#include <cstddef>

#include "jit/source.hpp"

namespace weft::jit {

// Registers none if this CPU cannot run them.
void register_prejit();
size_t prejit_count();
bool has_prejit(Key key);
// The kernel that was built from exactly this text, or null: a stale one matches nothing.
weft_kernel find_prejit(const Unit& unit);

}  // namespace weft::jit

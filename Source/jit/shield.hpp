// Keeps a user's identifiers and a template's apart in one translation unit, so that neither needs a prefix.
#pragma once

#include <string>
#include <string_view>

namespace weft::jit {

// Returns `user_text` wrapped so that it can stand before `our_text`. The user's macros end where their text ends, and
// what `our_text` declares at file scope is renamed. Only names that start with weft_ or WEFT_ are reserved.
std::string shield(std::string_view user_text, std::string_view our_text);

}  // namespace weft::jit

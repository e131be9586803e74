// What can be told about C text from its words alone: how to keep a user's identifiers apart from a template's, and
// whether it needs the C library.
#pragma once

#include <string>
#include <string_view>

namespace weft::jit {

// Returns `user_text` wrapped so that it can stand before `our_text`. The user's macros end where their text ends, and
// what `our_text` declares at file scope is renamed. Only names that start with weft_ or WEFT_ are reserved.
std::string isolate_names(std::string_view user_text, std::string_view our_text);

// Whether text that defines `own_name` might use a library's function, macro or type, beyond those of stdint.h,
// stdbool.h and stddef.h. It errs towards yes.
bool may_use_library(std::string_view text, std::string_view own_name);
bool includes_headers(std::string_view text);

}  // namespace weft::jit

// The headers that a user's text includes. A kernel is known by its text alone, so they are checked by their contents.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace weft::jit {

// A list has a line for each header: a hash of its contents, and its path as the compiler found it. Those of the
// system, which only its packages change, are left out, so that a cache can serve another machine.

// The list for the make rule that `cc -MD` wrote. A header that has changed since `started`, in seconds from 1970, gets
// a hash that nothing matches. Nothing if the rule is not the kernel's, as when a library is given as source.
std::optional<std::string> list_headers(std::string_view rule, double started);

// A machine that cannot compile has no need of the headers.
enum class Missing { is_stale, is_fine };
bool are_current(std::string_view list, Missing missing);

// Notes the headers of a kernel that this process has loaded.
void watch_headers(std::string_view list);
// Whether any of those has been edited. If so, all are forgotten.
bool take_header_edits();

}  // namespace weft::jit

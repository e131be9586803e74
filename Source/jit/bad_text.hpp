// Users' text that does not compile: it is remembered, so that each kernel that uses it does not try again, and the
// user is told.
#pragma once

#include <optional>
#include <string>

#include "jit/source.hpp"
#include "jit/state.hpp"

namespace weft::jit {

// Why the unit's text failed, if it has under the settings as they are now.
std::optional<std::string> known_error(const Unit& unit);
// `error` ends with the compiler's output. `epoch` is that of the settings that were used.
void note_bad_text(const Config& config, const Unit& unit, const std::string& error, uint32_t epoch);

// The first line that reports an error, without its place in a file that is gone. Failing that, the last line.
std::string first_error(std::string_view output);

}  // namespace weft::jit

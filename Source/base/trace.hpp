// The trace: a line per kernel launch, on stderr or through the user's printf.
#pragma once

#include <string_view>

#include "base/settings.hpp"

namespace weft {

inline bool tracing() { return settings.trace || settings.burble; }
// Prints "weft: <operation> <text>" and a newline in one piece.
void trace(std::string_view text);
// The API function that this thread is in.
const char*& current_operation();
double seconds_now();

}  // namespace weft

// How many bytes compressed input may expand to. WEFT_EXPANSION_LIMIT, in MiB, replaces both defaults.
#pragma once

#include <cstdint>
#include <string>

namespace weft::io {

// For `stored` bytes of a file, which may come from anyone.
int64_t file_expansion_limit(int64_t stored);
// For a blob that a program hands over. Whatever serialize wrote must open again, so only the machine sets a limit.
int64_t memory_expansion_limit(int64_t stored);

// The end of a sentence that refuses the input.
std::string past_the_limit(int64_t limit);

}  // namespace weft::io

// What must hold of the readers whatever bytes they are given. The fuzzers and the seeded tests both check it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace test {

enum class Reader { matrix_market, edge_list, blob };

// Valid inputs that between them use every feature of a format.
std::vector<std::string> seeds(Reader reader);

// Returns whether the bytes were accepted, and throws unless:
// - a refusal names the file and, in text, a line that exists;
// - the outcome is the same when the work is cut into tiny pieces for `threads` threads;
// - an accepted matrix passes the invariant check, and is unchanged by writing and reading it in every format.
// Files are written in `folder`.
bool check_reader(Reader reader, std::string_view bytes, const std::string& folder, int threads);

}  // namespace test

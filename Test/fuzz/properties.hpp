// What must hold of the readers whatever bytes they are given. The fuzzers and the seeded tests both check it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace test {

// The first three are read by Weft_Matrix_read, and the others as the weft program reads them. The first byte of a
// graph chooses the options, and an npz is its arrays, each after a line with its name, so that no checksum is in the
// way.
enum class Reader { matrix_market, edge_list, blob, graph, npz, archive };

// Valid inputs that between them use every feature of a format.
std::vector<std::string> seeds(Reader reader);

// Returns whether the bytes were accepted, and throws unless:
// - a refusal names the file and, in text, a line that exists;
// - the outcome is the same when the work is cut into tiny pieces for `threads` threads;
// - an accepted matrix passes the invariant check, and is unchanged by writing and reading it in every format.
// Files are written in `folder`.
bool check_reader(Reader reader, std::string_view bytes, const std::string& folder, int threads);

// The same two for the program's readers, where names must survive too.
std::vector<std::string> program_seeds(Reader reader);
bool check_program_reader(Reader reader, std::string_view bytes, const std::string& folder, int threads);

void require(bool holds, const std::string& property);
void put(const std::string& path, std::string_view bytes);

}  // namespace test

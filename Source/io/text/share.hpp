// Reading one file with several processes. Each holds the file's head, from which all draw the same conclusions, and a
// share of the lines after it. The readers then apply their rules for a whole file through io::Processes.
#pragma once

#include "io/text/table.hpp"

namespace weft::text {

Document read_share(const std::string& path, const std::string& encoding, const io::Processes& processes);

// Moves entries so that all in one place, or in its mirror image, are with one process, in the order of their lines.
// The arrays then have room for `copies` of each.
void bring_together(const Table& table, Entries& entries, int64_t copies);

}  // namespace weft::text

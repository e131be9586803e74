// Arrays with a byte for each cell, which is 0 or 1: bitmaps, and verdicts on entries. These loops are serial, and have
// no branch on a cell.
#pragma once

#include <cstdint>

#include "base/function_ref.hpp"

namespace weft {

int64_t count_cells(const int8_t* cells, int64_t count);
// to = a & b, or with `complement` a & !b. A null `a` is all ones, and `to` may be either input. Returns the ones in
// it.
int64_t and_cells(int8_t* to, const int8_t* a, const int8_t* b, bool complement, int64_t count);
// to |= from, where a null `from` is all ones. Returns how many cells that sets.
int64_t or_cells(int8_t* to, const int8_t* from, int64_t count);

// Adds up body(first, length) over blocks of cells that fit the first cache, in parallel if there are many. The body
// moves about `bytes_per_cell` for each.
int64_t sum_over_cells(int64_t count, int64_t bytes_per_cell, FunctionRef<int64_t(int64_t first, int64_t length)> body);

}  // namespace weft

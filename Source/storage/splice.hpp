// Putting a few entries into a sparse matrix, or taking a few out. Each is found by a search, and the spans between
// them are copied whole, so the matrix's own entries cost no more than a memcpy.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

struct Changes {
  Matrix entries;  // sparse or hypersparse
  Buffer present;  // for each entry, false if it is a removal; null if none is
};

// For each entry of `wanted`, an int64_t: its slot in `matrix`, or if it is not there ~(the slot it would go before).
// Both are sparse or hypersparse. With Misses::stop, the result is null unless all are there.
enum class Misses { list, stop };
Buffer locate(const Matrix& matrix, const Matrix& wanted, Misses misses);

// Whether writing these entries, of the matrix's own type, leaves it iso.
bool stays_iso(const Matrix& matrix, const Matrix& written);

// Removing what is not there does nothing. If only values change, the result shares the matrix's pattern.
Matrix splice(Matrix matrix, const Changes& changes);
// The matrix without its entries in those places.
Matrix splice_out(const Matrix& matrix, const Matrix& places);

}  // namespace weft

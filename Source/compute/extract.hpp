// Moving entries between a matrix and a part of it. Values are never cast here.
#pragma once

#include "storage/object.hpp"
#include "storage/region.hpp"

namespace weft {

// A(rows, columns)
Matrix extract(const Matrix& a, const IndexList& rows, const IndexList& columns);
// About what that costs, in the units of storage/costs.hpp, for a sparse matrix of so many entries and stored rows.
double extract_cost(double entries, double stored_rows, double rows_wanted, double share_of_columns);
// Its entries in the places that a sparse pattern lists.
Matrix extract_under_mask(const Matrix& a, const IndexList& rows, const IndexList& columns, const Matrix& places);

// The reverse: a height-by-width matrix that has A's entries at (rows, columns). Both lists must ascend.
Matrix scatter(Matrix a, const IndexList& rows, const IndexList& columns, int64_t height, int64_t width);

// A without its entries outside a region.
Matrix within(const Matrix& a, const Region& region);
// The same for an object's stored matrix, read through its pending edits without merging them.
Matrix within(const Object& object, const Region& region);
Matrix pattern_within(const Object& object, const Region& region);

}  // namespace weft

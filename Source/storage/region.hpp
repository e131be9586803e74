// A set of rows crossed with a set of columns.
#pragma once

#include "storage/index_list.hpp"
#include "storage/matrix.hpp"

namespace weft {

struct Region {
  IndexList rows, columns;  // both ascend

  int64_t cells() const { return saturating_product(rows.size(), columns.size()); }
};

// A matrix without its entries outside a region, by asking about each entry: for one that is smaller than the region.
Matrix entries_in(const Matrix& matrix, const Region& region);

}  // namespace weft

// Assignment is a write-back with a region: the source moves to C's coordinates, and the one rule does the rest.
#pragma once

#include "output/write_back.hpp"

namespace weft {

// What the mask spans, and so where it and `replace` act.
enum class MaskScope {
  matrix,  // GrB_assign
  region,  // GxB_subassign
  row,     // the whole of the region's one row
  column
};

// C(rows, columns) = source, all in C's stored orientation. Where a list repeats an index, its last place counts.
void assign(Output&& output, Operand&& source, const IndexList& rows, const IndexList& columns, MaskScope scope);

}  // namespace weft

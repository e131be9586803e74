// A sparse matrix laid out again for many products with dense vectors. Row by row, such a product loses its time in two
// ways: it misses the cache on the vector, and it guesses wrongly where each short row ends.
//
// So the most used columns are numbered by falling use, and cut into "hot" segments of 65,536. Their part of the vector
// is gathered for each product, a segment of it fits the second cache, and an entry's place in it takes 16 bits. The
// other columns make one cold segment. The rows are cut into windows, each of which is a task. Within a window the
// entries lie segment by segment, and within a segment the rows are sorted by length, in runs of equal ones.
//
// The layout depends on the matrix alone, and not on the number of threads.
#pragma once

#include <vector>

#include "kernels/arguments.h"
#include "storage/matrix.hpp"

namespace weft {

struct Slices {
  struct Window {
    int64_t first, last;  // rows
    std::vector<slice_run> runs;
    Buffer rows, hot, cold;  // as in sliced_task
  };
  std::vector<Window> windows;  // none, if the matrix would gain nothing
  Buffer values;                // if they were asked for; each window's lie in the slots of its rows
  Buffer hot_columns;           // of uint32_t
  int64_t hot_count = 0;
  Buffer used_columns;  // a byte for each column: whether it has an entry

  size_t bytes() const;
};

// For a sparse matrix with 32-bit indices. Only one whose columns are used unevenly, and in no order, gains.
Slices make_slices(const Matrix& matrix, bool with_values);
// About what that will hold.
size_t slices_bytes(const Matrix& matrix, bool with_values);

}  // namespace weft

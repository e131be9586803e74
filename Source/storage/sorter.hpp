// Turns entries in any order into a sparse matrix. Build, transpose and pending edits all come here.
//
// Row and column make one key. A first pass scatters the entries into buckets by the key's top bits; then each bucket
// is radix-sorted in cache and appended to the result, which where it can takes over the buckets' arrays.
#pragma once

#include "kernels/task.h"
#include "storage/matrix.hpp"

namespace weft {

constexpr int64_t kBatch = 512;

// The positions of up to kBatch entries. The arrays are the source's own, or the room offered here.
struct Batch {
  bool rows_only = false;  // the columns will not be looked at
  const uint64_t *rows, *columns;
  uint64_t row_room[kBatch], column_room[kBatch];
};

struct Unsorted {
  const Type* type;
  int64_t rows, columns, count;
  const void* values;  // one for each entry, or just one if iso
  bool iso = false;
  bool columns_ascend = false;  // within each row, as the entries come
  // Finds the positions of the entries [first, first + count).
  FunctionRef<void(int64_t first, int64_t count, Batch& batch)> read;
};

// Entries that repeat a position: values[k] belongs in slot slots[k] of a task's output, after what is there.
struct Repeats {
  const int64_t* slots;
  const char* values;  // null if iso
  int64_t count;
  int64_t row, column;  // of one of them
};

using FoldRepeats = FunctionRef<void(weft_task& task, const Repeats& repeats)>;

// Throws GrB_INDEX_OUT_OF_BOUNDS, with the position as stored, for an entry outside the matrix.
Matrix sort_entries(const Unsorted& entries, FoldRepeats fold);
// A fold in which the last value wins.
void keep_last(weft_task& task, const Repeats& repeats, size_t size);

// The fold for entries whose positions are distinct.
inline void no_repeats(weft_task&, const Repeats&) {}

// Fills a batch's room with the positions of the entries [first, first + count) of a sparse matrix.
void read_entries(const weft_matrix& a, int64_t first, int64_t count, Batch& batch);
// Points a batch at arrays of positions. A null array stands for zeros.
void read_arrays(const uint64_t* rows, const uint64_t* columns, int64_t first, Batch& batch);

}  // namespace weft

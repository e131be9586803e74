/* For each template: its variants, the struct that all tasks find in frame->arguments, and the struct that one task
 * finds in task->own. */
#ifndef WEFT_KERNELS_ARGUMENTS_H
#define WEFT_KERNELS_ARGUMENTS_H

#include "frame.h"

/* map, intersect (dense), multiply_diagonal: without this bit the operator ignores positions, so rows need not be told
 * apart. */
enum { BY_POSITION = 1 };

/* map: the operand is computed by a chain of fused calls. The arguments are an array of these, one for each step. */
enum { FUSED = 2 };
struct chain_step {
  const void* input;      /* an array or a scalar */
  void* output;           /* where the step is stored */
  weft_function function; /* a user's operator that has no text */
};

/* merge, update */
enum {
  WITH_FILL = 1, /* an entry with no partner meets a fill value in the operator, instead of bypassing it */
  IN_PLACE = 2   /* A is C */
};
struct fill_arguments {
  const void *x, *y;
};

/* reduce */
enum { REDUCE_LANES = 16 };
struct reduce_task {
  void* values;
  int8_t* bitmap;
  int64_t slots;
};

/* fold */
struct fold_task {
  const int64_t* slots; /* where each term goes */
  const char* terms;
  int64_t count;
};

/* kronecker: the slots [begin, end) of C, which start in the stored row task->first. */
struct kronecker_task {
  int64_t begin, end;
};

/* sort */
enum { SORT_ROWS, SORT_MERGE };
struct sort_arguments {
  char* values[2]; /* what to sort, and as much spare room */
  int64_t* positions[2];
};
/* SORT_MERGE: the slots [low, high) of the merge of the sorted runs [begin, middle) and [middle, end). */
struct merge_runs_task {
  int64_t begin, middle, end, low, high;
};

/* Value-free inner loops, which the host has compiled for the CPU's vector width. */
struct primitives {
  /* The stable ascending order of `count` indices below `limit`. `room` holds ORDER_ROOM * (count + 64) bytes. */
  const uint32_t* (*order)(const void* indices, bool wide, int64_t count, int64_t limit, void* room);
  /* How many of the 32-bit indices have their bit set. */
  int64_t (*count_marked)(const uint32_t* bits, const uint32_t* indices, int64_t count);
  /* The same, and lists their positions in `found`, which has 16 items to spare. */
  int64_t (*find_marked)(const uint32_t* bits, const uint32_t* indices, int64_t count, uint32_t* found);
};
enum { ORDER_ROOM = 32, SHORT_ROW = 256, PROBE_BATCH = 512 };

/* multiply_rows */
enum { WITH_ACCUMULATOR = 1 };
struct rows_arguments {
  struct primitives primitives;
  const int64_t* flops; /* the products before each stored row of A */
  bool one_row;         /* A's rows are pieces of row 0 */
};
struct rows_task {
  char* room;     /* to list and order a row's products */
  uint64_t* bits; /* one for each column, and after them one for each word of those; all clear between rows */
  char* sums;     /* one for each column; all neutral between rows */
};

/* multiply_masked, multiply_dot */
enum {
  WITH_MARKS = 1,
  COUNT_ONLY = 2 /* every product is the same, so a sum depends only on its number of terms */
};
struct masked_arguments {
  struct primitives primitives;
  const char* sums; /* COUNT_ONLY: the sum of n + 1 products, for each n */
};
struct masked_task {
  uint32_t* marks;  /* a bit for each column; all clear between rows */
  uint32_t* places; /* for each marked column, its place within the marked row */
  bool* seen;       /* multiply_masked: a clear byte for each slot of a mask row */
};

/* multiply_sampled */
enum { SAMPLE_LANES = 8 };

/* multiply_pull, multiply_sliced */
enum { INTO_C = 1 }; /* C is full, and the sums are added to it */

/* multiply_sliced, in the layout of storage/slices.hpp. The arguments are B's values in the hot columns. */
enum { SEGMENT_BITS = 16, COLD_SEGMENT = 0xffff };
/* So many rows that each have `length` entries in one segment of the columns. */
struct slice_run {
  uint32_t length;
  uint16_t rows, segment;
};
/* One window. Each array is read from start to end. */
struct sliced_task {
  const struct slice_run* runs;
  int64_t run_count;
  const uint16_t* rows; /* counted from the window's first */
  const uint16_t* hot;  /* for each entry in a hot segment, its column's place there */
  const uint32_t* cold; /* for each of the others, its column */
};

/* multiply_group: bit t of a byte is about row `first_row` + t of A and C. */
enum { GROUP_ROWS = 8 };
struct group_arguments {
  int64_t first_row, rows;
  const uint8_t* present; /* for each column of A: the rows that have an entry there */
  const uint8_t* wanted;  /* for each column of C: the rows that the mask allows */
};

/* multiply_push: the row of the result that takes the task's first row of A. Its bitmap is clear. */
struct push_task {
  int8_t* bitmap;
  char* sums;
};

/* multiply_listed: the stored row task->first, which has task->bound products. Its columns are 32-bit. */
enum { MET = 1, EXCLUDED = 2 };
struct listed_task {
  char* sums;      /* one for each column */
  uint8_t* states; /* likewise; all 0 between rows */
};

/* multiply_diagonal */
enum { SCALES_ROWS = 2 }; /* else columns */

#endif

/* Each template's variants, and the arguments that it finds in frame->plan. */
#ifndef WEFT_KERNELS_PLANS_H
#define WEFT_KERNELS_PLANS_H

#include "frame.h"

/* map, intersect (dense): without this bit the operator ignores positions, so rows need not be told apart. */
enum { BY_POSITION = 1 };

/* map: the operand is computed by a chain of fused calls. The plan is an array of these, one for each step. */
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
struct fill_plan {
  const void *x, *y;
};

/* reduce */
enum { REDUCE_LANES = 16 };

/* sort */
enum { SORT_ROWS, SORT_MERGE };
struct sort_plan {
  char* values[2]; /* what to sort, and as much spare room */
  int64_t* positions[2];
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
/* multiply_masked, multiply_dot */
enum {
  WITH_MARKS = 1,
  COUNT_ONLY = 2 /* every product is the same, so a sum depends only on its number of terms */
};
/* multiply_pull */
enum { INTO_C = 1 }; /* C is full, and the sums are added to it */

struct multiply_plan {
  struct primitives primitives;
  const int64_t* flops; /* multiply_rows: the products before each stored row of A */
  const char* sums;     /* COUNT_ONLY: the sum of n + 1 products, for each n */
  bool one_row;         /* A's rows are pieces of row 0 */
};

#endif

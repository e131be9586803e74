/* A times the dense vector B, as in multiply_pull.c, for one window of A's slices (storage/slices.hpp). A's values are
 * in the order of the slices. B has an entry wherever A needs one, the monoid has a neutral value, and the operator
 * reads no position. */
#include "../arguments.h"
#include "../lanes.h"

/* Where a run's entries find their values in B. */
struct source {
  const void* columns;
  char* vector;
  bool hot;
};

/* sum += the product for entry `e` of a run that starts at A's slot `p`. */
#define ADD_ENTRY(sum, e)                                                                                             \
  ADD_PRODUCT(sum, true, p + (e), from.hot ? ((const uint16_t*)from.columns)[e] : ((const uint32_t*)from.columns)[e], \
              0, 0, 0)

INLINE void add_run(const struct weft_frame* frame, void* sums, const uint16_t* rows, struct slice_run run, int64_t p,
                    struct source from) {
  OPERANDS;
  B->values = from.vector;
  const int64_t length = run.length;
  Z_VALUE(neutral);
  START_SUM(neutral);
  Z_VALUES(lanes, LANES);
  int64_t r = 0;
  /* A lane for each of several rows, */
  for (; r + LANES <= run.rows; r += LANES) {
    UNROLLED for (int lane = 0; lane < LANES; lane++) COPY_Z(Z_AT(lanes, lane), Z_AT(sums, rows[r + lane]));
    for (int64_t e = r * length; e < (r + 1) * length; e++) {
      STAY_SCALAR;
      UNROLLED for (int lane = 0; lane < LANES; lane++) ADD_ENTRY(Z_AT(lanes, lane), e + lane * length);
    }
    UNROLLED for (int lane = 0; lane < LANES; lane++) COPY_Z(Z_AT(sums, rows[r + lane]), Z_AT(lanes, lane));
  }
  /* and then all of them for each row that is left. */
  for (; r < run.rows; r++) {
    const int64_t end = (r + 1) * length;
    int64_t e = r * length;
    UNROLLED for (int lane = 0; lane < LANES; lane++) COPY_Z(Z_AT(lanes, lane), neutral);
    for (; e + LANES <= end; e += LANES) {
      STAY_SCALAR;
      UNROLLED for (int lane = 0; lane < LANES; lane++) ADD_ENTRY(Z_AT(lanes, lane), e + lane);
    }
    for (; e < end; e++) {
      STAY_SCALAR;
      ADD_ENTRY(lanes, e);
    }
    UNROLLED for (int lane = 0; lane < LANES; lane++) ADD(Z_AT(sums, rows[r]), Z_AT(lanes, lane));
  }
}

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  struct sliced_task at = *(const struct sliced_task*)task->own;
  const int64_t first = task->first, last = task->last;
  if (!(VARIANT & INTO_C)) {
    Z_VALUE(neutral);
    START_SUM(neutral);
    int64_t count = 0;
    for (int64_t i = first; i < last; i++) COPY_Z(Z_AT(C->values, i), neutral);
    for (int64_t i = first; i < last; i++) {
      const bool has_sum = row_start(A, i) < row_start(A, i + 1);
      C->bitmap[i] = (int8_t)has_sum;
      count += has_sum;
    }
    task->count = count;
  }
  int64_t p = row_start(A, first);
  for (int64_t k = 0; k < at.run_count; k++) {
    const struct slice_run run = at.runs[k];
    const int64_t entries = (int64_t)run.length * run.rows;
    if (run.segment == COLD_SEGMENT) {
      add_run(frame, Z_AT(C->values, first), at.rows, run, p, (struct source){at.cold, B->values, false});
      at.cold += entries;
    } else {
      char* segment = (char*)B_AT(frame->arguments, READS_B && !B_ISO ? (int64_t)run.segment << SEGMENT_BITS : 0);
      add_run(frame, Z_AT(C->values, first), at.rows, run, p, (struct source){at.hot, segment, true});
      at.hot += entries;
    }
    at.rows += run.rows;
    p += entries;
  }
}

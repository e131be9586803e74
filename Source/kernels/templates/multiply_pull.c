/* A times the vector B: a dot product for each stored row of A that the mask allows. B, the mask and C are single
 * rows, and C has a cell for each stored row; its bitmap may be null if every row is sure to have a sum. A slice of a
 * long row leaves its sum in task->values instead. */
#include "../arguments.h"
#include "../blend.h"
#include "../lanes.h"

enum { LONG_ROW = 32, LISTED_ROWS = 256, LISTED_AHEAD = 8 };

/* Each entry of A adds a term, and none can end the sum. */
#define EVERY_TERM \
  (HAS_NEUTRAL && !C_ISO && !ADD_IS_ANY && A->form != WEFT_BITMAP && B->form == WEFT_FULL && Z_SIZE > 1)
#define ADD_SLOT(sum, i, a, p) ADD_PRODUCT(sum, true, p, column_at(A, a, p), i, column_at(A, a, p), 0)

/* Misses on the vector leave the hardware little room to stream the matrix, unless it is asked to. */
INLINE void prefetch_streams(const struct weft_frame* frame, const struct weft_matrix* A, int64_t p) {
  if (!is_dense(A)) __builtin_prefetch(index_address(A->indices, A->wide, p));
  if (READS_A && !A_ISO) __builtin_prefetch(A_AT(A->values, p));
}

/* Adds up a long row but for its last few entries, and returns where those start. */
INLINE int64_t sum_in_lanes(const struct weft_frame* frame, void* sum, int64_t i, struct row a) {
  OPERANDS;
  const int64_t ahead = frame->prefetch;
  int64_t p = a.begin;
  Z_VALUES(lanes, LANES);
  UNROLLED for (int lane = 0; lane < LANES; lane++) START_SUM(Z_AT(lanes, lane));
  for (; p + LANES <= a.end; p += LANES) {
    STAY_SCALAR;
    prefetch_streams(frame, A, p + ahead);
    UNROLLED for (int lane = 0; lane < LANES; lane++) ADD_SLOT(Z_AT(lanes, lane), i, a, p + lane);
    if (HAS_TERMINAL && IS_FINAL(lanes)) p = a.end - LANES;
  }
  UNROLLED for (int lane = 0; lane < LANES; lane++) ADD(sum, Z_AT(lanes, lane));
  return p;
}

INLINE bool row_sum(const struct weft_frame* frame, void* sum, int64_t i, struct row a, struct row b) {
  OPERANDS;
  START_SUM(sum);
  if (EVERY_TERM) {
    prefetch_streams(frame, A, a.begin + frame->prefetch);
    for (int64_t p = a.end - a.begin < LONG_ROW ? a.begin : sum_in_lanes(frame, sum, i, a); p < a.end; p++) {
      ADD_SLOT(sum, i, a, p);
    }
    return a.begin < a.end;
  }
  bool seen = false;
  if (HAS_NEUTRAL && !HAS_TERMINAL && !C_ISO && !ADD_IS_ANY && A->form == WEFT_BITMAP && B->form == WEFT_FULL) {
    for (int64_t p = a.begin; p < a.end; p += 64) {
      uint64_t bits = pack_cells(A->bitmap + p, smaller(a.end - p, 64));
      for (seen |= bits != 0; bits; bits &= bits - 1) ADD_SLOT(sum, i, a, p + __builtin_ctzll(bits));
    }
    return seen;
  }
  for (struct walk at = start_walk(a); advance(A, &at);) {
    const int64_t k = column_at(A, a, at.p), q = next_entry(B, &b, k);
    if (q < 0) continue;
    ADD_PRODUCT(sum, seen, at.p, q, i, k, 0);
    seen = true;
    if (IS_FINAL(sum)) break;
  }
  return seen;
}

INLINE void put_sum(const struct weft_frame* frame, const struct weft_matrix* C, int64_t k, int64_t i, void* sum) {
  if (VARIANT & INTO_C) {
    ADD(Z_AT(C->values, i), sum);
  } else if (!C_ISO) {
    COPY_Z(Z_AT(C->values, k), sum);
  }
}

/* The same sums for a sparse A, with fewer branches: in short rows, guessing where each ends costs more than its
 * arithmetic. Four rows of one length go in step. Otherwise a row's last terms are added four at a time, running on
 * into the next row, and the right one of the partial sums is picked. Returns the row that it stopped at. */
INLINE int64_t sum_short_rows(const struct weft_frame* frame, int64_t k, int64_t last, int64_t* count) {
  OPERANDS;
  Z_VALUE(neutral);
  START_SUM(neutral);
  const int64_t entries = row_start(A, A->stored_rows), ahead = frame->prefetch;
  int64_t found = 0;
  for (; k + LANES <= last; k += LANES) {
    const struct row first = stored_row(A, k);
    const int64_t length = first.end - first.begin;
    int64_t unlike = length / LONG_ROW;
    for (int r = 2; r <= LANES; r++) unlike |= row_start(A, k + r) ^ (first.begin + r * length);
    if (!unlike) {
      Z_VALUES(sums, LANES);
      UNROLLED for (int r = 0; r < LANES; r++) {
        prefetch_streams(frame, A, first.begin + r * length + ahead);
        COPY_Z(Z_AT(sums, r), neutral);
      }
      for (int64_t p = first.begin; p < first.end; p++) {
        STAY_SCALAR;
        UNROLLED for (int r = 0; r < LANES; r++) ADD_SLOT(Z_AT(sums, r), k + r, first, p + r * length);
      }
      UNROLLED for (int r = 0; r < LANES; r++) put_sum(frame, C, k + r, k + r, Z_AT(sums, r));
      if (!(VARIANT & INTO_C) && C->bitmap) __builtin_memset(C->bitmap + k, length > 0, LANES);
      found += length > 0 ? LANES : 0;
      continue;
    }
    if (row_start(A, k + LANES) + LANES > entries) break;
    ROLLED for (int64_t i = k; i < k + LANES; i++) {
      const struct row a = stored_row(A, i);
      Z_VALUE(sum);
      Z_VALUES(partial, LANES + 1);
      COPY_Z(sum, neutral);
      prefetch_streams(frame, A, a.begin + ahead);
      int64_t p = a.end - a.begin < LONG_ROW ? a.begin : sum_in_lanes(frame, sum, i, a);
      COPY_Z(partial, sum);
      for (;; p += LANES) {
        STAY_SCALAR;
        UNROLLED for (int t = 0; t < LANES; t++) {
          ADD_SLOT(sum, i, a, p + t);
          COPY_Z(Z_AT(partial, t + 1), sum);
        }
        if (p + LANES >= a.end) break;
      }
      put_sum(frame, C, i, i, Z_AT(partial, a.end - p));
      if (!(VARIANT & INTO_C) && C->bitmap) C->bitmap[i] = (int8_t)(a.begin < a.end);
      found += a.begin < a.end;
    }
  }
  *count += found;
  return k;
}

/* The same sums for a crowded bitmap B, with no branch on its cells: a hole adds the neutral value. */
INLINE int64_t sum_across_holes(const struct weft_frame* frame, const struct weft_task* task) {
  OPERANDS;
  Z_VALUE(neutral);
  START_SUM(neutral);
  int64_t count = 0, cursor = 0;
  struct row mask = mask_row(M, 0, &cursor);
  for (int64_t i = task->first; i < task->last; i++) {
    const int64_t end = mask_allows(M, &mask, i) ? row_start(A, i + 1) : 0;
    Z_VALUE(sum);
    COPY_Z(sum, neutral);
    int8_t found = 0;
    for (int64_t p = row_start(A, i); p < end; p++) {
      STAY_SCALAR;
      const int64_t k = index_at(A->indices, A->wide, p);
      found |= B->bitmap[k];
      ADD_PRODUCT_OR_NEUTRAL(sum, p, k, B->bitmap[k], neutral);
    }
    count += found;
    put_sum(frame, C, i, i, sum);
    if (!(VARIANT & INTO_C) && C->bitmap) C->bitmap[i] = found;
  }
  return count;
}

/* The same sums for a sparse A under a mask. The rows that have anything to do are listed first, which takes no branch
 * and tells what to fetch. */
INLINE int64_t sum_open_rows(const struct weft_frame* frame, const struct weft_task* task) {
  OPERANDS;
  int64_t count = 0, cursor = 0;
  struct row mask = mask_row(M, 0, &cursor);
  for (int64_t first = task->first; first < task->last; first += LISTED_ROWS) {
    const int64_t last = smaller(first + LISTED_ROWS, task->last);
    int64_t open[LISTED_ROWS], listed = 0;
    for (int64_t i = first; i < last; i++) {
      open[listed] = i;
      listed += (int64_t)mask_allows(M, &mask, i) & (int64_t)(row_start(A, i) < row_start(A, i + 1));
    }
    if (!(VARIANT & INTO_C) && C->bitmap) __builtin_memset(C->bitmap + first, 0, last - first);
    for (int64_t t = 0; t < listed; t++) {
      prefetch_streams(frame, A, row_start(A, open[smaller(t + LISTED_AHEAD, listed - 1)]));
      const int64_t i = open[t];
      Z_VALUE(sum);
      if (!row_sum(frame, sum, i, stored_row(A, i), stored_row(B, 0))) continue;
      count++;
      put_sum(frame, C, i, i, sum);
      if (!(VARIANT & INTO_C) && C->bitmap) C->bitmap[i] = 1;
    }
  }
  return count;
}

void KERNEL(const struct weft_frame* frame, struct weft_task* shared_task) {
  OPERANDS;
  const struct weft_task task[1] = {*shared_task};
  const struct row b = stored_row(B, 0);
  int64_t count = 0, cursor = 0, k = task->first;
  struct row mask = mask_row(M, 0, &cursor);
  if (IS_CHEAP && EVERY_TERM && A->form == WEFT_SPARSE && M->matrix.form == WEFT_ABSENT) {
    k = sum_short_rows(frame, k, task->last, &count);
  }
  if (CAN_ADD_NEUTRAL && A->form == WEFT_SPARSE && B->form == WEFT_BITMAP && is_crowded(B) && !task->sliced) {
    shared_task->count = sum_across_holes(frame, task);
    return;
  }
  if (A->form == WEFT_SPARSE && M->matrix.form != WEFT_ABSENT && !task->sliced) {
    shared_task->count = sum_open_rows(frame, task);
    return;
  }
  for (; k < task->last; k++) {
    const int64_t i = row_number(A, k);
    Z_VALUE(sum);
    const bool found = mask_allows(M, &mask, i) && row_sum(frame, sum, i, task_part(A, stored_row(A, k), task), b);
    count += found;
    if (task->sliced) {
      if (found && !C_ISO) COPY_Z(task->values, sum);
      continue;
    }
    if (found) put_sum(frame, C, k, i, sum);
    if (!(VARIANT & INTO_C) && C->bitmap) C->bitmap[k] = (int8_t)found;
  }
  shared_task->count = count;
}

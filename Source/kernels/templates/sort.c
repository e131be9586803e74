/* A stable merge sort of values, with their positions, under the operator "x goes before y". A and B both have the
 * values' type, and C's type is bool. */
#include "../arguments.h"
#include "../vocabulary.h"

enum { INSERTION_RUN = 8 };

struct run {
  char* values;
  int64_t* positions;
};

INLINE bool goes_before(const struct weft_frame* frame, char* values, int64_t p, int64_t q) {
  OPERANDS;
  bool before = false;
  A->values = B->values = values;
  COMBINE_INTO(C_AT(&before, 0), p, q, 0, 0);
  return before;
}

INLINE void move(const struct weft_frame* frame, struct run to, int64_t slot, struct run from, int64_t p) {
  __builtin_memcpy(to.values + slot * (int64_t)frame->a.size, from.values + p * (int64_t)frame->a.size,
                   READS_A ? A_SIZE : frame->a.size);
  to.positions[slot] = from.positions[p];
}

/* Where the first of the sorted runs [begin, middle) and [middle, end) has got to when their merge reaches `slot`. */
static int64_t split_runs(const struct weft_frame* frame, struct run from, int64_t begin, int64_t middle, int64_t end,
                          int64_t slot) {
  int64_t p = larger(begin, slot - (end - middle));
  for (int64_t most = smaller(middle, slot); p < most;) {
    const int64_t guess = p + (most - p) / 2;
    if (goes_before(frame, from.values, middle + (slot - guess) - 1, guess)) {
      most = guess;
    } else {
      p = guess + 1;
    }
  }
  return p;
}

/* Writes the slots [low, high) of that merge. Returns false if it ends elsewhere than the next piece will start, as
 * can happen when the order is not total, with NaN for instance. */
static bool merge_runs(const struct weft_frame* frame, struct run to, struct run from, int64_t begin, int64_t middle,
                       int64_t end, int64_t low, int64_t high) {
  int64_t p = split_runs(frame, from, begin, middle, end, low);
  for (int64_t q = middle + (low - p), slot = low; slot < high; slot++) {
    const bool second = p == middle || (q < end && goes_before(frame, from.values, q, p));
    move(frame, to, slot, from, second ? q : p);
    q += second;
    p += !second;
  }
  return p == split_runs(frame, from, begin, middle, end, high);
}

static void sort_run(const struct weft_frame* frame, struct run data, struct run spare, int64_t begin, int64_t end) {
  for (int64_t p = begin + 1; p < end; p++) {
    const int64_t start = p - (p - begin) % INSERTION_RUN;
    int64_t place = p;
    while (place > start && goes_before(frame, data.values, p, place - 1)) place--;
    if (place == p) continue;
    move(frame, spare, p, data, p);
    for (int64_t q = p; q > place; q--) move(frame, data, q, data, q - 1);
    move(frame, data, place, spare, p);
  }
  struct run from = data, to = spare;
  for (int64_t width = INSERTION_RUN; width < end - begin; width *= 2) {
    for (int64_t p = begin; p < end; p += 2 * width) {
      const int64_t stop = smaller(p + 2 * width, end);
      merge_runs(frame, to, from, p, smaller(p + width, end), stop, p, stop);
    }
    const struct run merged = to;
    to = from;
    from = merged;
  }
  for (int64_t p = begin; from.values != data.values && p < end; p++) move(frame, data, p, from, p);
}

/* SORT_ROWS sorts each row's part of a task in place. SORT_MERGE writes a piece of a merge into the spare
 * arrays, and counts 1 if the piece does not fit its neighbour. */
void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  const struct sort_arguments* arguments = frame->arguments;
  const struct run data = {arguments->values[0], arguments->positions[0]},
                   spare = {arguments->values[1], arguments->positions[1]};
  if (VARIANT == SORT_MERGE) {
    const struct merge_runs_task* own = task->own;
    task->count = !merge_runs(frame, spare, data, own->begin, own->middle, own->end, own->low, own->high);
    return;
  }
  for (int64_t k = task->first; k < task->last; k++) {
    const struct row row = task_part(A, stored_row(A, k), task);
    sort_run(frame, data, spare, row.begin, row.end);
  }
}

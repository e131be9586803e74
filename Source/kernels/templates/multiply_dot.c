/* C<M> = A * B' under a sparse structural mask: each of its entries is the dot product of a row of A and a row of B,
 * summed in ascending order. Tasks walk the mask. Each function returns whether the rows meet at all. */
#include "../marks.h"
#include "../prefetch.h"

/* Walks one row and looks its columns up in the other. */
INLINE bool dot_by_search(const struct weft_frame* frame, void* result, int64_t i, int64_t j, struct row a,
                          struct row b, bool walk_a) {
  OPERANDS;
  const struct weft_matrix *walked = walk_a ? A : B, *searched = walk_a ? B : A;
  const struct row row = walk_a ? a : b;
  struct row rest = walk_a ? b : a;
  Z_VALUE(sum);
  START_SUM(sum);
  bool seen = false;
  for (int64_t here = row.begin; here < row.end; here++) {
    if (!is_present(walked, here)) continue;
    const int64_t k = column_at(walked, row, here), there = next_entry(searched, &rest, k);
    if (there < 0) continue;
    ADD_PRODUCT(sum, seen, walk_a ? here : there, walk_a ? there : here, i, k, j);
    seen = true;
    if (IS_FINAL(sum)) break;
  }
  if (seen && !C_ISO) COPY_Z(result, sum);
  return seen;
}

/* Streams B's row past the marks of A's. */
INLINE bool dot_by_marks(const struct weft_frame* frame, const struct weft_task* task, void* result, int64_t i,
                         int64_t j, struct row a, struct row b) {
  OPERANDS;
  const struct masked_arguments* arguments = frame->arguments;
  if (VARIANT & COUNT_ONLY) {
    const uint32_t *bits = workspace(task)->marks, *indices = B->indices;
    int64_t hits = 0;
    if (b.end - b.begin > FEW_PROBES) {
      hits = arguments->primitives.count_marked(bits, indices + b.begin, b.end - b.begin);
    } else {
      for (int64_t q = b.begin; q < b.end; q++) hits += bits[indices[q] >> 5] >> (indices[q] & 31) & 1;
    }
    COPY_Z(result, Z_AT(arguments->sums, hits - (hits > 0)));
    return hits > 0;
  }
  const uint32_t* places = workspace(task)->places;
  Z_VALUE(sum);
  START_SUM(sum);
  bool seen = false;
  for (int64_t start = b.begin; start < b.end && !(seen && IS_FINAL(sum)); start += PROBE_BATCH) {
    uint32_t found[PROBE_BATCH + 16];
    for (int64_t hit = 0, hits = find_marked(frame, task, B, start, b.end, found); hit < hits; hit++) {
      const int64_t q = start + found[hit], k = column_at(B, b, q);
      ADD_PRODUCT(sum, seen, a.begin + places[k], q, i, k, j);
      seen = true;
    }
  }
  if (seen && !C_ISO) COPY_Z(result, sum);
  return seen;
}

void KERNEL(const struct weft_frame* frame, struct weft_task* shared_task) {
  OPERANDS;
  const struct weft_task task[1] = {*shared_task};
  const struct weft_matrix* mask = &M->matrix;
  const int64_t entries = row_start(mask, mask->stored_rows);
  int64_t count = 0, cursor = 0;
  for (int64_t r = task->first; r < task->last; r++) {
    const int64_t i = row_number(mask, r);
    const struct row m = task_part(mask, stored_row(mask, r), task), a = next_row(A, i, &cursor);
    const int64_t a_length = a.end - a.begin;
    bool marked = false;
    for (int64_t t = m.begin; a_length && t < m.end; t++) {
      prefetch_row(frame, mask, B, t, entries);
      const int64_t j = column_at(mask, m, t);
      const struct row b = find_row(B, j);
      const int64_t b_length = b.end - b.begin;
      void* result = Z_AT(task->values, C_ISO ? 0 : count);
      const bool worth_marking = marked || a_length / 16 <= b_length * (m.end - t);
      set_index(task->indices, C->wide, count, j);
      if ((VARIANT & WITH_MARKS) && b_length <= SEARCH_RATIO * a_length && worth_marking) {
        if (!marked) mark_row(task, A, a, READS_A && !A_ISO);
        marked = true;
        count += dot_by_marks(frame, task, result, i, j, a, b);
      } else if (is_dense(B) || (!is_dense(A) && a_length < b_length)) {
        count += dot_by_search(frame, result, i, j, a, b, true);
      } else {
        count += dot_by_search(frame, result, i, j, a, b, false);
      }
    }
    if (marked) unmark_row(task, A, a);
    task->ends[r - task->first] = count;
  }
  shared_task->count = count;
}

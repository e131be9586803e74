/* Intersecting one sparse row with many others: mark its columns once in a bit set, and probe without branches. */
#ifndef WEFT_KERNELS_MARKS_H
#define WEFT_KERNELS_MARKS_H

#include "arguments.h"
#include "vocabulary.h"

/* Past this ratio of lengths, searching the longer row beats streaming it. */
enum { SEARCH_RATIO = 64 };

enum { FEW_PROBES = 4 }; /* too few to be worth a call */

INLINE const struct masked_task* workspace(const struct weft_task* task) { return task->own; }

INLINE void mark_row(const struct weft_task* task, const struct weft_matrix* a, struct row row, bool with_places) {
  uint32_t *bits = workspace(task)->marks, *places = workspace(task)->places;
  for (int64_t p = row.begin; p < row.end; p++) {
    const int64_t j = column_at(a, row, p);
    bits[j >> 5] |= 1U << (j & 31);
    if (with_places) places[j] = (uint32_t)(p - row.begin);
  }
}

INLINE void unmark_row(const struct weft_task* task, const struct weft_matrix* a, struct row row) {
  uint32_t* bits = workspace(task)->marks;
  for (int64_t p = row.begin; p < row.end; p++) bits[column_at(a, row, p) >> 5] = 0;
}

/* Lists which of up to PROBE_BATCH entries of the 32-bit B, from slot q on, lie in marked columns. */
INLINE int64_t find_marked(const struct weft_frame* frame, const struct weft_task* task, const struct weft_matrix* B,
                           int64_t q, int64_t end, uint32_t* found) {
  const struct masked_arguments* arguments = frame->arguments;
  const uint32_t *bits = workspace(task)->marks, *columns = (const uint32_t*)B->indices + q;
  if (end - q > FEW_PROBES)
    return arguments->primitives.find_marked(bits, columns, smaller(PROBE_BATCH, end - q), found);
  int64_t hits = 0;
  for (uint32_t t = 0; t < end - q; t++) {
    found[hits] = t;
    hits += bits[columns[t] >> 5] >> (columns[t] & 31) & 1;
  }
  return hits;
}

#endif

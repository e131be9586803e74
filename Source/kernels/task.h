/* One serial piece of a launch. */
#ifndef WEFT_KERNELS_TASK_H
#define WEFT_KERNELS_TASK_H

#include "frame.h"

struct weft_task {
  /* What to work on: the stored rows [first, last), within the columns [low, high). A task on a piece of one long row
   * is `sliced`. */
  int64_t first, last, low, high;
  bool sliced;
  bool continued; /* the next task is another slice of the same row */
  int64_t number; /* its place in its schedule */

  /* Where sparse output goes: entries are appended, and ends[k - first] is the count after row k. */
  int64_t bound; /* on the number of entries */
  int64_t* ends;
  void* indices;
  char* values;
  int64_t count; /* the result: entries written, or gained */

  const void* own; /* what else its template needs: that family's task struct in arguments.h */
};

#endif

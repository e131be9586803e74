/* One serial piece of a launch. */
#ifndef WEFT_KERNELS_TASK_H
#define WEFT_KERNELS_TASK_H

#include "frame.h"

struct weft_task {
  /* What to work on: [first, last) are rows or entries, as the template says. A task on a piece of one long row
   * is `sliced`, and covers the columns [low, high). */
  int64_t first, last, low, high;
  bool sliced;
  bool continued; /* the next task is another slice of the same row */
  int64_t part;   /* a number for the planner's own use */

  /* Where sparse output goes: entries are appended, and ends[k - first] is the count after row k. */
  int64_t bound; /* on the number of entries */
  int64_t* ends;
  void* indices;
  char* values;
  int64_t count; /* the result: entries written, or gained */

  void* scratch[4]; /* this thread's workspace, as the template says */
};

#endif

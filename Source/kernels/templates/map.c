#include "../vocabulary.h"
void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  (void)frame;
  task->count = 0;
}

// A C string that lasts until its thread replaces it, or ends. A thread_local std::string would not do: registering its
// destructor ends the process if memory has run out, and it is gone before exit handlers run.
#pragma once

#include <pthread.h>

#include <mutex>
#include <string_view>

namespace weft {

// Declare it constinit, at namespace scope.
class ThreadText {
 public:
  // Returns this thread's copy. Throws std::bad_alloc.
  const char* keep(std::string_view text);

 private:
  std::once_flag made_;
  pthread_key_t key_{};
  bool has_key_ = false;
};

}  // namespace weft

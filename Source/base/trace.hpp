// The trace, on stderr or through the user's printf: a line for each kernel launch, and then one for the whole call.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/settings.hpp"

namespace weft {

inline bool tracing() { return settings.trace || settings.burble; }
// Prints "weft: <operation> <text>" and a newline in one piece.
void trace(std::string_view text);
// The API function that this thread is in.
const char*& current_operation();
double seconds_now();

// Collects what one API call chose and how much it touched, and prints that with its whole time. A call that chose and
// touched nothing, such as nvals, prints nothing.
class CallTrace {
 public:
  CallTrace();
  CallTrace(const CallTrace&) = delete;
  CallTrace& operator=(const CallTrace&) = delete;
  ~CallTrace();

  static void add_step(const char* stage, const char* method, std::string_view reason) noexcept;
  static void add_touched(int64_t items) noexcept;

 private:
  CallTrace* outer_;  // a user's operator may call back into the API
  double started_;
  std::string steps_;
  int64_t touched_ = 0;
};

// Records a choice, as "stage=method (reason)".
inline void trace_step(const char* stage, const char* method, std::string_view reason) {
  if (tracing()) CallTrace::add_step(stage, method, reason);
}

// Records a pass over so many entries, cells or rows. Every loop driver calls it, so that tests can count a call's
// cost.
inline void count_touched(int64_t items) {
  if (tracing()) CallTrace::add_touched(items);
}

}  // namespace weft

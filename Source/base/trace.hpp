// The trace, on stderr or through the user's printf: a line for each kernel launch, and then one for the whole call.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/profile.hpp"
#include "base/settings.hpp"

namespace weft {

inline bool tracing() { return settings.trace || settings.burble; }
// Whether calls are watched, for the trace or for the profile.
inline bool observing() { return tracing() || settings.profile; }
// Prints "weft: <operation> <text>" and a newline in one piece.
void trace(std::string_view text);
// The API function that this thread is in.
const char*& current_operation();
double seconds_now();

// Collects what one API call chose and how much it touched. It prints that with its whole time, and adds it to the
// profile. A call that chose and touched nothing, such as nvals, prints nothing.
class CallTrace {
 public:
  explicit CallTrace(const char* function);
  CallTrace(const CallTrace&) = delete;
  CallTrace& operator=(const CallTrace&) = delete;
  ~CallTrace();

  static void add_step(const char* stage, const char* method, std::string_view reason) noexcept;
  static void add_method(const char* stage, const char* method) noexcept;
  static void add_touched(int64_t items, int64_t by_one_thread) noexcept;

 private:
  CallTrace* outer_;  // a user's operator may call back into the API
  double started_;
  profile::Call call_;
  std::string steps_;
  int64_t touched_ = 0;
  int64_t span_ = 0;  // the part of that which the busiest thread of each pass must do
};

// Records a choice, as "stage=method (reason)".
inline void trace_step(const char* stage, const char* method, std::string_view reason) {
  if (observing()) CallTrace::add_step(stage, method, reason);
}

// The same for the profile alone, where the trace has a line of its own.
inline void profile_step(const char* stage, const char* method) {
  if (settings.profile) CallTrace::add_method(stage, method);
}

// Records a pass by one thread over so many entries, cells or rows. Every loop driver calls it or count_shared, so that
// tests can count a call's cost.
inline void count_touched(int64_t items) {
  if (observing()) CallTrace::add_touched(items, items);
}

}  // namespace weft

// What the library prints, and what its trace says. Only one thread may call the library meanwhile.
#pragma once

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "support/settings.hpp"

namespace test {

// Collects what goes to GxB_PRINTF.
class Printed {
 public:
  Printed() {
    text_.clear();
    OK(GxB_Global_Option_set_FUNCTION(GxB_PRINTF, reinterpret_cast<void*>(&append)));
  }
  ~Printed() { GxB_Global_Option_set_FUNCTION(GxB_PRINTF, nullptr); }
  Printed(const Printed&) = delete;
  Printed& operator=(const Printed&) = delete;

  static const std::string& text() { return text_; }
  static std::string take() { return std::exchange(text_, ""); }
  static bool has(const std::string& words) { return text_.find(words) != std::string::npos; }

  static int append(const char* format, ...) {
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    const int length = std::vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_ += line;
    return length;
  }

 private:
  static inline std::string text_;
};

// Collects the trace, where each call has a line: "weft: <function> plan: stage=method (reason) ... touched=N ...".
class Trace : public Printed {
 public:
  static bool has_step(const std::string& stage_and_method) { return has(" " + stage_and_method + " ("); }

  // The entries, cells and rows that all of the calls have passed over.
  static int64_t touched() { return sum_of(" touched="); }
  // The part of those that the busiest thread of each pass had.
  static int64_t span() { return sum_of(" span="); }

 private:
  static int64_t sum_of(const std::string& key) {
    int64_t sum = 0;
    for (size_t at = text().find(key); at != std::string::npos; at = text().find(key, at + 1)) {
      sum += std::strtoll(text().c_str() + at + key.size(), nullptr, 10);
    }
    return sum;
  }

  ScopedSetting burble_{GxB_BURBLE, 1};
};

}  // namespace test

// Progress on a terminal: one line on stderr that says what is going on and for how long. Quick work shows nothing.
#pragma once

#include <memory>
#include <string>

// The line is gone when this is, so end it before printing anything.
class Activity {
 public:
  explicit Activity(const std::string& what);
  ~Activity();

  void report(const std::string& detail);

 private:
  class Painter;
  std::unique_ptr<Painter> painter_;  // null unless stderr is a terminal
};

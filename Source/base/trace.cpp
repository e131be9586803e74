#include "base/trace.hpp"

#include <chrono>
#include <cstdio>
#include <string>

namespace weft {

const char*& current_operation() {
  thread_local const char* operation = "";
  return operation;
}

void trace(std::string_view text) {
  const std::string line = std::string("weft: ").append(current_operation()).append(" ").append(text).append("\n");
  if (!settings.printf) {
    std::fputs(line.c_str(), stderr);
    return;
  }
  settings.printf("%s", line.c_str());
  if (settings.flush) settings.flush();
}

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace weft

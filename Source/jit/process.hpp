// Running another program, from an argument vector that no shell interprets.
#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

namespace weft::jit {

using Words = std::vector<std::string>;

// Splits at blanks. Quotes and backslashes group as in a shell; nothing else is special.
Words split_words(std::string_view text);
// The absolute path of a program, searching PATH for a bare name. Empty if there is none.
std::string find_program(const std::string& name);
// This process's environment, without what is only meant for this process, such as LD_PRELOAD.
Words child_environment();

struct Process {
  Words arguments;  // the first is the program's path
  Words environment;
  std::string output_file;  // takes stdout and stderr. Its folder is private, and gets one more file.
  int timeout_seconds = 0;
  const std::atomic<bool>* cancel = nullptr;
};

struct Exit {
  enum Kind { succeeded, failed, timed_out, cancelled } kind;
  std::string reason;  // such as "exited with status 1"
};

// Waits for the program. On a timeout or cancellation it is killed with all that it started.
Exit run(const Process& process);

}  // namespace weft::jit

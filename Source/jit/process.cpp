#include "jit/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "base/trace.hpp"
#include "jit/files.hpp"

namespace weft::jit {
namespace {

bool is_program(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(path.c_str(), X_OK) == 0;
}

std::vector<char*> pointers_to(const Words& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::string status_file(const Process& process) { return process.output_file + ".status"; }

// Returns 0 or an errno. The child leads a process group of its own, with default signal handling and none of the
// application's descriptors.
//
// An application that ignores SIGCHLD, or reaps every child, takes a child's exit status. So the child is a shell that
// writes the program's status to a file. Its script is fixed, and it never interprets the arguments.
int spawn(const Process& process, pid_t& child) {
  Words command = {"/bin/sh", "-c", R"(status=$1; shift; "$@"; echo $? >"$status")", "sh", status_file(process)};
  command.insert(command.end(), process.arguments.begin(), process.arguments.end());
  const std::vector<char*> arguments = pointers_to(command);
  const std::vector<char*> environment = pointers_to(process.environment);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, process.output_file.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawn(&child, arguments[0], &files, &attributes, arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

Exit exit_of(const Process& process) {
  constexpr int kKilled = 128;
  const std::string text = read_file(status_file(process)).value_or("");
  int status = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), status).ec != std::errc())
    return {Exit::failed, "left no exit status"};
  if (status > kKilled && status < kKilled + NSIG)
    return {Exit::failed, fmt::format("was killed by signal {}", status - kKilled)};
  if (status != 0) return {Exit::failed, fmt::format("exited with status {}", status)};
  return {Exit::succeeded, ""};
}

}  // namespace

Words split_words(std::string_view text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (size_t at = 0; at < text.size(); at++) {
    const char c = text[at];
    if (!quote && std::isspace(static_cast<unsigned char>(c))) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (c == quote) {
      quote = 0;
    } else if (!quote && (c == '"' || c == '\'')) {
      quote = c;
    } else {
      const bool escapes = c == '\\' && quote != '\'' && at + 1 < text.size();
      words.back() += escapes ? text[++at] : c;
    }
  }
  return words;
}

std::string find_program(const std::string& name) {
  const auto absolute = [](const std::string& path) {
    char here[PATH_MAX];
    return path[0] == '/' || !getcwd(here, sizeof(here)) ? path : fmt::format("{}/{}", static_cast<char*>(here), path);
  };
  if (name.find('/') != std::string::npos) return is_program(name) ? absolute(name) : "";
  const char* variable = std::getenv("PATH");
  const std::string_view folders = variable ? variable : "/usr/bin:/bin";
  for (size_t first = 0, last = 0; first < folders.size(); first = last + 1) {
    last = std::min(folders.find(':', first), folders.size());
    const std::string path = fmt::format("{}/{}", folders.substr(first, last - first), name);
    if (last > first && is_program(path)) return absolute(path);
  }
  return "";
}

Words child_environment() {
  Words variables;
  for (char** next = environ; next && *next; next++) {
    const std::string_view variable = *next;
    if (!variable.starts_with("LD_PRELOAD=") && !variable.starts_with("LD_AUDIT=")) variables.emplace_back(variable);
  }
  return variables;
}

Exit run(const Process& process) {
  constexpr useconds_t kPollMicroseconds = 1000;
  unlink(status_file(process).c_str());
  pid_t child = 0;
  if (const int error = spawn(process, child)) {
    return {Exit::failed, "could not be started: " + std::generic_category().message(error)};
  }
  const double deadline = seconds_now() + process.timeout_seconds;
  while (true) {
    const pid_t ended = waitpid(child, nullptr, WNOHANG);
    if (ended == child || (ended < 0 && errno != EINTR)) return exit_of(process);
    const bool cancelled = process.cancel && *process.cancel;
    if (cancelled || seconds_now() > deadline) {
      kill(-child, SIGKILL);
      while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
      if (cancelled) return {Exit::cancelled, "was cancelled"};
      return {Exit::timed_out, fmt::format("timed out after {} s", process.timeout_seconds)};
    }
    usleep(kPollMicroseconds);
  }
}

}  // namespace weft::jit

// `weft run`: starts a command with run_audit.c in its dynamic loader, and waits, so that it can say afterwards if
// nothing that the command did ever loaded Weft.
#include "run.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <CLI/App.hpp>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "commands.hpp"

namespace {

namespace fs = std::filesystem;

constexpr int kForwardedSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};

// The stand-ins are beside libweft: in weft/compat once installed, and in compat in a build folder.
std::string audit_module() {
  Dl_info library{};
  if (!dladdr(dlsym(RTLD_DEFAULT, "GrB_init"), &library)) throw std::runtime_error("cannot locate libweft");
  const fs::path folder = fs::canonical(library.dli_fname).parent_path();
  for (const char* compat : {"weft/compat", "compat"}) {
    std::string path = folder / compat / "weft_run_audit.so";
    if (access(path.c_str(), R_OK) != 0) continue;
    if (path.find(':') != std::string::npos) throw std::runtime_error("LD_AUDIT cannot hold the colon in " + path);
    return path;
  }
  throw std::runtime_error(fmt::format("the stand-in libraries are not installed in {}/weft/compat", folder.string()));
}

std::string new_marker() {
  std::string path = fs::absolute(fs::temp_directory_path()) / "weft-run-XXXXXX";
  const int file = mkstemp(path.data());
  if (file < 0) throw std::runtime_error(fmt::format("cannot create {}: {}", path, std::strerror(errno)));
  close(file);
  return path;
}

[[noreturn]] void execute(std::vector<std::string> command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execvp(arguments[0], arguments.data());
  fmt::print(stderr, "weft run: cannot start {}: {}\n", command[0], std::strerror(errno));
  _exit(WEFT_RUN_REFUSED);
}

// The command's wait status. Signals that a process sends to us go on to it; a terminal's have reached it already.
int run_and_wait(const std::vector<std::string>& command) {
  sigset_t awaited, before;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  for (const int signal : kForwardedSignals) sigaddset(&awaited, signal);
  sigprocmask(SIG_BLOCK, &awaited, &before);
  std::signal(SIGCHLD, SIG_DFL);  // an inherited SIG_IGN would discard the status

  const pid_t child = fork();
  if (child < 0) throw std::runtime_error(fmt::format("cannot start a process: {}", std::strerror(errno)));
  if (child == 0) {
    sigprocmask(SIG_SETMASK, &before, nullptr);
    execute(command);
  }
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    siginfo_t info{};
    if (sigwaitinfo(&awaited, &info) > 0 && info.si_signo != SIGCHLD && info.si_code != SI_KERNEL) {
      kill(child, info.si_signo);
    }
  }
  return status;
}

// As a shell reports it.
int exit_code(int status) {
  constexpr int kKilled = 128;
  return WIFSIGNALED(status) ? kKilled + WTERMSIG(status) : WEXITSTATUS(status);
}

void run(const std::vector<std::string>& command) {
  const char* others = std::getenv("LD_AUDIT");
  const std::string modules = audit_module() + (others && *others ? std::string(":") + others : "");
  const std::string marker = new_marker();
  setenv("LD_AUDIT", modules.c_str(), 1);
  // Under LD_AUDIT the loader sizes static thread-local storage before it has seen the program's libraries, and leaves
  // too little for one such as jemalloc. The user's own setting comes later, and so wins.
  const char* tunables = std::getenv("GLIBC_TUNABLES");
  const std::string more_storage = "glibc.rtld.optional_static_tls=16384";
  setenv("GLIBC_TUNABLES", (tunables && *tunables ? more_storage + ":" + tunables : more_storage).c_str(), 1);
  setenv(WEFT_RUN_MARKER, marker.c_str(), 1);

  const int status = run_and_wait(command);
  const bool unused = unlink(marker.c_str()) == 0;
  if (WIFSIGNALED(status)) fmt::print(stderr, "weft run: {}: {}\n", command[0], strsignal(WTERMSIG(status)));
  if (unused && exit_code(status) != WEFT_RUN_REFUSED) {
    fmt::print(stderr,
               "weft run: warning: {} never loaded libgraphblas, so Weft was NOT used. A program that links GraphBLAS "
               "statically must be rebuilt.\n",
               command[0]);
  }
  if (exit_code(status) != 0) throw CLI::RuntimeError(exit_code(status));
}

}  // namespace

void add_run_command(CLI::App& app) {
  auto command = std::make_shared<std::vector<std::string>>();
  CLI::App* subcommand = app.add_subcommand("run", "Run a SuiteSparse:GraphBLAS program on Weft: weft run -- COMMAND");
  subcommand->add_option("command", *command, "The program and its arguments")->required();
  subcommand->positionals_at_end()->callback([command] { run(*command); });
}

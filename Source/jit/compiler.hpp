// Turning a unit into a shared object, with a C compiler or through CMake.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "jit/process.hpp"
#include "jit/source.hpp"
#include "jit/state.hpp"

namespace weft::jit {

// CC, else the first compiler on the path, else "cc".
std::string default_compiler();

// The settings, resolved against the environment. Make it on the application's thread, which may call setenv.
struct Toolchain {
  explicit Toolchain(std::shared_ptr<const Config> settings);

  std::shared_ptr<const Config> config;
  Words compiler;  // a program's path and its first arguments; empty if that program does not exist
  std::string cmake;
  Words environment;
  Words scratch_folders;  // where to build, in order of preference
  // Neither depends on where anything is installed.
  uint64_t compiler_hash = 0;  // of the program
  uint64_t options_hash = 0;   // of every flag and library, and the CPU's features
};

struct Compilation {
  Exit::Kind outcome;
  std::string text;                    // the shared object's bytes, or what went wrong
  std::optional<std::string> headers;  // as jit/headers.hpp lists them; nothing if the compiler did not say
};

Compilation compile(const Toolchain& toolchain, const Unit& unit, const std::atomic<bool>* cancel = nullptr);

}  // namespace weft::jit

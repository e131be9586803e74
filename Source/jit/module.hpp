// Shared objects that hold one unit each.
#pragma once

#include <string>
#include <string_view>

#include "jit/process.hpp"
#include "jit/source.hpp"

namespace weft::jit {

#if defined(__x86_64__)
constexpr std::string_view kArchitecture = "x86-64";
#elif defined(__aarch64__)
constexpr std::string_view kArchitecture = "aarch64";
#else
constexpr std::string_view kArchitecture = "other";
#endif

struct Module {
  void* handle = nullptr;
  weft_function function = nullptr;

  explicit operator bool() const { return function != nullptr; }
};

// Whether the bytes are an ELF file with nothing cut off. Loading a cut one is a bus error.
bool is_whole_object(std::string_view bytes);
// Loads a file and checks that it holds `unit`. On failure it returns no module, and sets `error`.
Module load_file(const std::string& path, const Unit& unit, std::string& error);
// The same, through a private copy in the first of `folders` that allows it.
Module load_bytes(std::string_view bytes, const Words& folders, const Unit& unit, std::string& error);
void unload(void* handle) noexcept;

}  // namespace weft::jit

// The slow ways to a kernel: a unit is loaded from the cache, or compiled. A failure is traced to its cause, which
// may lower the control state.
#pragma once

#include <atomic>
#include <string>

#include "jit/compiler.hpp"
#include "jit/module.hpp"

namespace weft::jit {

Module load_cached(const Toolchain& toolchain, const Unit& unit);
// Compiles, caches and loads. On failure it returns no module and sets `error`, unless it was cancelled.
Module build(const Toolchain& toolchain, const Unit& unit, std::string& error,
             const std::atomic<bool>* cancel = nullptr);

struct Diagnosis {
  int control;  // the highest state that can work: on, load or run
  std::string reason;
};

// Builds and loads an empty unit.
Diagnosis probe(const Toolchain& toolchain, const std::atomic<bool>* cancel = nullptr);

}  // namespace weft::jit

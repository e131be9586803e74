// After a failed build, an empty unit is built to tell a broken toolchain from a bad text. The first lowers the control
// state; the second is remembered, and costs only the kernels that use that text.
#include "jit/build.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "jit/bad_text.hpp"
#include "jit/cache.hpp"
#include "jit/files.hpp"
#include "jit/headers.hpp"

namespace weft::jit {
namespace {

// From a private copy, because a mapped file must not change, and another machine on NFS may replace the cache's. That
// one serves only where no copy can be made and run.
Module load(const Toolchain& toolchain, const Unit& unit, const std::optional<std::string>& path,
            std::string_view object, std::string& error) {
  if (const Module module = load_bytes(object, toolchain.scratch_folders, unit, error)) return module;
  return path && is_securely_placed(parent_of(*path)) ? load_file(*path, unit, error) : Module{};
}

}  // namespace

Module load_cached(const Toolchain& toolchain, const Unit& unit) {
  const bool can_compile = state.control == GxB_JIT_ON && !toolchain.compiler.empty();
  const std::optional<CacheEntry> entry = find_entry(*toolchain.config, label_of(toolchain, unit), !can_compile);
  if (!entry) return {};
  watch_headers(entry->headers);
  std::string error;
  const Module module = load(toolchain, unit, entry->path, entry->object, error);
  if (!module && !can_compile) {
    report_failure(*toolchain.config, fmt::format("cannot load {}: {}", unit.name, error));
    if (!unit.user_text_hash) lower_control(GxB_JIT_RUN);
  }
  return module;
}

Module build(const Toolchain& toolchain, const Unit& unit, std::string& error, const std::atomic<bool>* cancel) {
  if (std::optional<std::string> known = known_error(unit)) {
    error = std::move(*known);
    return {};
  }
  const Config& config = *toolchain.config;
  const uint32_t epoch = state.epoch;
  const Compilation compilation = compile(toolchain, unit, cancel);
  std::optional<std::string> path;
  if (compilation.headers) {
    path = publish(config, label_of(toolchain, unit), compilation.text, unit.text(), *compilation.headers);
    watch_headers(*compilation.headers);
    if (unit.user_text_hash) forget_text_failure(config, unit.user_text_hash);
  }
  // Nothing will use it now. And a finalize from a module's destructor waits for this thread with the loader's lock
  // held.
  const bool is_in_background = cancel != nullptr;
  if (is_in_background && state.stopping) return {};
  if (compilation.outcome == Exit::succeeded) {
    if (const Module module = load(toolchain, unit, path, compilation.text, error)) return module;
    if (path) unlink(path->c_str());
    error = fmt::format("cannot load {}: {}", unit.name, error);
  } else {
    error = fmt::format("cannot compile {}: {}", unit.name, compilation.text);
  }

  // If an empty unit builds, the fault is this unit's alone.
  const int control = compilation.outcome == Exit::timed_out ? GxB_JIT_LOAD : probe(toolchain, cancel).control;
  if (cancel && *cancel) {
    error.clear();
    return {};
  }
  report_failure(config, error);
  if (epoch == state.epoch) lower_control(control);  // else the user has changed the settings that failed
  if (control == GxB_JIT_ON && unit.user_text_hash) note_bad_text(config, unit, error, epoch);
  return {};
}

Diagnosis probe(const Toolchain& toolchain, const std::atomic<bool>* cancel) {
  const Unit unit = probe_unit();
  const Compilation compilation = compile(toolchain, unit, cancel);
  if (compilation.outcome != Exit::succeeded) return {GxB_JIT_LOAD, compilation.text};
  std::string error;
  const Module module = load_bytes(compilation.text, toolchain.scratch_folders, unit, error);
  if (!module) return {GxB_JIT_RUN, "nothing can be loaded: " + error};
  unload(module.handle);
  return {GxB_JIT_ON, ""};
}

}  // namespace weft::jit

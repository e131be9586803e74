// After a failed build, an empty unit is built to tell a broken toolchain from a bad text. The first lowers the control
// state; the second is remembered, and costs only the kernels that use that text.
#include "jit/build.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <map>

#include "base/error.hpp"
#include "jit/cache.hpp"
#include "jit/files.hpp"
#include "jit/settings.hpp"

namespace weft::jit {
namespace {

// The cache's own file is best, since profilers can find it later. A private copy serves where the cache is mounted
// noexec, or the file has gone or could be swapped.
Module load(const Toolchain& toolchain, const Unit& unit, const std::optional<std::string>& path,
            std::string_view object, std::string& error) {
  if (path && is_securely_placed(parent_of(*path))) {
    if (const Module module = load_file(*path, unit, error)) return module;
  }
  return load_bytes(object, toolchain.scratch_folders, unit, error);
}

// Users' text that does not compile, by its hash, so that it is not tried again in each kernel that uses it.
struct BadText {
  uint32_t epoch;
  std::string error;
};

std::map<uint64_t, BadText>& bad_texts(const Lock& /*held*/) {
  static auto& texts = *new std::map<uint64_t, BadText>;
  return texts;
}

bool is_known_bad(const Unit& unit, std::string& error) {
  const Lock lock(state.mutex);
  const auto found = bad_texts(lock).find(unit.user_text_hash);
  if (found == bad_texts(lock).end() || found->second.epoch != state.epoch) return false;
  error = found->second.error;
  return true;
}

// Modules that are never unloaded, because users' operators point into them.
Module permanent_module(const Unit& unit, std::string_view name) {
  static std::map<uint64_t, Module>* loaded = nullptr;
  const uint64_t identity = unit.version ^ state.text_settings_hash;
  {
    const Lock lock(state.mutex);
    if (!loaded) loaded = new std::map<uint64_t, Module>;
    if (state.control >= GxB_JIT_RUN && loaded->contains(identity)) return loaded->at(identity);
  }
  const Toolchain toolchain(config());
  Module module = state.control >= GxB_JIT_LOAD ? load_cached(toolchain, unit) : Module{};
  if (!module && state.control != GxB_JIT_ON) {
    fail(GrB_NOT_IMPLEMENTED, "{} must be compiled, but GxB_JIT_C_CONTROL is not GxB_JIT_ON", name);
  }
  std::string error;
  if (!module) module = build(toolchain, unit, error);
  if (!module) fail(GxB_JIT_ERROR, "{}: {}", name, error);
  const Lock lock(state.mutex);
  return (*loaded)[identity] = module;
}

}  // namespace

Module load_cached(const Toolchain& toolchain, const Unit& unit) {
  const bool can_compile = state.control == GxB_JIT_ON && !toolchain.compiler.empty();
  const std::optional<CacheEntry> entry = find_entry(*toolchain.config, label_of(toolchain, unit), !can_compile);
  if (!entry) return {};
  std::string error;
  const Module module = load(toolchain, unit, entry->path, entry->object, error);
  if (!module && !can_compile) {
    report_failure(*toolchain.config, fmt::format("cannot load {}: {}", unit.name, error));
    if (!unit.user_text_hash) lower_control(GxB_JIT_RUN);
  }
  return module;
}

Module build(const Toolchain& toolchain, const Unit& unit, std::string& error, const std::atomic<bool>* cancel) {
  if (is_known_bad(unit, error)) return {};
  const uint32_t epoch = state.epoch;
  const Compilation compilation = compile(toolchain, unit, cancel);
  if (compilation.outcome == Exit::succeeded) {
    const std::optional<std::string> path =
        publish(*toolchain.config, label_of(toolchain, unit), compilation.text, unit.text());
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
  report_failure(*toolchain.config, error);
  if (epoch == state.epoch) lower_control(control);  // else the user has changed the settings that failed
  if (control == GxB_JIT_ON && unit.user_text_hash) {
    const Lock lock(state.mutex);
    bad_texts(lock)[unit.user_text_hash] = {epoch, error};
  }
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

weft_function compile_function(const Operator& op) {
  return permanent_module(operator_unit(op, config()->preface), op.user->c_name).function;
}

size_t compile_size(const Type& type) {
  const Module module = permanent_module(size_unit(type, config()->preface), type.user->c_name);
  return reinterpret_cast<size_t (*)()>(module.function)();
}

}  // namespace weft::jit

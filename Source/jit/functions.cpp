// Operators and types that come as text alone, and so are compiled at once.
#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "base/lasting.hpp"
#include "jit/build.hpp"
#include "jit/settings.hpp"

namespace weft::jit {
namespace {

// Unloaded when the last operator that points into it has gone.
using SharedModule = std::shared_ptr<const Module>;

struct Recent {
  uint64_t identity;
  SharedModule module;
};

// Clients make the same operator over and over, so the last few stay loaded. Oldest first.
constexpr size_t kMostRecent = 64;
constinit Lasting<std::vector<Recent>> recent;  // under state.mutex

SharedModule find_recent(uint64_t identity) {
  const Lock lock(state.mutex);
  std::vector<Recent>& modules = *recent;
  const auto found =
      std::find_if(modules.begin(), modules.end(), [&](const Recent& r) { return r.identity == identity; });
  if (found == modules.end() || state.control < GxB_JIT_RUN) return nullptr;
  std::rotate(found, found + 1, modules.end());
  return modules.back().module;
}

SharedModule obtain(const Unit& unit, std::string_view name) {
  const uint64_t identity = unit.version ^ state.text_settings_hash;
  if (SharedModule module = find_recent(identity)) return module;

  const std::shared_ptr<Module> module(new Module, [](const Module* ended) {
    unload(ended->handle);
    delete ended;
  });
  const Toolchain toolchain(config());
  if (state.control >= GxB_JIT_LOAD) *module = load_cached(toolchain, unit);
  if (!*module && state.control != GxB_JIT_ON) {
    fail(GrB_NOT_IMPLEMENTED, "{} must be compiled, but GxB_JIT_C_CONTROL is not GxB_JIT_ON", name);
  }
  std::string error;
  if (!*module) *module = build(toolchain, unit, error);
  if (!*module) fail(GxB_JIT_ERROR, "{}: {}", name, error);

  const Lock lock(state.mutex);
  if (recent->size() == kMostRecent) recent->erase(recent->begin());
  recent->push_back({identity, module});
  return module;
}

}  // namespace

weft_function compile_function(Operator& op) {
  const SharedModule module = obtain(operator_unit(op, config()->preface), op.user->c_name);
  op.user->code = module;
  return module->function;
}

size_t compile_size(const Type& type) {
  const SharedModule module = obtain(size_unit(type, config()->preface), type.user->c_name);
  return reinterpret_cast<size_t (*)()>(module->function)();
}

void forget_functions() noexcept {
  const Lock lock(state.mutex);
  recent->clear();
}

}  // namespace weft::jit

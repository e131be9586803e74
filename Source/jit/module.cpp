#include "jit/module.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <fmt/core.h>

#include <cstring>

#include "base/locks.hpp"
#include "jit/files.hpp"

namespace weft::jit {

namespace {

// Held around the dynamic loader, so that a fork does not catch it midway. Taken after state.mutex, if both are.
constinit std::mutex loader_mutex;
const HeldAcrossFork is_held(loader_mutex);

}  // namespace

bool is_whole_object(std::string_view bytes) {
  Elf64_Ehdr header{};
  if (bytes.size() < sizeof(header) || !bytes.starts_with(ELFMAG)) return false;
  std::memcpy(&header, bytes.data(), sizeof(header));
  // The table of sections comes last.
  return header.e_shoff <= bytes.size() && size_t{header.e_shnum} * header.e_shentsize <= bytes.size() - header.e_shoff;
}

Module load_file(const std::string& path, const Unit& unit, std::string& error) {
  const std::lock_guard lock(loader_mutex);
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!handle) {
    const char* reason = dlerror();
    error = reason ? reason : "dlopen failed";
    return {};
  }
  const auto query = reinterpret_cast<Query>(dlsym(handle, kQuerySymbol));
  if (query && unit.matches(*query())) return {handle, query()->function};
  dlclose(handle);
  error = fmt::format("{} does not hold {}", path, unit.name);
  return {};
}

Module load_bytes(std::string_view bytes, const Words& folders, const Unit& unit, std::string& error) {
  error = "no temporary folder can be written to";
  for (const std::string& parent : folders) {
    const TemporaryFolder folder(parent);
    if (!folder.write(unit.name + ".so", bytes)) continue;
    if (const Module module = load_file(folder.path() + "/" + unit.name + ".so", unit, error)) return module;
  }
  return {};
}

void unload(void* handle) noexcept {
  if (!handle) return;
  const std::lock_guard lock(loader_mutex);
  dlclose(handle);
}

}  // namespace weft::jit

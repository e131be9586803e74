// The in-memory table of kernels, found or wanted. Entries last until finalize, so readers take no lock.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "base/function_ref.hpp"
#include "jit/module.hpp"
#include "jit/source.hpp"
#include "jit/state.hpp"

namespace weft::jit {

struct Entry {
  Key key = 0;
  uint64_t definitions = 0;
  Entry* next = nullptr;

  std::atomic<weft_kernel> kernel = nullptr;
  std::atomic<bool> prejit = false;  // set before `kernel`, and for good
  // Launches that may call a loaded kernel. The last of them unloads it if it has been retired meanwhile.
  std::atomic<int> users = 0;
  std::atomic<bool> retired = false;

  std::atomic<void*> device_kernel = nullptr;  // in place of `kernel`, in a device's entry; device/ owns it

  // While there is no kernel:
  std::atomic<uint32_t> searched_epoch = 0;       // when the cache was last searched
  std::atomic<bool> failed = false;               // it could not be built
  std::atomic<bool> counts_generic_time = false;  // a compile is wanted, but not yet queued
  std::atomic<int64_t> generic_nanoseconds = 0;   // spent in the generic kernel so far

  // Under state.mutex:
  void* handle = nullptr;
  weft_function function = nullptr;  // in `handle`
  bool busy = false;                 // a thread is searching or compiling, and owns the fields below
  Unit unit;
  std::string error;              // why the last compile failed
  int64_t saved_nanoseconds = 0;  // the part of generic_nanoseconds that came from earlier processes

  void acquire() { users.fetch_add(1); }
  void release() noexcept {
    if (users.fetch_sub(1) == 1 && retired) finish_retiring();
  }
  // Takes the module over, or unloads it if the JIT has been turned off.
  void install(Module module, const Lock& lock);
  void retire(const Lock& lock) noexcept;

 private:
  void finish_retiring() noexcept;
  void unload_if_unused(const Lock& lock) noexcept;
};

// Adds the entry if it is missing.
Entry& table_entry(Key key, uint64_t definitions);
void for_each_entry(const Lock& lock, FunctionRef<void(Entry&)> visit);
// No launch may be under way.
void clear_table() noexcept;

}  // namespace weft::jit

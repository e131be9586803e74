// The in-memory table of kernels, found or wanted. It stays bounded: an entry that nobody is using may be given to
// another kernel. But it is never moved or freed before finalize, so readers take no lock.
#pragma once

#include <atomic>
#include <climits>
#include <cstdint>
#include <memory>
#include <string>

#include "base/function_ref.hpp"
#include "jit/module.hpp"
#include "jit/source.hpp"
#include "jit/state.hpp"

namespace weft::jit {

struct Entry {
  Entry* const next;
  std::atomic<uint64_t> hash = 0;  // of the two below, which change only while nobody holds the entry
  Key key = 0;
  uint64_t definitions = 0;

  std::atomic<weft_kernel> kernel = nullptr;
  std::atomic<bool> prejit = false;  // set before `kernel`. The entry is then that kernel's for good.
  // Launches that hold it; negative while it is closed. The last of them unloads a kernel that has been retired.
  std::atomic<int> users = 0;
  std::atomic<bool> retired = false;
  std::atomic<uint64_t> last_used = 0;  // counted in entries made

  // While there is no kernel:
  std::atomic<uint32_t> searched_epoch = 0;       // when the cache was last searched
  std::atomic<bool> failed = false;               // it could not be built
  std::atomic<bool> counts_generic_time = false;  // a compile is wanted, but not yet queued
  std::atomic<int64_t> generic_nanoseconds = 0;   // spent in the generic kernel so far

  // Under state.mutex:
  void* handle = nullptr;
  weft_function function = nullptr;  // in `handle`
  bool busy = false;                 // a thread is searching or compiling
  std::weak_ptr<const Unit> unit;    // only the newest texts are kept
  uint64_t version = 0;              // that unit's
  std::string error;                 // why the last compile failed
  int64_t saved_nanoseconds = 0;     // the part of generic_nanoseconds that came from earlier processes

  // Counts a launch in, and says whether the key can be trusted. It must be released either way.
  bool hold() noexcept { return users++ >= 0; }
  // Keeps launches out while the key changes, unless one is in. `reopen` leaves it held by the caller.
  bool close_if_unused() noexcept {
    int nobody = 0;
    return users.compare_exchange_strong(nobody, kClosed);
  }
  void reopen() noexcept { users += 1 - kClosed; }
  void release() noexcept {
    if (users.fetch_sub(1) == 1 && retired) finish_retiring();
  }
  void remember(const std::shared_ptr<const Unit>& text, const Lock& lock) noexcept;
  // Takes the module over, or unloads it if the JIT has been turned off.
  void install(Module module, const Lock& lock);
  void retire(const Lock& lock) noexcept;

 private:
  static constexpr int kClosed = INT_MIN / 2;

  void finish_retiring() noexcept;
  void unload_if_unused(const Lock& lock) noexcept;
};

struct Found {
  Entry& entry;
  bool is_held;  // then it must be released. A prejit kernel's need not be held.
};

// Adds the entry if it is missing.
Found table_entry(Key key, uint64_t definitions);
void for_each_entry(const Lock& lock, FunctionRef<void(Entry&)> visit);
// No launch may be under way.
void clear_table() noexcept;

}  // namespace weft::jit

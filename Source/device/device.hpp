// A device, its pool of memory, and the blocks that come from it.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <mutex>

#include "base/settings.hpp"
#include "device/backend.hpp"
#include "jit/key.hpp"

namespace weft::device {

class Device;
struct Allocation;
// Once an operation has published a block, it never changes.
using Block = std::shared_ptr<Allocation>;
using Derived = std::array<Block, 3>;

struct Allocation {
  ~Allocation();  // returns it to the pool

  Device& device;
  Address address = nullptr;
  size_t capacity = 0;

  // What was last worked out from this block, another, and a number: the pattern of a transpose, for one.
  std::weak_ptr<Allocation> partner;
  uint64_t number = 0;
  Derived derived;
};

// Devices last as long as the process, because objects may outlive finalize.
class Device {
 public:
  Device(const char* backend_name, std::unique_ptr<Backend> found) : kind(backend_name), backend(std::move(found)) {}

  // Throws Decline if there is no room, even after emptying the pool.
  Block allocate(size_t bytes);
  void release(Address address, size_t capacity) noexcept;
  void empty_pool() noexcept;

  const char* const kind;  // "cuda" or "opencl"
  const std::unique_ptr<Backend> backend;
  std::mutex in_use;  // held for a whole operation

  // Under that lock, by a hash of all that a program's text depends on.
  struct Built {
    std::unique_ptr<Program> program;
    uint32_t failed_epoch = 0;  // of the settings under which it did not compile
  };
  std::map<std::pair<jit::Key, uint64_t>, Built> programs;

 private:
  std::mutex pool_mutex_;
  std::multimap<size_t, Address> pool_;
  std::atomic<size_t> held_ = 0;  // the pool included
};

// The one that a context names, or null if there is no such device.
Device* device_of(const Context& context);

// A driver cannot be used in a child that was forked after it started.
extern std::atomic<bool> forked;

struct Counters {
  std::atomic<uint64_t> launches, fallbacks, compiled, loaded, uploaded_bytes, downloaded_bytes;
};
extern Counters counters;

}  // namespace weft::device

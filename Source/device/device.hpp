// A device, its pool of memory, and the blocks that come from it.
#pragma once

#include <array>
#include <atomic>
#include <list>
#include <map>
#include <mutex>

#include "base/settings.hpp"
#include "device/backend.hpp"
#include "jit/key.hpp"

namespace weft::device {

class Device;
class Resident;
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
  Device(const char* backend_name, int its_number, std::unique_ptr<Backend> found)
      : kind(backend_name), number(its_number), backend(std::move(found)) {}

  // Throws Decline if there is no room, even after emptying the pool and evicting what this operation has not used.
  Block allocate(size_t bytes);
  void release(Address address, size_t capacity) noexcept;
  // Each says whether there was anything to free.
  bool empty_pool() noexcept;
  bool evict_oldest();
  void free_all_unused();

  // On stderr, the first time in a process.
  void say_once(const std::string& problem);

  const char* const kind;  // its back end's name
  const int number;
  const std::unique_ptr<Backend> backend;

  // Those that have a block here, the most recently used last. Any thread may free one.
  std::mutex residents_mutex;
  std::list<Resident*> residents;

  std::mutex in_use;        // held for a whole operation, and for what follows
  uint64_t operations = 0;  // that have begun
  std::string loss;         // the failure after which it can do nothing more

  // By a hash of all that a program's text depends on.
  struct Built {
    std::unique_ptr<Program> program;
    uint32_t failed_epoch = 0;  // of the settings under which it did not compile
  };
  std::map<std::pair<jit::Key, uint64_t>, Built> programs;

 private:
  std::mutex pool_mutex_;
  std::multimap<size_t, Address> pool_;
  std::atomic<size_t> held_ = 0;  // the pool included
  std::atomic<size_t> pooled_ = 0;
  size_t most_in_use_ = 0;  // at one time
  std::atomic<bool> has_spoken_ = false;
};

// The one that a context names, or null if there is no such device.
Device* device_of(const Context& context);

// A driver cannot be used in a child that was forked after it started.
extern std::atomic<bool> forked;
// From init to finalize. Otherwise a freed block goes straight back to its driver.
extern std::atomic<bool> pooling;

struct Counters {
  std::atomic<uint64_t> launches, fallbacks, compiled, loaded, uploaded_bytes, downloaded_bytes;
};
extern Counters counters;

}  // namespace weft::device

// A buffer's copy on a device. It may be evicted when the device is full, and is then uploaded again if it is needed.
#pragma once

#include "base/buffer.hpp"
#include "device/device.hpp"

namespace weft::device {

// The only kind of Mirror. But for download and the destructor, it is used only during an operation on its device.
class Resident final : public Mirror {
 public:
  struct Contents {
    Block block;
    size_t bytes;
    bool is_narrowed = false;  // the host has 64-bit indices, and the block 32-bit ones
  };
  enum class Made { uploaded, computed };

  Resident(Contents contents, Made made);
  ~Resident() override;

  void download() override;

  Device& device() const { return device_; }
  // Null unless it has so many bytes, in that width. It then counts as used by this operation.
  Block use(size_t bytes, bool is_narrowed);
  // Takes a new upload, unless it holds what the host has never seen.
  void replace(Contents contents);

  // These two need the device's residents_mutex.
  uint64_t last_used() const { return last_used_; }
  void evict();

 private:
  void fetch();  // throws Decline
  void move_to_back();

  Device& device_;
  Contents contents_;
  std::atomic<bool> is_stale_;  // the host's copy is out of date
  std::mutex downloading_;
  uint64_t last_used_ = 0;
  std::optional<std::list<Resident*>::iterator> place_;  // none once it is evicted
};

}  // namespace weft::device

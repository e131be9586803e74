#include "device/resident.hpp"

#include "base/error.hpp"

namespace weft::device {

Resident::Resident(Contents contents, Made made)
    : device_(contents.block->device), contents_(std::move(contents)), is_stale_(made == Made::computed) {
  move_to_back();
}

Resident::~Resident() {
  if (forked) return;  // another thread of the parent may have held the lock
  const std::lock_guard lock(device_.residents_mutex);
  if (place_) device_.residents.erase(*place_);
}

void Resident::download() {
  if (!is_stale_) return;
  if (forked) fail(GxB_GPU_ERROR, "an object's data is on a device, which a forked process cannot use");
  try {
    fetch();
  } catch (const Decline& decline) {
    fail(GxB_GPU_ERROR, "cannot fetch an object's data ({}): {}", decline.why, decline.detail);
  }
}

void Resident::fetch() {
  const std::lock_guard lock(downloading_);
  if (!is_stale_) return;
  device_.backend->download(host, contents_.block->address, 0, contents_.bytes);
  counters.downloaded_bytes += contents_.bytes;
  is_stale_ = false;
}

Block Resident::use(size_t bytes, bool is_narrowed) {
  if (!contents_.block || contents_.is_narrowed != is_narrowed || contents_.bytes < bytes) return nullptr;
  move_to_back();
  return contents_.block;
}

void Resident::replace(Contents contents) {
  if (is_stale_) return;
  move_to_back();
  contents_ = std::move(contents);
}

void Resident::evict() {
  fetch();
  contents_.block = nullptr;
  if (place_) device_.residents.erase(*place_);
  place_.reset();
}

void Resident::move_to_back() {
  std::list<Resident*>& all = device_.residents;
  const std::lock_guard lock(device_.residents_mutex);
  if (place_) {
    all.splice(all.end(), all, *place_);
  } else {
    place_ = all.insert(all.end(), this);
  }
  last_used_ = device_.operations;
}

}  // namespace weft::device

#include "storage/kept.hpp"

#include <mutex>

#include "base/locks.hpp"
#include "base/settings.hpp"
#include "base/workspace.hpp"

namespace weft {

namespace {

constinit std::mutex mutex;
const HeldAcrossFork is_held(mutex);

}  // namespace

// The filled slots. Arrays are neither allocated nor freed under the lock, since an allocator may come back here for
// memory.
class KeptList {
 public:
  static KeptList& instance() {
    static constinit KeptList list;
    return list;
  }

  std::shared_ptr<const void> find(KeptSlot& slot) {
    const std::lock_guard lock(mutex);
    if (!slot.thing_) return nullptr;
    unlink(slot);
    link_as_newest(slot);
    return slot.thing_;
  }

  void add(KeptSlot& slot, const std::shared_ptr<const void>& thing, size_t bytes) {
    const std::lock_guard lock(mutex);
    if (slot.thing_) return;
    slot.thing_ = thing;
    slot.bytes_ = bytes;
    total_ += bytes;
    link_as_newest(slot);
  }

  void drop(KeptSlot& slot) noexcept {
    std::shared_ptr<const void> dropped;
    const std::lock_guard lock(mutex);
    if (slot.thing_) dropped = take(slot);
  }

  void trim(size_t limit) noexcept {
    while (true) {
      std::shared_ptr<const void> dropped;
      const std::lock_guard lock(mutex);
      if (total_ <= limit) return;
      dropped = take(*oldest_);
    }
  }

 private:
  // It must be earned again, so that things which do not fit together cannot take turns at every call.
  std::shared_ptr<const void> take(KeptSlot& slot) {
    unlink(slot);
    total_ -= slot.bytes_;
    slot.reset_account();
    std::shared_ptr<const void> thing = std::move(slot.thing_);
    slot.bytes_.store(0, std::memory_order_release);  // last: once it sees this, the slot may end
    return thing;
  }

  void unlink(KeptSlot& slot) {
    (slot.older_ ? slot.older_->newer_ : oldest_) = slot.newer_;
    (slot.newer_ ? slot.newer_->older_ : newest_) = slot.older_;
  }

  void link_as_newest(KeptSlot& slot) {
    slot.older_ = newest_;
    slot.newer_ = nullptr;
    (newest_ ? newest_->newer_ : oldest_) = &slot;
    newest_ = &slot;
  }

  KeptSlot *oldest_ = nullptr, *newest_ = nullptr;
  size_t total_ = 0;
};

bool KeptSlot::is_earned(double loss, double price) {
  constexpr int64_t kLeastNeeds = 2;
  const double lost = loss_.fetch_add(loss, std::memory_order_relaxed) + loss;
  const int64_t needs = needs_.fetch_add(1, std::memory_order_relaxed) + 1;
  return needs >= kLeastNeeds && lost >= price;
}

void KeptSlot::reset_account() noexcept {
  needs_.store(0, std::memory_order_relaxed);
  loss_.store(0, std::memory_order_relaxed);
}

void KeptSlot::forget() noexcept {
  reset_account();
  if (is_filled()) KeptList::instance().drop(*this);
}

std::shared_ptr<const void> KeptSlot::find() { return is_filled() ? KeptList::instance().find(*this) : nullptr; }

void KeptSlot::keep(const std::shared_ptr<const void>& thing, size_t bytes) {
  if (bytes > kept_budget()) return;
  on_memory_pressure([]() noexcept { KeptList::instance().trim(0); });
  KeptList::instance().add(*this, thing, bytes);
  trim_kept();
}

size_t kept_budget() { return bytes_of_kib(settings.reuse_limit); }

void trim_kept() noexcept { KeptList::instance().trim(kept_budget()); }

}  // namespace weft

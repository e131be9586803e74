// A place for something that is worked out from a matrix and is about as large: its transpose, or its slices.
//
// All of them share one budget, Weft_REUSE_LIMIT. The one used least recently gives way, and all go when an allocation
// fails. Each is earned as one decides between renting and buying: it is made once at least two calls have wanted it,
// and have lost its price by doing without. So a program never takes more than twice as long as with foresight.
//
// Any number of threads may ask at once.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace weft {

class KeptSlot {
 public:
  KeptSlot() = default;
  KeptSlot(const KeptSlot&) = delete;
  KeptSlot& operator=(const KeptSlot&) = delete;
  ~KeptSlot() { forget(); }

  size_t bytes() const { return bytes_.load(std::memory_order_acquire); }
  bool is_filled() const { return bytes() > 0; }
  // Counts a call that would have cost `loss` less with the thing at hand. Returns whether that has earned it.
  bool is_earned(double loss, double price);
  // What has been earned so far is spent.
  void reset_account() noexcept;
  void forget() noexcept;

 protected:
  std::shared_ptr<const void> find();
  void keep(const std::shared_ptr<const void>& thing, size_t bytes);

 private:
  friend class KeptList;

  std::atomic<int64_t> needs_ = 0;
  std::atomic<double> loss_ = 0;
  std::atomic<size_t> bytes_ = 0;

  // Under the list's lock:
  std::shared_ptr<const void> thing_;
  KeptSlot *older_ = nullptr, *newer_ = nullptr;  // among those that are filled, by last use
};

template <class T>
class Kept : public KeptSlot {
 public:
  std::shared_ptr<const T> find() { return std::static_pointer_cast<const T>(KeptSlot::find()); }
  // Does nothing if it is over the budget, or if another thread was quicker.
  void keep(std::shared_ptr<const T> thing, size_t bytes) { KeptSlot::keep(std::move(thing), bytes); }
};

// Weft_REUSE_LIMIT, in bytes.
size_t kept_budget();
// Drops things until they fit it.
void trim_kept() noexcept;

}  // namespace weft

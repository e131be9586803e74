// What every kind of deferred result has.
#pragma once

#include <atomic>
#include <mutex>
#include <string_view>
#include <vector>

#include "algebra/user.hpp"
#include "compute/binding.hpp"
#include "lazy/holdings.hpp"
#include "storage/object.hpp"

namespace weft::lazy {

// Arrays that a deferred call keeps alive. They count towards Weft_FUSE_LIMIT.
class HeldBytes {
 public:
  HeldBytes() = default;
  HeldBytes(const HeldBytes&) = delete;
  HeldBytes& operator=(const HeldBytes&) = delete;
  ~HeldBytes() { reset(); }

  void add(const Buffer& array) noexcept;
  void reset() noexcept;
  // Whether all that is kept is within the limit.
  static bool fits();
  static int64_t in_all() { return in_all_.load(std::memory_order_relaxed); }

 private:
  static inline std::atomic<int64_t> in_all_ = 0;
  int64_t bytes_ = 0;
};

class Pending : public Deferred {
 public:
  // These compute the result and read it in one pass. They return nothing, having done nothing, if they cannot.
  virtual std::optional<Value> sum(const Monoid& /*add*/) { return std::nullopt; }
  virtual std::optional<Matrix> select(Binding /*f*/, Scalar /*scalar*/) { return std::nullopt; }

  // Adds the arrays that it holds now, and its result if an object is waiting for that. Another thread's work on it is
  // not waited for, and leaves it out.
  virtual void add_to(Holdings& /*holdings*/) {}

  bool computed() const { return computed_.load(std::memory_order_acquire); }
  // These two answer for when it was made.
  bool holds(const void* array_identity) const;
  const void* product() const { return product_; }  // the newest one that it waits for, if any

  std::atomic<bool> has_object = false;  // whether it is some object's contents, and not only a step of a chain

 protected:
  // For a constructor: it holds an operand, or all that another result does.
  void hold(const Matrix& operand);
  void inherit(const Pending& other);

  ObjectMutex mutex_;
  std::atomic<bool> computed_ = false;
  std::atomic<bool> was_needed_ = false;  // by a pass that did not store it
  Matrix result_;
  const void* product_ = nullptr;
  Holds holds_;
  HeldBytes held_bytes_;

 private:
  std::vector<const void*> arrays_;
};

// Trace lines. `calls` is a list such as "times,plus,reduce".
void report_fusion(std::string_view calls);
void report_cut(std::string_view why);
// Reports a cut unless the condition holds, and returns it.
inline bool holds_or_cut(bool condition, std::string_view why) {
  if (!condition) report_cut(why);
  return condition;
}

}  // namespace weft::lazy

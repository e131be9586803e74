// What every kind of deferred result has.
#pragma once

#include <string_view>

#include "algebra/user.hpp"
#include "compute/binding.hpp"
#include "storage/object.hpp"

namespace weft::lazy {

class Result : public Deferred {
 public:
  // These compute the result and read it in one pass. They return nothing, having done nothing, if they cannot.
  virtual std::optional<Value> sum(const Monoid& /*add*/) { return std::nullopt; }
  virtual std::optional<Matrix> select(Binding /*f*/, Scalar /*scalar*/) { return std::nullopt; }

 protected:
  Holds holds_;
};

// An operand that a deferred call keeps alive. It counts towards Weft_FUSE_LIMIT.
class Kept {
 public:
  Kept() = default;
  Kept(const Kept&) = delete;
  Kept& operator=(const Kept&) = delete;
  ~Kept() { reset(); }

  void add(const Buffer& array) noexcept;
  void add(const Matrix& matrix) noexcept;
  void reset() noexcept;
  // Whether all that is kept is within the limit.
  static bool fits();

 private:
  int64_t bytes_ = 0;
};

// Trace lines. `calls` is a list such as "times,plus,reduce".
void report_fusion(std::string_view calls);
void report_cut(std::string_view why);

}  // namespace weft::lazy

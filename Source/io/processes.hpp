// The processes that read or write one file together. By default there is just this one.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weft/shares.h"

namespace weft::io {

class Processes {
 public:
  Processes() = default;
  explicit Processes(const Weft_Processes& given) : given_(given) {}

  int count() const { return given_.count; }
  int own() const { return given_.own; }
  bool is_alone() const { return count() == 1; }

  // Every process must call the same ones of these, in the same order.

  // What each has sent here. It lasts until the next of these calls.
  std::vector<std::string_view> exchange(std::span<const std::string_view> outgoing) const;
  std::vector<int64_t> gather(int64_t value) const;
  int64_t sum(int64_t value) const;
  int64_t sum_before(int64_t value) const;  // over the earlier processes
  int64_t largest(int64_t value) const;
  bool any(bool holds) const { return largest(holds) != 0; }
  bool all(bool holds) const { return !any(!holds); }
  // The first that is not empty.
  std::string first(std::string_view text) const;

 private:
  Weft_Processes given_ = {.count = 1};
};

}  // namespace weft::io

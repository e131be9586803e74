// A list of row or column indices, as extract and assign take it. A range is never written out.
#pragma once

#include <cstdint>

#include "base/buffer.hpp"

namespace weft {

class IndexList {
 public:
  // start, start + step, ...
  IndexList(int64_t start, int64_t step, int64_t size) : start_(start), step_(size > 1 ? step : 1), size_(size) {}
  static IndexList all(int64_t size) { return {0, 1, size}; }
  // An array of int64_t, in any order and perhaps with repeats.
  IndexList(Buffer items, int64_t size);
  // The same without reading it, for one that is known to lie within these bounds.
  static IndexList unordered(Buffer items, int64_t size, int64_t lowest, int64_t highest);

  int64_t size() const { return size_; }
  int64_t operator[](int64_t k) const { return items_ ? items_.as<int64_t>()[k] : start_ + k * step_; }
  const int64_t* items() const { return items_.as<int64_t>(); }  // null for a range
  bool is_range() const { return !items_; }
  int64_t step() const { return step_; }
  bool ascends() const { return items_ ? ascends_ : step_ > 0; }  // strictly
  bool is_all(int64_t dimension) const { return is_range() && start_ == 0 && step_ == 1 && size_ == dimension; }
  // Bounds on the indices of a list that is not empty.
  int64_t lowest() const { return items_ ? lowest_ : (*this)[step_ > 0 ? 0 : size_ - 1]; }
  int64_t highest() const { return items_ ? highest_ : (*this)[step_ > 0 ? size_ - 1 : 0]; }

  // Throws GrB_INDEX_OUT_OF_BOUNDS, calling the list `name`.
  void check_within(int64_t dimension, const char* name) const;
  // Where an index is in a range or an ascending list, or -1.
  int64_t find(int64_t index) const;

 private:
  int64_t start_ = 0, step_ = 1, size_ = 0;
  Buffer items_;
  int64_t lowest_ = 0, highest_ = 0;
  bool ascends_ = true;
};

// A list's distinct indices in ascending order, and the last place that each has in it.
struct SortedList {
  IndexList indices, places;
};
SortedList sort_list(const IndexList& list);

}  // namespace weft

// The rows or the columns that an index selects, counted from 0: all of them, a range or a list.
#pragma once

#include "value.hpp"

namespace gateway {

class IndexList {
 public:
  IndexList() = default;  // all
  explicit IndexList(std::vector<GrB_Index> list, GrB_Index base = 1);
  IndexList(int64_t first, int64_t step, int64_t bound, GrB_Index base = 1);
  // As the operations take it: {}, {list}, {first, last} or {first, step, last}.
  static IndexList of_cell(const Value& cell, GrB_Index base);
  // As in A(I): such a cell, a colon, numbers or a logical mask.
  static IndexList of_subscript(const Value& subscript);

  bool is_all() const { return form_ == Form::all; }
  GrB_Index count(GrB_Index dimension) const { return is_all() ? dimension : count_; }
  GrB_Index operator[](GrB_Index k) const;
  // The least dimension that has every index.
  GrB_Index reach() const { return reach_; }
  void require_within(GrB_Index dimension) const;
  // The others, in order.
  IndexList complement(GrB_Index dimension) const;

  // The two arguments that the engine takes.
  const GrB_Index* data() const;
  GrB_Index code(GrB_Index dimension) const;

 private:
  enum class Form { all, list, ascending, descending };

  Form form_ = Form::all;
  std::vector<GrB_Index> values_;  // the list, or a range's first, last and stride
  GrB_Index count_ = 0, reach_ = 0;
  GrB_Index base_ = 1;  // for messages
};

// The linear indices of the nonzeros, in order.
std::vector<GrB_Index> linear_indices(Object& object);

}  // namespace gateway

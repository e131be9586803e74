// The three ways to give a list of indices: an array with its length, one index, or a GrB_Vector.
#pragma once

#include "api/boundary.hpp"
#include "output/destination.hpp"
#include "storage/index_list.hpp"

namespace weft {

class IndexArgument {
 public:
  // `count` may also be GxB_RANGE, GxB_STRIDE or GxB_BACKWARDS, and `list` may be GrB_ALL.
  IndexArgument(const GrB_Index* list, GrB_Index count) : kind_(Kind::array), list_(list), count_(count) {}
  IndexArgument(GrB_Index index) : kind_(Kind::single), count_(index) {}
  IndexArgument(GrB_Vector vector) : kind_(Kind::vector), vector_(unwrap(vector)) {}

  // `use` is the descriptor's setting for a vector. The indices are not checked against the dimension here.
  IndexList resolve(int64_t dimension, int use, const char* name) const;
  // The same for a call whose mask may allow nothing. Then a long array is not read, so only its size may be used.
  IndexList resolve_if_needed(const Destination& to, int64_t dimension, int use, const char* name) const;
  bool is_single() const { return kind_ == Kind::single; }

 private:
  enum class Kind { array, single, vector } kind_;
  const GrB_Index* list_ = nullptr;
  GrB_Index count_ = 0;
  Object* vector_ = nullptr;
};

// A vector's values, or with GxB_USE_INDICES its indices, as a full one-row matrix that is not iso.
Matrix list_of(const Object& vector, int use);
// The same as int64_t.
Matrix index_array(const Object& vector, int use, const char* name);

}  // namespace weft

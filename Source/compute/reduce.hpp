// Summing a matrix's entries with a monoid. The order of the sum depends only on the number of slots.
#pragma once

#include "compute/binding.hpp"
#include "compute/stream.hpp"

namespace weft {

// The sum of all entries in the monoid's type, or nothing if there are none.
std::optional<Value> reduce(const Monoid& add, const Matrix& a);
// The same bits for a stream that has entries and is not iso. Nothing fails once it has begun to fill.
Value reduce(const Monoid& add, const Stream& stream);

// How many equal pieces reduce cuts so many slots into.
inline int64_t reduce_pieces(int64_t slots) { return divide_up(slots, task_grain(slots)); }

// The reduce kernel, ready to run on values of one type.
class ReduceKernel {
 public:
  ReduceKernel(const Monoid& add, const Type* type, bool with_bitmap, int64_t work);
  // Sets *sum, if there is an entry among the slots, and says whether there is.
  bool run(void* sum, void* values, int8_t* bitmap, int64_t slots) const;

 private:
  Launch launch_;
};

}  // namespace weft

// Keeping some entries of a sparse matrix, given a verdict for each: a byte that is 0 or 1. The entries that pass are
// packed together by vector instructions, with no branch on a verdict or on where a row ends.
#pragma once

#include "storage/assemble.hpp"

namespace weft {

// One thread's verdicts, for a task at a time.
class Sieve {
 public:
  static constexpr int64_t kSlack = 8;  // so many bytes past the last verdict may be written

  uint8_t* verdicts(int64_t count);
  // Appends the entries that passed. `indices` and `values` start at the first of the slots.
  void append(const weft_matrix& a, row slots, const void* indices, const void* values, weft_task& task) const;

 private:
  Buffer room_;
  int64_t words_ = 0;
};

// The shape that `assemble` takes for some of a matrix's entries.
Matrix without_entries(Matrix a);

// judge(task, verdicts) gives the verdicts on a task's slots. If all pass, the result is the matrix itself.
Matrix sift(const Matrix& a, FunctionRef<void(const weft_task& task, uint8_t* verdicts)> judge);

}  // namespace weft

// The map kernel, ready to run on the tasks of one matrix.
#pragma once

#include "compute/binding.hpp"
#include "kernels/rows.h"

namespace weft {

class MapKernel {
 public:
  // op(A, scalar), cast to `type`.
  MapKernel(Binding f, const Matrix& a, Scalar scalar, const Type* type, const char* method);

  // `results` starts at the task's first slot.
  void run(const weft_task& task, void* results) const { run(launch_.frame, a_, task, results); }
  // The same for the slots [first, last), where the operator ignores positions.
  void run_slots(int64_t first, int64_t last, void* results) const;
  // The same for a task on another matrix, which has A's layout and type.
  void run(const weft_matrix& other, const weft_task& task, void* results) const;
  bool may_throw() const { return launch_.may_throw(); }

 private:
  Launch start(Binding f, const Matrix& a, const Type* type, const char* method) const;
  void run(const weft_frame& frame, const weft_matrix& a, weft_task task, void* results) const;

  weft_matrix a_;
  bool by_position_;
  Value scalar_;
  Launch launch_;
};

// A task on the slots [first, last) of a flattened matrix.
inline weft_task flat_task(int64_t first, int64_t last, void* results) {
  return {.last = 1, .low = first, .high = last, .sliced = true, .values = static_cast<char*>(results)};
}

}  // namespace weft

#include "compute/map_kernel.hpp"

#include "kernels/arguments.h"

namespace weft {

MapKernel::MapKernel(Binding f, const Matrix& a, Scalar scalar, const Type* type, const char* method)
    : a_(a.view()),
      by_position_(f.op->positional()),
      scalar_(f.reads_b() ? cast_scalar(scalar, f.b_type()) : Value(1)),
      launch_(by_position_ || (a.form == Form::full && a.rows == 1) ? start(f, a, type, method)
                                                                    : start(f, flattened(a), type, method)) {}

// The scalar is cast already, so that its own type does not multiply the kernels.
Launch MapKernel::start(Binding f, const Matrix& a, const Type* type, const char* method) const {
  const Matrix b = f.reads_b() ? scalar_operand({scalar_.data(), f.b_type()}) : Matrix{};
  const Matrix c{.type = type, .rows = a.rows, .columns = a.columns, .form = Form::full};
  Spec spec = f.spec(Family::map, method, &a, f.reads_b() ? &b : nullptr, &c);
  spec.variant = by_position_ ? BY_POSITION : 0;
  spec.work = a.slots();
  return Launch(spec);
}

void MapKernel::run_slots(int64_t first, int64_t last, void* results) const {
  weft_task task = flat_task(first, last, results);
  launch_.run(task);
}

void MapKernel::run(const weft_matrix& other, const weft_task& task, void* results) const {
  weft_frame frame = launch_.frame;
  if (by_position_) frame.a = other;
  frame.a.values = other.values;
  run(frame, other, task, results);
}

void MapKernel::run(const weft_frame& frame, const weft_matrix& a, weft_task task, void* results) const {
  const row slots = task_slots(&a, &task);
  if (!by_position_) task = flat_task(slots.begin, slots.end, results);
  task.values = static_cast<char*>(results);
  launch_.run(frame, task);
}

}  // namespace weft

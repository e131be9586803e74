#include "compute/apply.hpp"

#include "compute/build.hpp"
#include "compute/mapper.hpp"
#include "compute/offload/offload.hpp"
#include "storage/plan.hpp"

namespace weft {

Matrix apply(Binding f, const Matrix& a, Scalar scalar, const Type* type, const Buffer& spare) {
  if (!type) type = f.op->z;
  if (a.entries == 0) return empty_matrix(type, a.rows, a.columns);
  Matrix c = a;
  if (f.op->opcode == Opcode::identity && a.type == f.op->z && type == a.type) return c;
  if (const auto constant = constant_result(f, iso_value(a), scalar, type)) {
    make_iso(c, type, constant->data());
    return c;
  }
  if (device::enabled())
    if (auto t = offload::apply(f, a, scalar, type)) return std::move(*t);
  c.type = type;
  c.iso = false;
  c.values = spare && a.form == Form::full ? spare : Buffer(a.slots(), type->size);
  const Mapper mapper(f, a, scalar, type, "map");
  run_plan(plan_slots(a),
           [&, view = a.view()](weft_task& task, int) { mapper.run(task, c.value(task_slots(&view, &task).begin)); });
  return c;
}

Matrix cast(Matrix matrix, const Type* type) {
  if (matrix.type == type) return matrix;
  const Operator identity = moving_operator(Opcode::identity, type);
  return apply({&identity}, matrix, {});
}

}  // namespace weft

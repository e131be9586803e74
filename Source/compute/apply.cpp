#include "compute/apply.hpp"

#include "compute/build.hpp"
#include "kernels/plans.h"
#include "storage/filter.hpp"

namespace weft {
namespace {

// The scalar is cast here, so that its own type does not multiply the kernels.
class BoundScalar {
 public:
  BoundScalar(Binding f, Scalar scalar) : value_(f.reads_b() ? cast_scalar(scalar, f.b_type()) : Value(1)) {
    if (f.reads_b()) operand_ = scalar_operand({value_.data(), f.b_type()});
  }
  BoundScalar(const BoundScalar&) = delete;
  BoundScalar& operator=(const BoundScalar&) = delete;
  const Matrix* operand() const { return operand_.type ? &operand_ : nullptr; }

 private:
  Value value_;
  Matrix operand_;
};

}  // namespace

Matrix apply(Binding f, const Matrix& a, Scalar scalar, const Type* type) {
  if (!type) type = f.op->z;
  if (a.entries == 0) return empty_matrix(type, a.rows, a.columns);
  Matrix c = a;
  if (f.op->opcode == Opcode::identity && a.type == f.op->z && type == a.type) return c;
  if (const auto constant = constant_result(f, iso_value(a), scalar, type)) {
    make_iso(c, type, constant->data());
    return c;
  }
  c.type = type;
  c.iso = false;
  c.values = Buffer(a.slots(), type->size);

  const BoundScalar bound(f, scalar);
  Spec spec = f.spec(Family::map, "map", &a, bound.operand(), &c);
  spec.variant = f.op->positional() ? BY_POSITION : 0;
  spec.work = a.slots();
  const Launch launch(spec);
  run_plan(plan_slots(a), [&](weft_task& task, int) { launch.run(task); });
  return c;
}

Matrix cast(Matrix matrix, const Type* type) {
  if (matrix.type == type) return matrix;
  const Operator identity = moving_operator(Opcode::identity, type);
  return apply({&identity}, matrix, {});
}

Matrix select(Binding f, const Matrix& a, Scalar scalar) {
  const Type* boolean = builtin_type(TypeCode::boolean);
  if (a.entries == 0) return a;
  if (const auto keep = constant_result(f, iso_value(a), scalar, boolean)) {
    return *static_cast<const bool*>(keep->data()) ? a : empty_matrix(a.type, a.rows, a.columns);
  }
  const Plan plan = plan_slots(a);
  Matrix c = a.dense() ? a : result_shape(a.type, a, a.columns, plan, a.iso);
  if (a.iso) c.values = a.values;
  if (a.dense()) {
    c.form = Form::bitmap;
    c.bitmap = Buffer(a.cells(), 1);
  }
  const Matrix verdicts{
      .type = boolean, .rows = c.rows, .columns = c.columns, .form = c.form, .wide = c.wide, .bitmap = c.bitmap};
  const BoundScalar bound(f, scalar);
  Spec spec = f.spec(Family::select, "select", &a, bound.operand(), &verdicts);
  spec.work = a.slots();
  const Launch launch(spec);
  if (a.dense()) {
    c.entries = run_plan(plan, [&](weft_task& task, int) { launch.run(task); });
    return c;
  }
  SlotLists lists(plan);
  return assemble(std::move(c), plan, [&](weft_task& task, int thread) {
    int64_t* slots = lists.get(thread, task.bound);
    task.scratch[0] = slots;
    launch.run(task);
    if (!a.iso) gather(task.values, a.values.data(), slots, task.count, a.type->size);
  });
}

}  // namespace weft

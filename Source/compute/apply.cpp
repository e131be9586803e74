#include "compute/apply.hpp"

#include "compute/backup.hpp"
#include "compute/build.hpp"
#include "compute/map_kernel.hpp"
#include "storage/schedule.hpp"

namespace weft {

std::optional<Matrix> apply_without_kernel(Binding f, const Matrix& a, Scalar scalar, const Type* type) {
  if (a.entries == 0) return empty_matrix(type, a.rows, a.columns);
  if (f.passes_a() && a.type == f.op->z && type == a.type) return a;
  const auto constant = constant_result(f, iso_value(a), scalar, type);
  if (!constant) return std::nullopt;
  Matrix c = a;
  make_iso(c, type, constant->data());
  return c;
}

Matrix apply(Binding f, const Matrix& a, Scalar scalar, const Type* type, const Buffer& spare) {
  if (!type) type = f.op->z;
  if (auto result = apply_without_kernel(f, a, scalar, type)) return std::move(*result);
  Matrix c = a;
  c.type = type;
  c.iso = false;
  c.values = spare ? spare : Buffer(a.slots(), type->size);
  const MapKernel kernel(f, a, scalar, type, "map");
  const Backup backup(spare && kernel.may_throw(), c);
  if (f.op->positional()) {
    run_schedule(schedule_slots(a), [&, view = a.view()](weft_task& task, int) {
      kernel.run(task, c.value(task_slots(&view, &task).begin));
    });
  } else {
    in_pieces(a.slots(), [&](int64_t first, int64_t last) { kernel.run_slots(first, last, c.value(first)); });
  }
  return c;
}

Matrix cast(Matrix matrix, const Type* type) {
  if (matrix.type == type) return matrix;
  const Operator identity = moving_operator(Opcode::identity, type);
  return apply({&identity}, matrix, {});
}

}  // namespace weft

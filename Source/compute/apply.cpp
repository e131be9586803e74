#include "compute/apply.hpp"

#include <algorithm>
#include <cstring>

#include "base/simd.hpp"
#include "compute/build.hpp"
#include "compute/offload/offload.hpp"
#include "kernels/plans.h"
#include "storage/filter.hpp"

namespace weft {
namespace {

// The map kernel, ready to run on A's tasks.
class Mapper {
 public:
  Mapper(Binding f, const Matrix& a, Scalar scalar, const Type* type, const char* method)
      : scalar_(f.reads_b() ? cast_scalar(scalar, f.b_type()) : Value(1)), launch_(start(f, a, type, method)) {}

  void run(weft_task task, void* results) const {
    task.values = static_cast<char*>(results);
    launch_.run(task);
  }

 private:
  // The scalar is cast already, so that its own type does not multiply the kernels.
  Launch start(Binding f, const Matrix& a, const Type* type, const char* method) const {
    const Matrix b = f.reads_b() ? scalar_operand({scalar_.data(), f.b_type()}) : Matrix{};
    const Matrix c{.type = type, .rows = a.rows, .columns = a.columns, .form = Form::full};
    Spec spec = f.spec(Family::map, method, &a, f.reads_b() ? &b : nullptr, &c);
    spec.variant = f.op->positional() ? BY_POSITION : 0;
    spec.work = a.slots();
    return Launch(spec);
  }

  Value scalar_;
  Launch launch_;
};

// Appends the entries of a sparse matrix whose verdict is 1. `room` takes a count for every eight verdicts.
void append_kept(const Matrix& matrix, weft_task& task, row slots, uint8_t* verdicts, int64_t* room) {
  const weft_matrix a = matrix.view();
  const int64_t count = slots.end - slots.begin;
  simd().compress(task.indices, index_address(a.indices, a.wide, slots.begin), verdicts, count, matrix.index_size());
  if (!a.iso) simd().compress(task.values, matrix.value(slots.begin), verdicts, count, a.size);

  // A loop over each row would mispredict its end. Instead, a multiplication adds up eight bytes at once.
  static constexpr uint8_t kOnes[16] = {1, 1, 1, 1, 1, 1, 1, 1};
  const auto sum_of_first = [&](int64_t word, int64_t bytes) {
    uint64_t eight = 0, chosen = 0;
    std::memcpy(&eight, verdicts + 8 * word, 8);
    std::memcpy(&chosen, kOnes + 8 - bytes, 8);
    return static_cast<int64_t>((eight & chosen) * 0x0101010101010101 >> 56);
  };
  std::memset(verdicts + count, 0, 8);
  for (int64_t word = 0, sum = 0; word <= count / 8; sum += sum_of_first(word++, 8)) room[word] = sum;
  for (int64_t k = task.first, last = task.last; k < last; k++) {
    const auto end = static_cast<uint64_t>(std::min(index_at(a.offsets, a.wide, k + 1), slots.end) - slots.begin);
    task.ends[k - task.first] =
        room[end / 8] + sum_of_first(static_cast<int64_t>(end / 8), static_cast<int64_t>(end % 8));
  }
  task.count = task.ends[task.last - task.first - 1];
}

}  // namespace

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

Matrix select(Binding f, const Matrix& a, Scalar scalar) {
  const Type* boolean = builtin_type(TypeCode::boolean);
  if (a.entries == 0) return a;
  if (const auto keep = constant_result(f, iso_value(a), scalar, boolean)) {
    return *static_cast<const bool*>(keep->data()) ? a : empty_matrix(a.type, a.rows, a.columns);
  }
  if (device::enabled())
    if (auto t = offload::select(f, a, scalar)) return std::move(*t);
  const Plan plan = plan_slots(a);
  const Mapper mapper(f, a, scalar, boolean, "select");
  const weft_matrix view = a.view();
  if (a.dense()) {
    Matrix c = a;
    c.form = Form::bitmap;
    c.bitmap = Buffer(a.cells(), 1);
    c.entries = run_plan(plan, [&](weft_task& task, int) {
      const row cells = task_slots(&view, &task);
      int8_t* verdicts = c.bitmap.as<int8_t>() + cells.begin;
      std::memset(verdicts, 0, task.bound);
      mapper.run(task, verdicts);
      task.count = std::count(verdicts, verdicts + task.bound, 1);
    });
    return c;
  }
  Matrix shape = a;
  shape.indices = {};
  if (!a.iso) shape.values = {};
  SlotLists rooms(plan);
  return assemble(std::move(shape), plan, [&](weft_task& task, int thread) {
    const int64_t words = task.bound / 8 + 2;
    int64_t* room = rooms.get(thread, 2 * words);
    auto* verdicts = reinterpret_cast<uint8_t*>(room + words);
    mapper.run(task, verdicts);
    append_kept(a, task, task_slots(&view, &task), verdicts, room);
  });
}

}  // namespace weft

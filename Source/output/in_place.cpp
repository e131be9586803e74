#include "output/in_place.hpp"

#include <cstring>

#include "compute/mapper.hpp"
#include "output/write_back.hpp"

namespace weft {
namespace {

// The stored matrix, if it is at hand, has a value for each entry, and is no more than a task.
const Matrix* small(const Object& object) {
  if (object.pending()) return nullptr;
  const Matrix& matrix = object.settled();
  return !matrix.iso && matrix.slots() <= task_grain(0) ? &matrix : nullptr;
}

const Matrix* small_and_full(const Object& object) {
  const Matrix* matrix = small(object);
  return matrix && matrix->form == Form::full ? matrix : nullptr;
}

}  // namespace

bool apply_in_place(Object& c, Binding f, const Object& a, Scalar scalar) {
  const Matrix* x = small_and_full(a);
  if (!x || a.by_column() != c.by_column() || !f.reads_a() || !can_overwrite(c, f.op->z)) return false;
  f.swap_indices = c.by_column();
  Mapper(f, *x, scalar, f.op->z, "map").run({.last = x->rows}, c.settled().values.data());
  return true;
}

bool combine_in_place(Object& c, const Operator& op, const Object& a, const Object& b) {
  const Matrix *x = small_and_full(a), *y = small_and_full(b);
  if (!x || !y || a.by_column() != c.by_column() || b.by_column() != c.by_column()) return false;
  if (op.positional() || !op.reads_x() || !op.reads_y() || !can_overwrite(c, op.z)) return false;
  Spec spec = Binding{&op}.spec(Family::intersect, "dense", x, y, &c.settled());
  spec.work = x->entries;
  weft_task task{.last = x->rows};
  Launch(spec).run(task);
  return true;
}

bool pull_in_place(Object& c, Ring ring, const Object& u, const Object& b) {
  const Matrix *x = small_and_full(u), *y = small(b);
  const Type* type = ring.add->op->z;
  if (!x || !y || y->form == Form::hypersparse || !can_overwrite(c, type)) return false;
  if (!ring.multiply.reads_a() && !ring.multiply.reads_b()) return false;  // the result may be iso
  // The sums wait on the stack, since C is an input or will not stay full in some calls.
  constexpr int64_t kMostRows = 1024;
  alignas(16) char sums[kMostRows * sizeof(double)];
  int8_t present[kMostRows];
  if (y->rows > kMostRows || y->rows * type->size > sizeof(sums)) return false;
  const int64_t entries = Puller(ring, *x, *y, sums, false, present).run(0, y->rows);
  if (entries == y->rows) return std::memcpy(c.settled().values.data(), sums, entries * type->size), true;
  c.commit({.type = type,
            .rows = 1,
            .columns = y->rows,
            .stored_rows = 1,
            .entries = entries,
            .form = Form::bitmap,
            .bitmap = Buffer::lend(present, y->rows),
            .values = Buffer::lend(sums, y->rows * type->size)});
  return true;
}

}  // namespace weft

#include "engine/tiny.hpp"

#include <algorithm>
#include <cstring>

#include "base/trace.hpp"
#include "compute/backup.hpp"
#include "compute/map_kernel.hpp"
#include "compute/multiply/multiply.hpp"
#include "storage/lease.hpp"

namespace weft {
namespace {

// The stored matrix, if it is at hand, has a value for each entry, and is no more than a task.
const Matrix* small(const Argument& argument) {
  if (argument.object->pending()) return nullptr;
  const Matrix& matrix = argument.object->settled();
  return !matrix.iso && matrix.slots() <= task_grain(0) ? &matrix : nullptr;
}

const Matrix* small_and_full(const Argument& argument, const Object& c) {
  const Matrix* matrix = argument.is_turned(c.by_column()) ? nullptr : small(argument);
  return matrix && matrix->form == Form::full ? matrix : nullptr;
}

bool apply(const Operation& operation, Lease& lease) {
  const Object& c = operation.to.c;
  const Matrix* a = small_and_full(operation.a, c);
  Binding f = operation.f;
  if (!a || !f.reads_a()) return false;
  f.swap_indices = c.by_column();
  count_touched(a->entries);
  const MapKernel kernel(f, *a, operation.b.scalar, f.op->z, "map");
  const Backup backup(kernel.may_throw(), lease.matrix());
  kernel.run({.last = a->rows}, lease.matrix().values.data());
  return true;
}

bool combine(const Operation& operation, Lease& lease) {
  const Matrix *a = small_and_full(operation.a, operation.to.c), *b = small_and_full(operation.b, operation.to.c);
  const Binding f = operation.f;
  if (!a || !b || f.op->positional() || !f.reads_a() || !f.reads_b()) return false;
  Spec spec = f.spec(Family::intersect, "dense", a, b, &lease.matrix());
  spec.work = a->entries;
  count_touched(a->entries);
  weft_task task{.last = a->rows};
  const Launch launch(spec);
  const Backup backup(launch.may_throw(), lease.matrix());
  launch.run(task);
  return true;
}

// A matrix that is stored by row times a full vector.
bool pull(const Operation& operation, Lease& lease) {
  const Object& c = operation.to.c;
  if (!c.by_column() || c.columns() != 1 || operation.a.is_turned(false)) return false;
  const Matrix *a = small(operation.a), *u = small_and_full(operation.b, c);
  const BoundSemiring semiring = BoundSemiring{operation.add, operation.f}.transposed();
  if (!a || !u || a->form == Form::hypersparse) return false;
  if (!semiring.multiply.reads_a() && !semiring.multiply.reads_b()) return false;  // the result may be iso
  // The sums wait on the stack, since C is an input or will not stay full in some calls.
  constexpr int64_t kMostRows = 1024;
  alignas(16) char sums[kMostRows * sizeof(double)];
  int8_t present[kMostRows];
  const size_t size = semiring.type()->size;
  if (a->rows > kMostRows || a->rows * size > sizeof(sums)) return false;
  count_touched(a->slots());
  const int64_t entries = PullKernel(semiring, *u, *a, sums, false, present).run(0, a->rows);
  if (entries < a->rows) {
    Buffer bitmap(a->rows, 1);
    std::memcpy(bitmap.data(), present, a->rows);
    lease.replace_bitmap(std::move(bitmap), entries);
  }
  std::memcpy(lease.matrix().values.data(), sums, a->rows * size);
  return true;
}

// C(rows, columns) = a scalar, for a few places, each of which is set on its own.
bool set_few(const Operation& operation) {
  constexpr int64_t kFewPlaces = 16, kLargestValue = 16;
  Object& c = operation.to.c;
  const IndexList &rows = *operation.rows, &columns = *operation.columns;
  const Scalar scalar = operation.a.scalar;
  const size_t size = c.type()->size;
  const int64_t cells = saturating_product(rows.size(), columns.size());
  if (!scalar.value || cells == 0 || cells > kFewPlaces || size > kLargestValue || operation.to.mask ||
      operation.to.complement)
    return false;
  // A result that is much of C may well be iso, or have another form.
  if (c.is_deferred() || c.entries_at_most() <= cells) return false;

  Object::Place places[kFewPlaces];
  alignas(kLargestValue) char values[kFewPlaces * kLargestValue];
  const Value alone = cast_scalar(scalar, c.type());
  int64_t count = 0;
  for (int64_t k = 0; k < cells; k++) {
    const Object::Place place{rows[k / columns.size()], columns[k % columns.size()]};
    const auto is_repeat = [&](Object::Place other) { return other.row == place.row && other.column == place.column; };
    if (std::any_of(places, places + count, is_repeat)) continue;
    char* value = values + count * size;
    const bool meets = operation.to.accum && c.get(place.row, place.column, value, c.type());
    std::memcpy(
        value, meets ? evaluate({operation.to.accum}, {value, c.type()}, scalar, c.type()).data() : alone.data(), size);
    places[count++] = place;
  }
  c.set_all({places, places + count}, values);
  return true;
}

}  // namespace

bool run_tiny(const Operation& operation) {
  using Kind = Operation::Kind;
  const Kind kind = operation.kind;
  if (kind == Kind::assign) return set_few(operation);
  const auto run = kind == Kind::apply                              ? apply
                   : kind == Kind::intersect || kind == Kind::unite ? combine
                   : kind == Kind::multiply                         ? pull
                                                                    : nullptr;
  if (!run || !operation.to.is_plain() || operation.resources.device) return false;
  std::optional<Lease> lease = Lease::of_full(operation.to.c, operation.f.op->z);
  if (!lease || !run(operation, *lease)) return false;
  lease->commit();
  return true;
}

}  // namespace weft

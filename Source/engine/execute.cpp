// Every call goes down one ladder, and stops at the first rung that takes it:
//
//   tiny      small and simple                       it runs at once, with no plan
//   add-to    C = C + B, where B is much smaller     it runs as C += B
//   defer     large, and may fuse with later calls   it is recorded
//   nothing   the mask allows nothing                no input is read
//   device    the context has one, and it accepts    T is computed there
//   host      always                                 T is computed here, by the plan for its kind of operation
//
// A rung changes the output once, as its last step: by a write-back, or by committing a lease.
#include "GraphBLAS.h"
#include "base/trace.hpp"
#include "compute/offload/offload.hpp"
#include "compute/reduce.hpp"
#include "engine/compute.hpp"
#include "engine/defer.hpp"
#include "engine/tiny.hpp"
#include "lazy/defer.hpp"
#include "storage/lease.hpp"

namespace weft {
namespace {

using Kind = Operation::Kind;

// The type in which an operation can put its result straight into a full output's array, if it can. One that goes cell
// by cell overwrites it, even if that is an input's too. A product adds to it.
const Type* type_to_lease(const Operation& operation, const Mask& mask) {
  const Destination& to = operation.to;
  if (operation.resources.device) return nullptr;  // the array could gain a mirror before it is written
  switch (operation.kind) {
    case Kind::apply:
    case Kind::intersect:
    case Kind::unite: return !to.accum && mask.allows_all() ? operation.f.op->z : nullptr;
    case Kind::multiply:
    case Kind::reduce_rows: {
      const bool reads_output = operation.a.object == &to.c || operation.b.object == &to.c;
      const bool only_adds = to.accum == operation.add->op && (!to.replace || mask.allows_all());
      if (!only_adds || reads_output) return nullptr;
      to.c.complete();
      return to.accum->z;
    }
    default: return nullptr;
  }
}

// An eWiseAdd whose output is its larger input is an accumulation, which need not copy that.
bool add_to_output(const Operation& operation) {
  constexpr int64_t kMuchSmaller = 4;
  if (operation.kind != Kind::unite || operation.fills || !operation.to.is_plain() || operation.resources.device)
    return false;
  Object& c = operation.to.c;
  const Operator* op = operation.f.op;
  const bool c_is_second = operation.b.object == &c;
  const Argument &own = c_is_second ? operation.b : operation.a, &other = c_is_second ? operation.a : operation.b;
  if (own.object != &c || own.transposed || op->z != c.type() || op->signature != WEFT_BINARY) return false;
  if (c.is_deferred() || other.object->is_deferred()) return false;  // they may fuse, and counting would compute them
  if (other.object->entries_at_most() >= c.entries_at_most() / kMuchSmaller) return false;
  write_back({.c = c, .accum = op, .swaps_accum = c_is_second}, {.t = other.operand(c.by_column())});
  return true;
}

void run_assign(const Operation& operation, Output&& output) {
  const bool by_column = output.c.by_column();
  const IndexList &rows = by_column ? *operation.columns : *operation.rows,
                  &columns = by_column ? *operation.rows : *operation.columns;
  MaskScope scope = operation.scope;
  if (by_column && scope == MaskScope::row) {
    scope = MaskScope::column;
  } else if (by_column && scope == MaskScope::column) {
    scope = MaskScope::row;
  }
  const Argument& source = operation.a;
  Operand a;
  if (output.mask.allows_none() || rows.size() == 0 || columns.size() == 0 || !(source.object || source.scalar.value)) {
    a = {empty_matrix(output.c.type(), rows.size(), columns.size())};
  } else if (source.object) {
    a = source.operand(by_column);
  } else {
    const Value value = cast_scalar(source.scalar, output.accum ? source.scalar.type : output.c.type());
    a = {constant_matrix(output.accum ? source.scalar.type : output.c.type(), rows.size(), columns.size(),
                         value.data())};
  }
  assign(std::move(output), std::move(a), rows, columns, scope);
}

// The rungs below the first.
void run_planned(const Operation& operation) {
  const Destination& to = operation.to;
  if (add_to_output(operation)) return trace_step("run", "add-to", "the output is the larger input");
  if (defer(operation)) return trace_step("run", "deferred", "it may fuse with later calls");

  Output output{.c = to.c,
                .mask = to.take_mask(),
                .accum = to.accum,
                .replace = to.replace,
                .on_device = operation.resources.device};
  if (output.mask.allows_none()) {
    trace_step("run", "nothing", "the mask allows nothing");
    if (!to.replace) return;
    if (operation.kind != Kind::assign) return to.c.clear();
  }
  // An assign computes nothing: its source is T.
  if (operation.kind == Kind::assign) return run_assign(operation, std::move(output));

  const Type* leased_type = type_to_lease(operation, output.mask);
  std::optional<Lease> lease = leased_type ? Lease::of_full(to.c, leased_type) : std::nullopt;
  Result result = compute(operation, output.mask, lease ? &lease->matrix() : nullptr);
  if (!lease || !result.in_place) return write_back(std::move(output), std::move(result));
  trace_step("write", "direct", "the kernel wrote into C's array");
  lease->commit();
}

}  // namespace

Resources Resources::current() {
  const bool device = current_context().gpus > 0;
  return {.device = device, .deferral = settings.fuse && settings.mode == GrB_NONBLOCKING && !device};
}

void execute(const Operation& operation) {
  if (run_tiny(operation)) return trace_step("run", "tiny", "it is not worth planning");
  run_planned(operation);
  lazy::limit_memory();
}

std::optional<Value> sum_of(const Monoid& add, const Object& a, Resources resources) {
  if (auto sum = lazy::sum(add, a)) return sum;
  if (resources.device) {
    if (auto sum = offload::reduce(add, a.settled())) return sum;
  }
  return reduce(add, a.settled());
}

}  // namespace weft

// Each kind of operation takes hold of its operands, cut down to what the call needs of them (operands.hpp), and hands
// them to the device or the host.
#include "engine/compute.hpp"

#include "base/trace.hpp"
#include "compute/apply.hpp"
#include "compute/band.hpp"
#include "compute/elementwise.hpp"
#include "compute/extract.hpp"
#include "compute/kronecker.hpp"
#include "compute/offload/offload.hpp"
#include "compute/select.hpp"
#include "engine/operands.hpp"
#include "lazy/defer.hpp"
#include "storage/costs.hpp"

namespace weft {
namespace {

using Kind = Operation::Kind;

// The device rung, and below it the host's.
template <class OnDevice, class OnHost>
auto on_device_or_host(const Operation& operation, const OnDevice& on_device, const OnHost& on_host) {
  if (operation.resources.device) {
    if (auto t = on_device()) return std::move(*t);
  }
  return on_host();
}

// The operator, for operands that are or are not stored the other way round from the output.
Binding bound(const Operation& operation, bool turned) {
  Binding f = operation.f;
  f.swap_indices = operation.to.c.by_column() != turned;
  return f;
}

Result multiplied(const Operation& operation, const Mask& mask, Matrix* leased) {
  Multiplication product = take_product(operation, mask);
  product.sink = leased;
  return on_device_or_host(
      operation, [&] { return offload::multiply(product); }, [&] { return multiply(std::move(product)); });
}

// The choice is along the user's rows, however the output is stored.
Result best_of_rows(const Operation& operation, const Mask& mask) {
  const bool turned = operation.to.c.by_column(), is_single = operation.to.c.type()->code == TypeCode::fp32;
  const Mask by_row = turned ? mask.flipped() : mask;
  const Operand a = operation.a.operand(false);
  const auto b = operation.b.object ? std::optional(operation.b.operand(false)) : std::nullopt;
  Matrix t =
      operation.kind == Kind::similar
          ? similar_rows({.measure = operation.measure,
                          .type = builtin_type(is_single ? TypeCode::fp32 : TypeCode::fp64),
                          .a = a,
                          .b = b,
                          .mask = by_row,
                          .top = *operation.top})
          : multiply_top(
                {.semiring = {operation.add, operation.f}, .a = a, .b = *b, .mask = by_row, .top = *operation.top});
  return {.t = {std::move(t), turned}, .masked = true};
}

Result summed(const Operation& operation) {
  const Type* type = operation.add->op->z;
  const std::optional<Value> sum = sum_of(*operation.add, *operation.a.object, operation.resources);
  return Result::unmasked(sum ? constant_matrix(type, 1, 1, sum->data()) : empty_matrix(type, 1, 1));
}

Result cell_by_cell(Matrix t, bool turned, bool masked, const Buffer& spare) {
  if (spare && t.values.identity() == spare.identity()) return Result::written_in_place();
  return {.t = {std::move(t), turned}, .masked = masked};
}

Result paired(const Operation& operation, const Mask& mask, Matrix* leased) {
  Pair pair = take_pair(operation, mask);
  const Binding f = bound(operation, pair.turned);
  const Type* type = f.op->z;
  const Buffer spare =
      leased && !pair.turned && pair.a.form == Form::full && pair.b.form == Form::full ? leased->values : Buffer();
  Matrix t = operation.kind == Kind::intersect
                 ? on_device_or_host(
                       operation, [&] { return offload::intersect(f, pair.a, pair.b, type); },
                       [&] { return intersect(f, pair.a, pair.b, type, spare); })
                 : on_device_or_host(
                       operation, [&] { return offload::unite(f, pair.a, pair.b, type, operation.fills); },
                       [&] { return unite(f, std::move(pair.a), std::move(pair.b), type, operation.fills, spare); });
  return cell_by_cell(std::move(t), pair.turned, pair.masked, spare);
}

Result kronecker_product(const Operation& operation, const Mask& mask) {
  Pair pair = take_factors(operation, mask);
  const Binding f = bound(operation, pair.turned);
  if (!pair.masked) {
    trace_step("kronecker", "all", "every product is wanted, or cheap to drop");
    return Result::unmasked(kronecker(f, std::move(pair.a), std::move(pair.b)));
  }
  trace_step("kronecker", "masked", "the mask lists few places");
  return {.t = {kronecker_under_mask(f, pair.a, pair.b, places_of(mask, pair.turned)), pair.turned}, .masked = true};
}

Result applied(const Operation& operation, const Mask& mask, Matrix* leased) {
  Single input = take_single(operation, mask);
  const Matrix a = oriented(std::move(input.a), false);
  const Binding f = bound(operation, false);
  const Scalar scalar = operation.b.scalar;
  const Buffer spare = leased && a.form == Form::full ? leased->values : Buffer();
  Matrix t = on_device_or_host(
      operation, [&] { return offload::apply(f, a, scalar, f.op->z); },
      [&] { return apply(f, a, scalar, f.op->z, spare); });
  return cell_by_cell(std::move(t), false, input.masked, spare);
}

// A few of the stored matrix's columns are a few rows of its transpose, which can be cut out.
bool is_selected_from_transpose(const Operand& a, const std::optional<Band>& band) {
  constexpr int64_t kFew = 64;
  const Matrix& stored = a.matrix;
  if (band && band->bottom - band->top <= stored.rows / kFew) return false;
  if (band && band->right - band->left <= stored.columns / kFew && !stored.dense() && stored.rows > 1)
    return prefers_transpose(a, cost::kCopyEntry * static_cast<double>(stored.entries));
  return a.transposed && a.has_transpose();
}

// It may keep few entries, so it reads its input as that is stored, and the result is transposed if need be.
Result selected(const Operation& operation, const Mask& mask) {
  const Scalar scalar = operation.b.scalar;
  const bool turned = operation.a.is_turned(operation.to.c.by_column());
  if (auto t = lazy::select(bound(operation, turned), *operation.a.object, scalar))
    return {.t = {std::move(*t), turned}};

  Single input = take_single(operation, mask);
  Operand& a = input.a;
  if (is_selected_from_transpose(a, band_of(bound(operation, a.transposed), scalar, a.matrix))) {
    const bool transposed = !a.transposed;
    a = {.matrix = oriented(std::move(a), transposed), .transposed = transposed};
  }
  const Binding f = bound(operation, a.transposed);
  Matrix t = on_device_or_host(
      operation, [&] { return offload::select(f, a.matrix, scalar); }, [&] { return select(f, a.matrix, scalar); });
  if (a.transposed && a.derived) a.derived->earn_transpose(a.matrix, transpose_cost(t));
  return {.t = {std::move(t), a.transposed}, .masked = input.masked};
}

// An output that simply becomes the transpose keeps it for the user, so that is no reason to keep another.
Result copied(const Operation& operation) {
  Operand a = operation.a.operand(operation.to.c.by_column());
  if (operation.to.is_plain() && !a.has_transpose()) a.derived = nullptr;
  return {.t = std::move(a)};
}

Result extracted(const Operation& operation, const Mask& mask) {
  const Part part = take_part(operation, mask);
  if (!part.masked) return {.t = {extract(part.a, part.rows, part.columns), part.turned}};
  trace_step("extract", "masked", "the mask lists few places");
  return {.t = {extract_under_mask(part.a, part.rows, part.columns, places_of(mask, part.turned)), part.turned},
          .masked = true};
}

// X, with a system in each column.
Operand solved_batch(const Operation& operation) {
  const solve::Systems& systems = *operation.systems;
  const Type* type = systems.field.type;
  const Operand b = operation.b.operand(false);
  if (b.rows() == 0 || b.columns() == 0) return {empty_matrix(type, b.rows(), b.columns())};
  solve::Batch batch{
      .field = systems.field, .lower = systems.lower, .upper = systems.upper, .b = solve::as_full(b, type)};
  for (const Argument& diagonal : operation.diagonals)
    batch.diagonals.push_back(solve::as_full(diagonal.operand(false), type));
  return on_device_or_host(
      operation, [&] { return offload::solve_batch(batch); },
      [&] { return solve::solve_batch(batch, systems.status); });
}

Result solved(const Operation& operation) {
  const bool by_column = operation.to.c.by_column();
  if (operation.systems->kind == solve::Systems::Kind::batch) {
    Operand x = solved_batch(operation);
    return {.t = by_column != operation.b.transposed ? flipped(std::move(x)) : std::move(x)};
  }
  Operand x =
      solve::solve_matrix(*operation.systems, operation.a.operand(false), operation.b.operand(false), by_column);
  return {.t = by_column ? flipped(std::move(x)) : std::move(x)};
}

}  // namespace

Result compute(const Operation& operation, const Mask& mask, Matrix* leased) {
  switch (operation.kind) {
    case Kind::multiply:
    case Kind::reduce_rows: return multiplied(operation, mask, leased);
    case Kind::multiply_top:
    case Kind::similar: return best_of_rows(operation, mask);
    case Kind::reduce_all: return summed(operation);
    case Kind::intersect:
    case Kind::unite: return paired(operation, mask, leased);
    case Kind::kronecker: return kronecker_product(operation, mask);
    case Kind::apply: return applied(operation, mask, leased);
    case Kind::select: return selected(operation, mask);
    case Kind::extract: return extracted(operation, mask);
    case Kind::solve: return solved(operation);
    default: return copied(operation);
  }
}

}  // namespace weft

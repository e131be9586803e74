#include "engine/defer.hpp"

#include <tuple>

#include "lazy/defer.hpp"

namespace weft {
namespace {

// Assigning to all of C is an element-wise call. A plain assign of a scalar costs nothing as it is.
bool is_element_wise_assign(const Operation& operation) {
  const Object& c = operation.to.c;
  const bool masks_all = operation.scope == MaskScope::matrix || operation.scope == MaskScope::region;
  const bool has_source = operation.a.object || (operation.a.scalar.value && !operation.to.is_plain());
  return masks_all && has_source && !operation.to.mask_transposed && operation.rows->is_all(c.rows()) &&
         operation.columns->is_all(c.columns());
}

// Recording a call merges its operands' edits, which a short mask or operand may make needless.
bool may_read_through_edits(const Operation& operation) {
  const auto has_edits = [](const Argument& argument) { return argument.object && argument.object->has_edits(); };
  const bool may_be_short = operation.to.mask || operation.kind == Operation::Kind::intersect;
  return may_be_short && (has_edits(operation.a) || has_edits(operation.b));
}

}  // namespace

bool defer(const Operation& operation) {
  using Kind = Operation::Kind;
  const auto& [to, a, b, f] = std::tie(operation.to, operation.a, operation.b, operation.f);
  if (!operation.resources.deferral || (to.complement && !to.mask)) return false;
  if (!lazy::is_worth_deferring(saturating_product(to.c.rows(), to.c.columns()))) return false;
  if (operation.kind != Kind::multiply && may_read_through_edits(operation)) return false;
  switch (operation.kind) {
    case Kind::apply: return lazy::defer_elementwise(to, f.op, f.swap_operands ? b : a, f.swap_operands ? a : b);
    case Kind::intersect: return lazy::defer_elementwise(to, f.op, a, b);
    case Kind::unite: return lazy::defer_elementwise(to, f.op, a, b, lazy::Pairing::either);
    case Kind::assign: return is_element_wise_assign(operation) && lazy::defer_elementwise(to, nullptr, a);
    case Kind::multiply: return lazy::defer_product(to, {operation.add, f}, a, b, operation.hint);
    case Kind::kronecker: return lazy::defer_kronecker(to, f.op, a, b);
    default: return false;
  }
}

}  // namespace weft

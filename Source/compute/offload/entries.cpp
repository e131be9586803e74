// Operations that take entries one by one or in pairs: apply, select, the element-wise ones, masks and write-back.
#include "compute/apply.hpp"
#include "compute/build.hpp"
#include "compute/elementwise.hpp"
#include "compute/offload/formulas.hpp"
#include "compute/offload/grid.hpp"
#include "compute/offload/offload.hpp"
#include "compute/offload/shaders.hpp"
#include "compute/select.hpp"

namespace weft::offload {
namespace {

// op(A, scalar) for each of A's slots, into `results`.
void map(const Kernels& kernels, Binding f, const Grid& a, Scalar scalar, const Block& results) {
  Grid c = a;
  c.values = {results};
  kernels.launch("weft_map", kernels.for_tiles(a.slots()), a, c, Constants(f, {}, scalar));
}

Block mapped_values(Session& session, Binding f, const Matrix& a, Scalar scalar, const Type* type) {
  if (device::runs_shaders()) return shaders::apply(session, f, a, scalar, type);
  const Kernels kernels = session.kernels(map_formula(f, a.type, type));
  const Grid input = to_device(session, a, f.reads_a());
  Block values = session.allocate(a.slots(), type->size);
  map(kernels, f, input, scalar, values);
  return values;
}

Grid merge(Session& session, const Kernels& kernels, const Grid& a, const Grid& b, const Type* type,
           const Constants& given, const std::optional<Value>& constant) {
  Grid c{type, a.rows, a.columns};
  if (a.dense() || b.dense()) {
    c.entries = c.slots();
    c = with_values(session, c, type, constant);
    if (!a.full() && !b.full()) c.bitmap = {session.allocate(c.slots(), 1)};
    kernels.launch("weft_merge_dense", kernels.for_tiles(c.slots()), a, b, c, given);
    return c.full() ? c : filtered(session, c, c.bitmap.block);
  }
  const Block alone = session.allocate(b.entries + 1, sizeof(uint32_t));
  scan(session, alone, b.entries, allowed(session, b, a, true, true));
  c.entries = checked(a.entries + session.read(alone, b.entries));
  c.offsets = {session.allocate(c.rows + 1, sizeof(uint32_t))};
  c.indices = {session.allocate(c.entries, sizeof(uint32_t))};
  c = with_values(session, c, type, constant);
  kernels.launch("weft_merge", kernels.for_tiles(std::max(std::max(a.entries, b.entries), c.rows + 1)), a, b, c, given,
                 alone);
  return c;
}

std::optional<Matrix> intersect_in_order(Binding f, const Matrix& a, const Matrix& b, const Type* type) {
  const auto constant = constant_result(f, iso_value(a), iso_value(b), type);
  return attempt("intersect", one_pass(a.slots(), {&a, &b}), [&](Session& session) {
    if (device::runs_shaders()) return shaders::intersect(session, f, a, b, type, constant);
    const Kernels kernels =
        session.kernels(pair_formula(Family::intersect, f, a.type, b.type, constant ? nullptr : type));
    const Grid x = to_device(session, a, !constant && f.reads_a()), y = to_device(session, b, !constant && f.reads_b());
    const Grid c = with_values(session, x, type, constant);
    Grid flagged = c;
    flagged.bitmap = {y.full() ? nullptr : session.allocate(x.slots(), 1)};
    kernels.launch("weft_intersect", kernels.for_tiles(x.slots()), x, y, flagged, Constants(f));
    return to_host(y.full() ? c : filtered(session, c, flagged.bitmap.block));
  });
}

std::optional<Matrix> unite_in_order(Binding f, const Matrix& a, const Matrix& b, const Type* type,
                                     const Fills* fills) {
  const auto constant = constant_union(f, a, b, type, fills);
  return attempt("merge", one_pass(saturating_sum(a.slots(), b.slots()), {&a, &b}), [&](Session& session) {
    if (device::runs_shaders()) return shaders::unite(session, f, a, b, type, fills, constant);
    const Kernels kernels =
        session.kernels(pair_formula(Family::merge, f, a.type, b.type, constant ? nullptr : type, fills));
    const Grid x = to_device(session, a, !constant), y = to_device(session, b, !constant);
    return to_host(
        merge(session, kernels, x, y, type, fills ? Constants(f, fills->a, fills->b) : Constants(f), constant));
  });
}

std::optional<Matrix> cast_on_device(const Matrix& a, const Type* type) {
  const Operator identity = moving_operator(Opcode::identity, type);
  return offload::apply({&identity}, a, {}, type);
}

// The masked T, in the output's type.
std::optional<Matrix> replacement(const Matrix& t, const Mask& mask, const Type* type) {
  const bool is_masks_pattern = t.iso && t.dense() && mask.is_list();
  if (is_masks_pattern || (!is_on_device(t) && !is_on_device(mask.matrix()))) return std::nullopt;
  const std::optional<Matrix> kept =
      mask.allows_all() ? t : attempt("mask", one_pass(t.slots(), {&t, &mask.matrix()}), [&](Session& session) {
        return to_host(masked(session, to_device(session, t, !t.iso && !t.dense()), mask.aligned()));
      });
  if (!kept) return std::nullopt;
  std::optional<Matrix> converted = cast_on_device(*kept, type);
  return converted ? converted : cast(*kept, type);
}

}  // namespace

std::optional<Matrix> apply(Binding f, const Matrix& a, Scalar scalar, const Type* type) {
  if (auto result = apply_without_kernel(f, a, scalar, type)) return result;
  return attempt("apply", one_pass(a.slots(), {&a}), [&](Session& session) {
    const Block values = mapped_values(session, f, a, scalar, type);
    Matrix c = a;
    c.type = type;
    c.iso = false;
    c.values = Session::publish(values, a.slots() * type->size);
    return c;
  });
}

std::optional<Matrix> select(Binding f, const Matrix& a, Scalar scalar) {
  if (auto result = select_without_kernel(f, a, scalar)) return result;
  return attempt("select", one_pass(a.slots(), {&a}), [&](Session& session) {
    const Kernels kernels = session.kernels(map_formula(f, a.type, builtin_type(TypeCode::boolean)));
    const Grid input = to_device(session, a, f.reads_a() || !(a.iso || a.dense()));
    const Block verdicts = session.filled(a.slots(), 1);
    map(kernels, f, input, scalar, verdicts);
    return to_host(filtered(session, input, verdicts));
  });
}

std::optional<Matrix> intersect(Binding f, const Matrix& a, const Matrix& b, const Type* type) {
  const PairPlan plan = choose_intersection(f, a, b);
  if (plan.method == PairPlan::none) return std::nullopt;
  const Matrix &first = plan.swaps ? b : a, &second = plan.swaps ? a : b;
  if (plan.swaps) f = f.swapped();
  if (plan.method == PairPlan::with_scalar) return offload::apply(f, first, iso_value(second), type);
  return intersect_in_order(f, first, second, type);
}

std::optional<Matrix> unite(Binding f, const Matrix& a, const Matrix& b, const Type* type, const Fills* fills) {
  const PairPlan plan = choose_union(f, a, b, type, fills != nullptr);
  // Sparse operands merge alike in either order, so they keep theirs and share a kernel.
  if (plan.method == PairPlan::splice_b || plan.method == PairPlan::merge_rows)
    return unite_in_order(f, a, b, type, fills);
  if (plan.method != PairPlan::only_a && plan.method != PairPlan::into_dense) return offload::intersect(f, a, b, type);
  if (plan.swaps) {
    const Fills swapped = fills ? Fills{.a = fills->b, .b = fills->a} : Fills{};
    return offload::unite(f.swapped(), b, a, type, fills ? &swapped : nullptr);
  }
  if (plan.method == PairPlan::into_dense) return unite_in_order(f, a, b, type, fills);
  return fills ? offload::apply(f, a, fills->b, type) : cast_on_device(a, type);
}

// It does too little to be worth an upload, unless it spares a download.
std::optional<Matrix> write_back(const Matrix& c, const Result& result, const Mask& unaligned, const Operator* accum,
                                 const OutputRule& rule) {
  const Matrix& t = result.t.matrix;
  if (t.entries == 0 || unaligned.allows_none()) return std::nullopt;
  if (rule.replaces_all) return replacement(t, result.masked ? Mask() : unaligned, c.type);
  if (!is_on_device(c) && !is_on_device(t)) return std::nullopt;
  const Mask mask = unaligned.aligned();
  const int64_t work = is_on_device(c) ? saturating_sum(c.slots(), t.slots()) : t.slots();
  return attempt("write-back", one_pass(work, {&c, &t}), [&](Session& session) {
    const Operator second = moving_operator(Opcode::second, c.type);
    const Binding f{rule.accumulates ? accum : &second};
    if (device::runs_shaders() && !rule.erases() && (result.masked || mask.allows_all())) {
      return shaders::unite(session, f, c, t, c.type, nullptr, std::nullopt);
    }
    const Kernels kernels = session.kernels(pair_formula(Family::merge, f, c.type, t.type, c.type));
    Grid kept = to_device(session, c), added = to_device(session, t);
    if (rule.erases()) kept = masked(session, kept, rule.erases_blocked ? mask : mask.complemented());
    if (!result.masked) added = masked(session, added, mask);
    return to_host(merge(session, kernels, kept, added, c.type, Constants(f), std::nullopt));
  });
}

}  // namespace weft::offload

// Operations that take entries one by one or in pairs: apply, select, the element-wise ones, masks and write-back.
#include "compute/elementwise.hpp"
#include "compute/offload/grid.hpp"
#include "compute/offload/offload.hpp"

namespace weft::offload {
namespace {

// op(A, scalar) for each of A's slots, into `results`.
void map(const Kernels& kernels, Binding f, const Grid& a, Scalar scalar, const Block& results) {
  Grid c = a;
  c.values = {results};
  kernels.launch("weft_map", kernels.for_tiles(a.slots()), a, c, Constants(f, {}, scalar));
}

Kernels map_kernels(Session& session, Binding f, const Type* from, const Type* to) {
  return session.kernels({Family::map, from, f.b_type(), to, f.op, f.swap_operands, f.swap_indices, nullptr, true});
}

Kernels merge_kernels(Session& session, Binding f, const Type* a, const Type* b, const Type* c, bool fills) {
  return session.kernels({Family::merge, a, b, c, f.op, f.swap_operands, f.swap_indices, nullptr, fills});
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

}  // namespace

std::optional<Matrix> apply(Binding f, const Matrix& a, Scalar scalar, const Type* type) {
  return attempt("apply", a.slots(), [&](Session& session) {
    const Kernels kernels = map_kernels(session, f, a.type, type);
    const Grid input = to_device(session, a, f.reads_a());
    const Block values = session.allocate(a.slots(), type->size);
    map(kernels, f, input, scalar, values);
    Matrix c = a;
    c.type = type;
    c.iso = false;
    c.values = Session::publish(values, a.slots() * type->size);
    return c;
  });
}

std::optional<Matrix> select(Binding f, const Matrix& a, Scalar scalar) {
  return attempt("select", a.slots(), [&](Session& session) {
    const Kernels kernels = map_kernels(session, f, a.type, builtin_type(TypeCode::boolean));
    const Grid input = to_device(session, a, f.reads_a() || !(a.iso || a.dense()));
    const Block verdicts = session.filled(a.slots(), 1);
    map(kernels, f, input, scalar, verdicts);
    return to_host(filtered(session, input, verdicts));
  });
}

std::optional<Matrix> intersect(Binding f, const Matrix& a, const Matrix& b, const Type* type,
                                const std::optional<Value>& constant) {
  return attempt("intersect", a.slots(), [&](Session& session) {
    const Kernels kernels = session.kernels(
        {Family::intersect, a.type, b.type, constant ? nullptr : type, f.op, f.swap_operands, f.swap_indices});
    const Grid x = to_device(session, a, !constant && f.reads_a()), y = to_device(session, b, !constant && f.reads_b());
    const Grid c = with_values(session, x, type, constant);
    Grid flagged = c;
    flagged.bitmap = {y.full() ? nullptr : session.allocate(x.slots(), 1)};
    kernels.launch("weft_intersect", kernels.for_tiles(x.slots()), x, y, flagged, Constants(f));
    return to_host(y.full() ? c : filtered(session, c, flagged.bitmap.block));
  });
}

std::optional<Matrix> unite(Binding f, const Matrix& a, const Matrix& b, const Type* type, const Fills* fills,
                            const std::optional<Value>& constant) {
  return attempt("merge", saturating_sum(a.slots(), b.slots()), [&](Session& session) {
    const Kernels kernels = merge_kernels(session, f, a.type, b.type, constant ? nullptr : type, fills);
    const Grid x = to_device(session, a, !constant), y = to_device(session, b, !constant);
    return to_host(
        merge(session, kernels, x, y, type, fills ? Constants(f, fills->a, fills->b) : Constants(f), constant));
  });
}

// This and the write-back do too little to be worth an upload, unless they spare a download.
std::optional<Matrix> apply_mask(const Matrix& a, const Mask& mask) {
  if (!is_on_device(a) && !is_on_device(mask.matrix())) return std::nullopt;
  if (a.iso && a.dense() && mask.is_list()) return std::nullopt;  // the result is the mask's pattern
  return attempt("mask", a.slots(), [&](Session& session) {
    return to_host(masked(session, to_device(session, a, !a.iso && !a.dense()), mask));
  });
}

std::optional<Matrix> write_back(const Matrix& c, const Matrix& t, bool is_masked, const Mask& mask,
                                 const Operator* accum, bool replace) {
  if (t.entries == 0 || mask.allows_none() || (!is_on_device(c) && !is_on_device(t))) return std::nullopt;
  const int64_t work = is_on_device(c) ? saturating_sum(c.slots(), t.slots()) : t.slots();
  return attempt("write-back", work, [&](Session& session) {
    const Operator second = moving_operator(Opcode::second, c.type);
    const Binding f{accum ? accum : &second};
    const Kernels kernels = merge_kernels(session, f, c.type, t.type, c.type, false);
    // Without an accumulator, only what the mask protects is left of C; and the host has dealt with `replace`.
    Grid kept = to_device(session, c), added = to_device(session, t);
    if (!accum || replace) kept = masked(session, kept, accum ? mask : mask.complemented());
    if (!is_masked) added = masked(session, added, mask);
    return to_host(merge(session, kernels, kept, added, c.type, Constants(f), std::nullopt));
  });
}

}  // namespace weft::offload

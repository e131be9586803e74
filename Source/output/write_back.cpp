#include "output/write_back.hpp"

#include "base/error.hpp"
#include "compute/build.hpp"
#include "compute/elementwise.hpp"
#include "compute/offload/offload.hpp"
#include "output/erase.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

// Editing one entry costs about as much as merging this many.
constexpr int64_t kEditCost = 32;

std::optional<Binding> accumulator(const Output& output) {
  return output.accum ? std::optional(Binding{output.accum}) : std::nullopt;
}

void remove_places(Object& c, const Eraser::Places& places) {
  for (const auto& [i, j] : places) c.by_column() ? c.remove(j, i) : c.remove(i, j);
}

// Queues a few entries as edits, leaving the rest of C untouched.
void insert_few(const Output& output, const Matrix& t) {
  Object& c = output.c;
  const Matrix list = to_sparse_form(t);
  const weft_matrix a = list.view();
  Value old(c.type()->size);
  for (int64_t k = 0; k < a.stored_rows; k++) {
    const row entries = stored_row(&a, k);
    for (int64_t p = entries.begin; p < entries.end; p++) {
      int64_t i = row_number(&a, k), j = column_at(&a, entries, p);
      if (c.by_column()) std::swap(i, j);
      const Scalar entry{list.value(p), t.type};
      const bool meets = output.accum && c.get(i, j, old.data(), c.type());
      const Value value =
          meets ? evaluate({output.accum}, {old.data(), c.type()}, entry, c.type()) : cast_scalar(entry, c.type());
      c.set(i, j, value.data());
    }
  }
}

void insert_in_place(const Output& output, const Matrix& t, const Mask& mask) {
  DenseUpdate(output.c.modify(), accumulator(output), t, mask).run();
  try {
    output.c.reconform();
  } catch (const Error&) {
    // The result is whole, just not in its best form.
  }
}

void merge(const Output& output, const Eraser& eraser, Matrix t) {
  const Type* type = output.c.type();
  const Operator second = moving_operator(Opcode::second, type);
  output.c.commit(
      unite({output.accum ? output.accum : &second}, eraser.erased(output.c.settled()), std::move(t), type));
}

}  // namespace

void write_back(const Output& output, Matrix t, Known known) {
  Object& c = output.c;
  const Mask& mask = output.mask;
  known.covers |= t.entries == (output.region ? output.region->cells() : t.cells()) && t.entries < INT64_MAX;
  const auto apply_mask_now = [&] {
    if (!std::exchange(known.masked, true)) t = apply_mask(std::move(t), mask);
  };

  const bool mask_keeps_none = output.replace || mask.allows_all() || (!c.pending() && mask.is_pattern_of(c.settled()));
  if ((!output.accum && !output.region && mask_keeps_none) || c.entries() == 0) {
    apply_mask_now();
    return c.commit(cast(std::move(t), c.type()));
  }
  c.complete();
  if (device::enabled() && !output.region && !output.scope && !c.pending())
    if (auto merged = offload::write_back(c.settled(), t, known.masked, mask, output.accum, output.replace))
      return c.commit(std::move(*merged));

  const Eraser eraser(output, known);
  const bool dense = !c.pending() && c.settled().dense();
  // The kernel that updates a dense C can test the mask itself, unless walking the mask is shorter.
  if (!dense || eraser.has_work() || !mask.has_matrix() || (mask.is_list() && t.dense())) apply_mask_now();
  const int64_t budget = output.also_input ? 0 : c.entries() / kEditCost;
  // An iso C that meets a full T can stay iso, and may be too large to hold in any other way.
  const bool in_place = dense && !(t.form == Form::full && known.masked && c.settled().iso);
  if (in_place || t.entries <= budget) {
    if (const auto places = eraser.places(t, budget); places && (places->empty() || !output.also_input)) {
      remove_places(c, *places);
      if (!in_place || c.pending()) return apply_mask_now(), insert_few(output, t);
      return insert_in_place(output, t, known.masked ? Mask() : mask);
    }
  }
  apply_mask_now();
  merge(output, eraser, std::move(t));
}

bool can_overwrite(const Object& c, const Type* type) {
  // With a device, the array could gain a mirror before it is overwritten.
  if (c.type() != type || c.pending() || device::enabled()) return false;
  const Matrix& old = c.settled();
  const bool stays_full = c.controls.forms & WEFT_FULL;  // so that nothing can fail once the values are overwritten
  return old.form == Form::full && stays_full && !old.iso && old.values.writable() &&
         old.values.arena() == c.arenas.data;
}

Buffer spare_values(const Output& output, const Type* type, bool by_column) {
  const bool replaced = !output.accum && output.mask.allows_all() && output.transposed() == by_column;
  return replaced && can_overwrite(output.c, type) ? output.c.settled().values : Buffer();
}

Matrix* direct_sink(const Output& output, const Operator* add) {
  if (output.accum != add || output.c.type() != add->z) return nullptr;
  if (output.region || (output.replace && !output.mask.allows_all())) return nullptr;
  output.c.complete();
  if (output.c.pending()) return nullptr;
  Matrix& c = output.c.modify();
  return c.form == Form::full && !c.iso && c.values.writable() ? &c : nullptr;
}

}  // namespace weft

// The ways to write, and when each is chosen:
//
//   nothing          T is empty, and nothing is erased
//   replace          nothing of C survives                    T's arrays become C's
//   dense-in-place   C is bitmap or full, and stays so        costs T's entries, and the erased ones
//   sparse-in-place  C is sparse, and has all of T's places   likewise
//   edits            C is sparse, and few entries change      likewise: they wait in C's overlay
//   merge            otherwise                                C is made anew
#include "output/write_back.hpp"

#include <cstring>

#include "base/trace.hpp"
#include "compute/build.hpp"
#include "compute/elementwise.hpp"
#include "compute/offload/offload.hpp"
#include "output/erase.hpp"
#include "storage/convert.hpp"
#include "storage/costs.hpp"
#include "storage/lease.hpp"

namespace weft {
namespace {

OutputRule rule_for(const Output& output, const Result& result) {
  const Mask& mask = output.mask;
  const Matrix& t = result.t.matrix;
  const bool fills_region = t.entries == (output.region ? output.region->cells() : t.cells()) && t.entries < INT64_MAX;
  OutputFacts facts{.has_accumulator = output.accum != nullptr,
                    .replace = output.replace,
                    .is_partial = output.region != nullptr,
                    .c_where_allowed = !mask.allows_none(),
                    .c_where_blocked = !mask.allows_all(),
                    .t_covers = result.covers || fills_region};
  // C is looked at only if it matters, because that may compute it.
  if (classify(facts).replaces_all) return classify(facts);
  const Object& c = output.c;
  c.complete();  // or the rule, and so whether C ends up iso, would depend on what was deferred
  if (c.entries_at_most() == 0) {
    facts.c_where_allowed = facts.c_where_blocked = false;
  } else if (!c.pending() && mask.is_structure_of(c.settled())) {
    (mask.complement() ? facts.c_where_allowed : facts.c_where_blocked) = false;
  }
  return classify(facts);
}

// As when a loop writes to the same places at each turn.
bool overwrites_every_entry(const Matrix& t, const Object& c) {
  return !t.dense() && !c.pending() && t.entries > 0 && t.entries == c.settled().entries &&
         equal_patterns(t, c.settled());
}

enum class Write { nothing, dense_in_place, sparse_in_place, edits, merge };

struct WritePlan {
  Write method;
  const char* reason;
};

WritePlan choose_edits_or_merge(const Output& output, const Erasure& erasure, const Matrix& t) {
  // An assign to a part is likely to be one of many, which then share one merge.
  constexpr int64_t kAlwaysQueued = 256;
  const int64_t changes = saturating_sum(t.entries, erasure.listed.entries);
  const bool few =
      (output.region && changes <= kAlwaysQueued) ||
      cost::kEdit * static_cast<double>(changes) <= cost::kCopyEntry * static_cast<double>(output.c.entries_at_most());
  if (few && !erasure.survivors && !output.c.as_stored().dense()) return {Write::edits, "few entries change"};
  return {Write::merge, "much of C changes"};
}

WritePlan choose_write(const Output& output, const Erasure& erasure, const Matrix& t) {
  constexpr int64_t kWorthAKernel = 16;
  const Matrix& c = output.c.as_stored();
  if (t.entries == 0 && erasure.is_empty()) return {Write::nothing, "there is nothing to write or erase"};
  if (c.dense()) {
    // An iso C that meets a full T can stay iso, and may be too large to hold in any other way.
    if (t.form == Form::full && c.iso) return {Write::merge, "the result may be iso"};
    if (!erasure.survivors || erasure.survivors->dense()) return {Write::dense_in_place, "C is dense"};
  } else if (!output.c.pending() && erasure.is_empty() && !t.dense() && t.entries >= kWorthAKernel &&
             t.entries < c.entries) {
    // A guess, which write_sparse_in_place checks.
    return {Write::sparse_in_place, "C has an entry wherever T has"};
  }
  return choose_edits_or_merge(output, erasure, t);
}

void clear_cells(Matrix& c, const Matrix& places) noexcept {
  const auto clear = [&, list = places.view()](int64_t p, int64_t last) {
    int64_t cleared = 0;
    for (int64_t k = search(list.offsets, list.wide, 0, list.stored_rows, p + 1) - 1; p < last; k++) {
      int8_t* cells = c.bitmap.as<int8_t>() + row_number(&list, k) * c.columns;
      for (const int64_t end = std::min(row_start(&list, k + 1), last); p < end; p++) {
        cleared += std::exchange(cells[index_at(list.indices, list.wide, p)], 0);
      }
    }
    return cleared;
  };
  c.entries -= parallel_sum(places.entries, clear);
}

void write_dense_in_place(Object& object, std::optional<Binding> accum, Erasure& erasure, Matrix& t) {
  Lease lease(object);
  Matrix& c = lease.matrix();
  if (erasure.survivors) {
    lease.replace_bitmap(std::move(erasure.survivors->bitmap), erasure.survivors->entries);
    erasure.survivors.reset();                               // it shares C's values
    if (c.bitmap.lent()) c.bitmap.make_writable(c.cells());  // it is a read-only mask's
  }
  if (erasure.listed.entries > 0) {
    if (c.form == Form::full) lease.replace_bitmap(to_form(c, Form::bitmap).bitmap, c.entries);
    c.bitmap.make_writable(c.cells());
  }
  DenseUpdate update(c, accum, std::move(t));

  // An accumulator may throw, so it goes first. With one, none of T's places is erased.
  if (accum) update.run();
  if (erasure.listed.entries > 0) clear_cells(c, erasure.listed);
  if (!accum) update.run();
  lease.commit();
}

// False, having done nothing, if C turns out to lack one of T's places.
bool write_sparse_in_place(Object& object, std::optional<Binding> accum, const Matrix& t) {
  Buffer slots = locate(object.settled(), t, Misses::stop);
  if (!slots) return false;
  Lease lease(object);
  SparseUpdate(lease.matrix(), accum, t, std::move(slots)).run();
  lease.commit();
  return true;
}

// A few entries are not worth a kernel.
Matrix values_to_write(const Object& c, std::optional<Binding> accum, Matrix t) {
  const Type* type = c.type();
  if (t.entries == 0) return empty_matrix(type, t.rows, t.columns);
  if (!accum && t.type == type) return t;
  Matrix written = with_values(t, {.type = type, .values = Buffer(t.entries, type->size)});
  const weft_matrix list = t.view();
  Value old(type->size);
  for (int64_t k = 0; k < list.stored_rows; k++) {
    const row entries = stored_row(&list, k);
    for (int64_t p = entries.begin; p < entries.end; p++) {
      int64_t i = row_number(&list, k), j = column_at(&list, entries, p);
      if (c.by_column()) std::swap(i, j);
      const Scalar entry{t.value(p), t.type};
      const bool meets = accum && c.get(i, j, old.data(), type);
      const Value value = meets ? evaluate(*accum, {old.data(), type}, entry, type) : cast_scalar(entry, type);
      std::memcpy(written.value(p), value.data(), type->size);
    }
  }
  return written;
}

void merge(Object& c, std::optional<Binding> accum, Erasure& erasure, Matrix& t) {
  Matrix kept = erasure.survivors ? std::move(*erasure.survivors) : Matrix(c.settled());
  if (erasure.listed.entries > 0)
    kept = apply_mask(std::move(kept), Mask::structure_of({erasure.listed}).complemented());
  const Operator second = moving_operator(Opcode::second, c.type());
  c.commit(unite(accum.value_or(Binding{&second}), std::move(kept), std::move(t), c.type()));
}

// Says whether a device has done it.
bool write_on_device(const Output& output, const OutputRule& rule, Result& result) {
  if (output.region || (output.c.pending() && !rule.replaces_all)) return false;
  result.t = {oriented(std::move(result.t), false)};
  const Matrix c = rule.replaces_all ? Matrix{.type = output.c.type()} : output.c.settled();
  std::optional<Matrix> written = offload::write_back(c, result, output.mask, output.accum, rule);
  if (written) output.c.commit(std::move(*written));
  return written.has_value();
}

}  // namespace

void write_back(Output&& output, Result&& result) {
  Object& c = output.c;
  const OutputRule rule = rule_for(output, result);
  if (!rule.replaces_all) c.settle_all_but_edits();
  if (output.on_device && write_on_device(output, rule, result)) return;

  if (!result.masked && !output.mask.allows_all()) result.t = apply_mask(std::move(result.t), output.mask);
  if (result.t.transposed) result.t = {oriented(std::move(result.t), false)};
  Matrix& t = result.t.matrix;
  if (rule.replaces_all || (!rule.accumulates && overwrites_every_entry(t, c))) {
    trace_step("write", "replace", "nothing of C survives");
    if (t.type != c.type()) t = cast(std::move(t), c.type());
    return c.commit(std::move(t));
  }

  Erasure erasure = rule.erases() ? find_erasure(output, rule, t) : Erasure{};
  if (output.mask.has_matrix()) output.mask = Mask();  // it may share C's arrays, which would then be copied
  const auto accum =
      rule.accumulates ? std::optional(Binding{.op = output.accum, .swap_operands = output.swaps_accum}) : std::nullopt;
  WritePlan plan = choose_write(output, erasure, t);
  if (plan.method == Write::sparse_in_place && !write_sparse_in_place(c, accum, t)) {
    plan = choose_edits_or_merge(output, erasure, t);
  }
  constexpr const char* kNames[] = {"nothing", "dense-in-place", "sparse-in-place", "edits", "merge"};
  trace_step("write", kNames[static_cast<int>(plan.method)], plan.reason);
  switch (plan.method) {
    case Write::dense_in_place: return write_dense_in_place(c, accum, erasure, t);
    case Write::edits: return c.edit(erasure.listed, values_to_write(c, accum, to_sparse_form(std::move(t))));
    case Write::merge: return merge(c, accum, erasure, t);
    default: return;
  }
}

}  // namespace weft

#include "compute/elementwise.hpp"

#include "base/cells.hpp"
#include "base/trace.hpp"
#include "compute/apply.hpp"
#include "compute/backup.hpp"
#include "compute/build.hpp"
#include "compute/mask.hpp"
#include "storage/assemble.hpp"
#include "storage/convert.hpp"
#include "storage/splice.hpp"

namespace weft {
namespace {

// Splicing an entry in costs about as much as merging so many.
constexpr int64_t kSpliceShare = 16;

bool acts_as_scalar(const Matrix& matrix, bool is_read) {
  return matrix.form == Form::full && (matrix.iso || !is_read);
}

// What A's entries become where B has none.
Matrix unmatched(Binding f, Matrix a, const Type* type, const Fills* fills) {
  return fills ? apply(f, a, fills->b, type) : cast(std::move(a), type);
}

Matrix intersect_cells(Binding f, const Matrix& a, const Matrix& b, const Type* type, const Buffer& spare) {
  // With one bitmap between them, the result shares it.
  Matrix c = a.form == Form::full ? b : a;
  if (a.bitmap && b.bitmap && !same_pattern(a, b)) {
    c.bitmap = Buffer(c.cells(), 1);
    c.entries = sum_over_cells(c.cells(), 3, [&](int64_t first, int64_t length) {
      return and_cells(c.bitmap.as<int8_t>() + first, a.bitmap.as<int8_t>() + first, b.bitmap.as<int8_t>() + first,
                       false, length);
    });
  }
  if (c.entries == 0) return empty_matrix(type, c.rows, c.columns);
  if (const auto constant = constant_result(f, iso_value(a), iso_value(b), type)) {
    make_iso(c, type, constant->data());
    return c;
  }
  c.type = type;
  c.iso = false;
  c.values = spare ? spare : Buffer(c.cells(), type->size);
  const Schedule schedule = schedule_slots(a);
  Spec spec = f.spec(Family::intersect, "dense", &a, &b, &c);
  spec.variant = f.op->positional() ? BY_POSITION : 0;
  spec.work = schedule.work;
  const Launch launch(spec);
  const Backup backup(spare && launch.may_throw(), c);
  run_schedule(schedule, [&](weft_task& task, int) { launch.run(task); });
  return c;
}

Matrix intersect_rows(Binding f, const Matrix& a, const Matrix& b, const Type* type) {
  const auto constant = constant_result(f, iso_value(a), iso_value(b), type);
  const Schedule schedule = schedule_slots(a);
  Matrix c = result_shape(type, a, a.columns, schedule, constant.has_value());
  if (constant) make_iso(c, type, constant->data());
  Spec spec = f.spec(Family::intersect, "sparse", &a, &b, &c);
  spec.work = schedule.work;
  const Launch launch(spec);
  return assemble(std::move(c), schedule, [&](weft_task& task, int) { launch.run(task); });
}

Matrix intersect_as_planned(PairPlan::Method method, Binding f, const Matrix& a, const Matrix& b, const Type* type,
                            const Buffer& spare) {
  switch (method) {
    case PairPlan::none: return empty_matrix(type, a.rows, a.columns);
    case PairPlan::with_scalar: return apply(f, a, iso_value(b), type, spare);
    case PairPlan::by_slot: return with_values(a, intersect(f, flattened(a), flattened(b), type));
    case PairPlan::by_cell: return intersect_cells(f, a, b, type, spare);
    default: return intersect_rows(f, a, b, type);
  }
}

Matrix merge_rows(Binding f, Matrix a, Matrix b, const Type* type, const Fills* fills) {
  const auto constant = constant_union(f, a, b, type, fills);
  align_rows(a, b);
  const Schedule schedule = schedule_slots(a, &b);
  Matrix c = result_shape(type, a, a.columns, schedule, constant.has_value());
  if (constant) make_iso(c, type, constant->data());
  const FillValues fill_values(f, fills);
  Spec spec = f.spec(Family::merge, "sparse", &a, &b, &c);
  spec.variant = fills ? WITH_FILL : 0;
  spec.bypass_a = spec.bypass_b = !fills;
  spec.work = schedule.work;
  Launch launch(spec);
  launch.frame.arguments = fill_values.arguments();
  return assemble(std::move(c), schedule, [&](weft_task& task, int) { launch.run(task); });
}

Matrix unite_into_dense(Binding f, Matrix a, Matrix b, const Type* type, const Fills* fills) {
  if (!fills && a.type == type) {
    DenseUpdate(a, f, std::move(b)).run();  // in A's own arrays, if nobody else holds them
    return a;
  }
  if (const auto constant = constant_union(f, a, b, type, fills)) {
    make_iso(a, type, constant->data());
    DenseUpdate(a, std::nullopt, with_values(std::move(b), a)).run();
    return a;
  }
  // Filling all of A first would show a user's operator a fill where B has an entry.
  if (fills && f.op->user)
    return merge_rows(f, to_sparse_form(std::move(a)), to_sparse_form(std::move(b)), type, fills);
  Matrix c = unmatched(f, a, type, fills);
  DenseUpdate(c, f, a, std::move(b), fills).run();
  return c;
}

// The union in B's places is small. Everywhere else it is A.
Matrix splice_union(Binding f, Matrix a, Matrix b, const Type* type, const Fills* fills) {
  if (fills && f.op->user) return merge_rows(f, std::move(a), std::move(b), type, fills);  // as above
  Matrix partners = f.passes_b() && !fills && f.op->z == type ? empty_matrix(a.type, a.rows, a.columns)
                                                              : apply_mask(a, Mask::structure_of({b}));
  const Changes changes{.entries = unite(f, std::move(partners), std::move(b), type, fills)};
  return splice(unmatched(f, std::move(a), type, fills), changes);
}

}  // namespace

const char* PairPlan::name() const {
  constexpr const char* kNames[] = {"none", "copy",       "with-scalar", "by-slot", "by-cell",
                                    "walk", "into-dense", "splice",      "merge"};
  return kNames[method];
}

PairPlan choose_intersection(Binding f, const Matrix& a, const Matrix& b) {
  if (a.entries == 0 || b.entries == 0) return {.method = PairPlan::none, .reason = "an operand is empty"};
  const bool b_is_scalar = acts_as_scalar(b, f.reads_b());
  if (b_is_scalar || acts_as_scalar(a, f.reads_a())) {
    return {.method = PairPlan::with_scalar, .swaps = !b_is_scalar, .reason = "an operand is alike everywhere"};
  }
  if (a.dense() && b.dense()) return {.method = PairPlan::by_cell, .reason = "both are dense"};
  const bool b_is_shorter = !b.dense() && (a.dense() || b.entries < a.entries);
  // Comparing a device's indices would fetch them.
  const bool on_host = !a.indices.is_remote() && !b.indices.is_remote();
  if (!f.op->positional() && (on_host ? equal_patterns(a, b) : same_pattern(a, b))) {
    return {.method = PairPlan::by_slot, .reason = "they have one pattern"};
  }
  return {.method = PairPlan::walk_a, .swaps = b_is_shorter, .reason = "the sparser operand bounds the result"};
}

PairPlan choose_union(Binding f, const Matrix& a, const Matrix& b, const Type* type, bool has_fills) {
  if (a.entries == 0 || b.entries == 0) {
    return {.method = PairPlan::only_a, .swaps = b.entries > 0, .reason = "an operand is empty"};
  }
  if (a.form == Form::full && b.form == Form::full) return choose_intersection(f, a, b);
  if (a.entries == b.entries && a.form == b.form) {
    // Whether a union is iso must not depend on whether its operands share arrays.
    const PairPlan paired = choose_intersection(f, a, b);
    const bool all_pair = paired.method == PairPlan::by_slot || same_pattern(a, b);
    if (all_pair && !constant_result(f, iso_value(a), iso_value(b), type)) return paired;
  }
  if (a.dense() || b.dense()) {
    return {.method = PairPlan::into_dense, .swaps = b.form > a.form, .reason = "the result is as dense as an operand"};
  }
  // With fills, splicing takes a pass over the longer one's values and then copies them.
  const int64_t share = has_fills ? kSpliceShare * kSpliceShare : kSpliceShare;
  if (std::min(a.entries, b.entries) < std::max(a.entries, b.entries) / share) {
    return {.method = PairPlan::splice_b, .swaps = a.entries < b.entries, .reason = "one operand is much shorter"};
  }
  return {.method = PairPlan::merge_rows, .reason = "both are sparse"};
}

Matrix intersect(Binding f, const Matrix& a, const Matrix& b, const Type* type, const Buffer& spare) {
  const PairPlan plan = choose_intersection(f, a, b);
  trace_step("intersect", plan.name(), plan.reason);
  if (plan.swaps) return intersect_as_planned(plan.method, f.swapped(), b, a, type, spare);
  return intersect_as_planned(plan.method, f, a, b, type, spare);
}

Matrix unite(Binding f, Matrix a, Matrix b, const Type* type, const Fills* fills, const Buffer& spare) {
  const PairPlan plan = choose_union(f, a, b, type, fills != nullptr);
  trace_step("unite", plan.name(), plan.reason);
  const Fills swapped_fills = fills ? Fills{.a = fills->b, .b = fills->a} : Fills{};
  if (plan.swaps) {
    f = f.swapped();
    std::swap(a, b);
    if (fills) fills = &swapped_fills;
  }
  switch (plan.method) {
    case PairPlan::only_a: return unmatched(f, std::move(a), type, fills);
    case PairPlan::into_dense: return unite_into_dense(f, std::move(a), std::move(b), type, fills);
    case PairPlan::splice_b: return splice_union(f, std::move(a), std::move(b), type, fills);
    case PairPlan::merge_rows: return merge_rows(f, std::move(a), std::move(b), type, fills);
    default: return intersect_as_planned(plan.method, f, a, b, type, spare);
  }
}

}  // namespace weft

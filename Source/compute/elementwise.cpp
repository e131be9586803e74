#include "compute/elementwise.hpp"

#include <cstring>

#include "compute/apply.hpp"
#include "compute/build.hpp"
#include "compute/offload/offload.hpp"
#include "kernels/plans.h"
#include "storage/assemble.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

bool equal(const Value& a, const Value& b, const Type* type) {
  return std::memcmp(a.data(), b.data(), type->size) == 0;
}

// What A's entries become where B has none.
Matrix unmatched(Binding f, const Matrix& a, const Type* type, const Scalar* fill) {
  return fill ? apply(f, a, *fill, type) : cast(a, type);
}

// The one value of a union, if its matched entries and both kinds of unmatched ones agree.
std::optional<Value> constant_union(Binding f, const Matrix& a, const Matrix& b, const Type* type, const Fills* fills) {
  const auto alone = [&](Binding g, const Matrix& matrix, const Scalar* fill) -> std::optional<Value> {
    if (fill) return constant_result(g, iso_value(matrix), *fill, type);
    return matrix.iso ? std::optional(cast_scalar(iso_value(matrix), type)) : std::nullopt;
  };
  const auto only_a = alone(f, a, fills ? &fills->b : nullptr);
  const auto only_b = only_a ? alone(f.swapped(), b, fills ? &fills->a : nullptr) : std::nullopt;
  if (!only_b || !equal(*only_a, *only_b, type)) return std::nullopt;
  auto both = constant_result(f, iso_value(a), iso_value(b), type);
  return both && equal(*both, *only_a, type) ? both : std::nullopt;
}

void make_dense_writable(Matrix& c, bool stays_iso) {
  if (!stays_iso) {
    if (c.iso) c = expand_iso(c);
    c.values.make_writable(c.cells() * c.type->size);
  }
  if (c.form == Form::bitmap) c.bitmap.make_writable(c.cells());
}

}  // namespace

Matrix intersect(Binding f, const Matrix& a, const Matrix& b, const Type* type, const Buffer& spare) {
  if (a.entries == 0 || b.entries == 0) return empty_matrix(type, a.rows, a.columns);
  if (!a.dense() && !f.op->positional() && same_pattern(a, b) && !device::enabled()) {
    return with_values(a, intersect(f, flattened(a), flattened(b), type));
  }
  if (b.form == Form::full && (b.iso || !f.reads_b())) return apply(f, a, iso_value(b), type, spare);
  const bool b_leads = a.form == Form::full && (a.iso || !f.reads_a());
  if (b_leads || (!b.dense() && (a.dense() || b.entries < a.entries))) return intersect(f.swapped(), b, a, type, spare);

  const auto constant = constant_result(f, iso_value(a), iso_value(b), type);
  if (device::enabled())
    if (auto t = offload::intersect(f, a, b, type, constant)) return std::move(*t);
  const Plan plan = plan_slots(a);
  Matrix c = result_shape(type, a, a.columns, plan, constant.has_value());
  if (a.dense()) {
    c.form = std::min(a.form, b.form);
    c.wide = false;
    if (c.form == Form::bitmap) c.bitmap = Buffer(c.cells(), 1);
    if (!constant) c.values = spare && c.form == Form::full ? spare : Buffer(c.cells(), type->size);
  }
  if (constant) make_iso(c, type, constant->data());
  Spec spec = f.spec(Family::intersect, a.dense() ? "dense" : "sparse", &a, &b, &c);
  spec.variant = a.dense() && f.op->positional() ? BY_POSITION : 0;
  spec.work = plan.work;
  const Launch launch(spec);
  const auto run = [&](weft_task& task, int) { launch.run(task); };
  if (!a.dense()) return assemble(std::move(c), plan, run);
  c.entries = run_plan(plan, run);
  if (same_pattern(a, b)) c.bitmap = a.bitmap;
  return c;
}

Matrix unite(Binding f, Matrix a, Matrix b, const Type* type, const Fills* fills, const Buffer& spare) {
  if (b.entries == 0) return unmatched(f, a, type, fills ? &fills->b : nullptr);
  if (a.entries == 0 || (b.dense() && b.form > a.form)) {
    const Fills swapped = fills ? Fills{fills->b, fills->a} : Fills{};
    return unite(f.swapped(), std::move(b), std::move(a), type, fills ? &swapped : nullptr);
  }
  // Whether a union is iso must not depend on whether its operands share arrays.
  if (b.form == Form::full || (same_pattern(a, b) && !constant_result(f, iso_value(a), iso_value(b), type))) {
    return intersect(f, a, b, type, spare);
  }

  const auto constant = constant_union(f, a, b, type, fills);
  if (device::enabled())
    if (auto t = offload::unite(f, a, b, type, fills, constant)) return std::move(*t);
  if (fills && f.op->user && !constant) {
    // The dense method below would show a user's operator a fill where B has an entry.
    a = to_sparse_form(std::move(a));
    b = to_sparse_form(std::move(b));
  }
  Matrix c;
  Plan plan;
  if (a.dense()) {
    // Start from A's entries as if B had none, and then write B's.
    c = constant ? a : unmatched(f, a, type, fills ? &fills->b : nullptr);
    make_dense_writable(c, constant.has_value());
    plan = plan_slots(b);
  } else {
    align_rows(a, b);
    plan = plan_slots(a, &b);
    c = result_shape(type, a, a.columns, plan, constant.has_value());
  }
  if (constant) make_iso(c, type, constant->data());

  const auto fill = [&](bool read, Scalar scalar, const Type* to) {
    return fills && read ? cast_scalar(scalar, to) : Value(to ? to->size : 1);
  };
  const Value x = fill(f.reads_a(), fills ? fills->a : Scalar{}, f.a_type());
  const Value y = fill(f.reads_b(), fills ? fills->b : Scalar{}, f.b_type());
  const fill_plan arguments{x.data(), y.data()};
  Spec spec = f.spec(a.dense() ? Family::update : Family::merge, a.dense() ? "dense" : "sparse", &a, &b, &c);
  spec.variant = fills ? WITH_FILL : 0;
  spec.bypass_a = !fills && !a.dense();
  spec.bypass_b = !fills;
  spec.work = plan.work;
  Launch launch(spec);
  launch.frame.plan = &arguments;
  const auto run = [&](weft_task& task, int) { launch.run(task); };
  if (!a.dense()) return assemble(std::move(c), plan, run);
  c.entries += run_plan(plan, run);
  return c;
}

DenseUpdate::DenseUpdate(Matrix& c, std::optional<Binding> f, const Matrix& b, const Mask& mask) : c_(c) {
  if (b.entries == 0) return;
  if (c.entries == 0 && b.iso) make_iso(c, c.type, cast_scalar(iso_value(b), c.type).data());
  const Operator second = moving_operator(Opcode::second, c.type);
  const bool stays_iso = c.iso && constant_union(f ? *f : Binding{&second}, c, b, c.type, nullptr);
  if (stays_iso && c.form == Form::full) return;
  make_dense_writable(c, stays_iso);
  plan_ = plan_slots(b);
  const weft_mask view = mask.view();
  Spec spec =
      f ? f->spec(Family::update, "accumulate", &c, &b, &c) : Spec{Family::update, "overwrite", 0, nullptr, &b, &c};
  spec.variant = f ? IN_PLACE : 0;
  spec.mask = mask.has_matrix() ? &view : nullptr;
  spec.bypass_b = true;
  spec.work = plan_.work;
  launch_.emplace(spec);
}

void DenseUpdate::run() {
  if (launch_) c_.entries += run_plan(plan_, [&](weft_task& task, int) { launch_->run(task); });
}

}  // namespace weft

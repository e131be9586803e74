#include "compute/update.hpp"

#include <cstring>
#include <deque>

#include "base/cells.hpp"
#include "base/gather.hpp"
#include "base/simd.hpp"
#include "compute/backup.hpp"
#include "compute/build.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

bool equal(const Value& a, const Value& b, const Type* type) {
  return std::memcmp(a.data(), b.data(), type->size) == 0;
}

Value cast_fill(const Scalar* fill, bool is_read, const Type* to) {
  return fill && is_read ? cast_scalar(*fill, to) : Value(to ? to->size : 1);
}

// Whether an update leaves every value of an iso C as it is.
bool keeps_its_one_value(const Matrix& c, std::optional<Binding> f, const Matrix& b) {
  const Operator second = moving_operator(Opcode::second, c.type);
  return c.iso && constant_union(f.value_or(Binding{&second}), c, b, c.type, nullptr);
}

void make_values_writable(Matrix& c) {
  if (c.iso) c = expand_iso(c);
  c.values.make_writable(c.slots() * c.type->size);
}

}  // namespace

FillValues::FillValues(Binding f, const Fills* fills)
    : x_(cast_fill(fills ? &fills->a : nullptr, f.reads_a(), f.a_type())),
      y_(cast_fill(fills ? &fills->b : nullptr, f.reads_b(), f.b_type())),
      arguments_{.x = x_.data(), .y = y_.data()} {}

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

DenseUpdate::DenseUpdate(Matrix& c, std::optional<Binding> f, Matrix b) : c_(c), b_(std::move(b)) {
  if (b_.entries == 0) return;
  if (f && f->passes_b() && f->op->z == c.type) f.reset();
  if (!f) b_ = cast(std::move(b_), c.type);
  const bool writes_values = !keeps_its_one_value(c, f, b_);
  if (!writes_values && c.form == Form::full) return;
  prepare(writes_values);
  overwrites_ = writes_values && !f;
  if (writes_values && f) start_kernel(*f, c, IN_PLACE);
}

DenseUpdate::DenseUpdate(Matrix& c, Binding f, const Matrix& a, Matrix b, const Fills* fills)
    : c_(c), b_(std::move(b)) {
  prepare(true);
  fills_.emplace(f, fills);
  start_kernel(f, a, fills ? WITH_FILL : 0);
  launch_->frame.arguments = fills_->arguments();
}

void DenseUpdate::prepare(bool writes_values) {
  if (writes_values) make_values_writable(c_);
  if (c_.form == Form::bitmap) c_.bitmap.make_writable(c_.cells());
  schedule_ = schedule_slots(b_);
}

void DenseUpdate::start_kernel(Binding f, const Matrix& a, int variant) {
  Spec spec = f.spec(Family::update, variant & IN_PLACE ? "accumulate" : "dense", &a, &b_, &c_);
  spec.variant = variant;
  spec.bypass_b = !(variant & WITH_FILL);
  spec.work = schedule_.work;
  launch_.emplace(spec);
}

// Values only move, so no kernel is compiled.
void DenseUpdate::overwrite_values(const weft_task& task) const {
  const weft_matrix b = b_.view();
  char* values = c_.values.as<char>();
  if (!b_.dense()) {
    return with_size(b.size, [&](auto size) {
      each_listed_cell(b, task, [=, step = b.iso ? 0 : size](int64_t cell, int64_t q) {
        std::memcpy(values + cell * size, b.values + q * step, size);
      });
    });
  }
  const row cells = task_slots(&b, &task);
  const int64_t count = cells.end - cells.begin;
  if (b_.form == Form::bitmap) {
    simd().loops.blend(c_.value(cells.begin), b_.value(cells.begin), b.iso, b.bitmap + cells.begin, count, b.size);
  } else if (b.iso) {
    repeat_item(c_.value(cells.begin), count, b.values, b.size);
  } else {
    std::memcpy(c_.value(cells.begin), b_.value(cells.begin), count * b.size);
  }
}

// Returns the entries that C gains.
int64_t DenseUpdate::mark_cells(const weft_task& task) const {
  const weft_matrix b = b_.view();
  int8_t* bitmap = c_.bitmap.as<int8_t>();
  if (b_.dense()) {
    const row cells = task_slots(&b, &task);
    return or_cells(bitmap + cells.begin, b.bitmap ? b.bitmap + cells.begin : nullptr, cells.end - cells.begin);
  }
  int64_t gained = 0;
  each_listed_cell(b, task, [&gained, bitmap](int64_t cell, int64_t) { gained += 1 - std::exchange(bitmap[cell], 1); });
  return gained;
}

// The cells of a sparse B's entries.
Buffer DenseUpdate::listed_cells() const {
  Buffer cells(b_.entries, sizeof(int64_t));
  run_schedule(schedule_, [&, b = b_.view()](weft_task& task, int) {
    each_listed_cell(b, task, [&](int64_t cell, int64_t q) { cells.as<int64_t>()[q] = cell; });
  });
  return cells;
}

// The bitmap is left for later, so only values need be put back.
void DenseUpdate::run_kernel_with_backup() {
  const Backup backup =
      b_.dense() ? Backup(true, c_) : Backup(true, c_.values, b_.entries, c_.type->size, listed_cells());
  run_schedule(schedule_, [&](weft_task& task, int) { launch_->run(task); });
  launch_.reset();
}

// Returns the entries that C gains.
int64_t DenseUpdate::run_task(weft_task task) const {
  if (launch_) launch_->run(task);
  if (overwrites_) overwrite_values(task);
  return c_.form == Form::bitmap ? mark_cells(task) : 0;
}

void DenseUpdate::run() {
  if (schedule_.tasks.empty()) return;
  if (launch_ && launch_->may_throw()) run_kernel_with_backup();
  c_.entries += run_schedule(schedule_, [&](weft_task& task, int) { task.count = run_task(task); });
}

void DenseUpdate::fold(Binding f, std::span<Matrix> parts) {
  std::deque<DenseUpdate> updates;
  for (const Matrix& part : parts.subspan(1)) {
    if (part.entries > 0) updates.emplace_back(parts[0], f, part);
  }
  if (updates.empty()) return;
  Schedule schedule = updates[0].schedule_;
  schedule.work *= std::ssize(updates);
  parts[0].entries += run_schedule(schedule, [&](weft_task& task, int) {
    int64_t gained = 0;
    for (const DenseUpdate& update : updates) gained += update.run_task(task);
    task.count = gained;
  });
}

SparseUpdate::SparseUpdate(Matrix& c, std::optional<Binding> f, Matrix b, Buffer slots)
    : c_(c), b_(f ? std::move(b) : cast(std::move(b), c.type)), slots_(std::move(slots)) {
  changes_ = !keeps_its_one_value(c, f, b_);
  if (!changes_) return;
  make_values_writable(c);
  b_.view();  // fetches a device's result now, while a failure can be reported
  if (!f) return;
  const Matrix values{.type = c.type, .rows = 1, .columns = c.entries, .form = Form::full}, terms = flattened(b_);
  Spec spec = f->spec(Family::fold, "accumulate", &values, &terms, &values);
  spec.work = b_.entries;
  launch_.emplace(spec);
}

void SparseUpdate::run() {
  if (!changes_) return;
  const Backup backup(launch_ && launch_->may_throw(), c_.values, b_.entries, c_.type->size, slots_);
  in_pieces(b_.entries, [&](int64_t first, int64_t last) {
    const int64_t* slots = slots_.as<int64_t>() + first;
    if (launch_) {
      const fold_task own{.slots = slots, .terms = b_.value(first), .count = last - first};
      weft_task task{.values = c_.value(0), .own = &own};
      return launch_->run(task);
    }
    with_size(c_.type->size, [&, to = c_.value(0), from = b_.value(first)](auto size) {
      const size_t step = b_.iso ? 0 : size;
      for (int64_t q = 0; q < last - first; q++) std::memcpy(to + slots[q] * size, from + q * step, size);
    });
  });
}

}  // namespace weft

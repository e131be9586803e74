#include "jit/launch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/trace.hpp"
#include "jit/chain.hpp"
#include "jit/settings.hpp"
#include "jit/tiers.hpp"

#define WEFT_DECLARE_GENERIC(name) extern "C" void weft_generic_##name(const weft_frame* frame, weft_task* task);
WEFT_FAMILIES(WEFT_DECLARE_GENERIC)

namespace weft {

using jit::Origin;

namespace {

#define WEFT_GENERIC(name) weft_generic_##name,
constexpr weft_kernel kGeneric[] = {WEFT_FAMILIES(WEFT_GENERIC)};
constexpr const char* kOriginNames[] = {"prejit", "memory", "disk", "compiled", "generic"};
constexpr weft_mask kNoMask = {};
constexpr weft_operator kNoOperator = {.x_size = 1, .y_size = 1, .z_size = 1};

std::atomic<uint64_t> launches_by_origin[std::size(kOriginNames)];
std::atomic<uint64_t> switched_launches, fusions;

size_t size_of(const Type* type) { return type ? type->size : 1; }

void no_cast(void* /*z*/, const void* /*x*/, size_t /*size*/) {}

weft_cast cast_if(bool wanted, const Type* to, const Type* from) {
  return wanted && can_cast(to, from) ? cast_function(to, from) : no_cast;
}

[[gnu::always_inline]] inline void set_view(weft_matrix& view, const Matrix* matrix, bool pattern_only) {
  view = matrix ? matrix->view() : kNoMask.matrix;
  if (pattern_only || !matrix) view.size = 1;
}

// What every build of a kernel reads. Field by field, because tiny calls would notice clearing the whole frame first.
void fill_frame(weft_frame& frame, const Spec& spec, const jit::Recipe& recipe) {
  const jit::Fields& fields = recipe.fields;
  const Monoid* monoid = fields.c_iso ? nullptr : spec.monoid;
  set_view(frame.a, spec.a, fields.c_iso);
  set_view(frame.b, spec.b, fields.c_iso);
  set_view(frame.c, spec.c, fields.c_iso);
  frame.mask = spec.mask ? *spec.mask : kNoMask;
  frame.op = spec.op && !fields.c_iso ? callable(*spec.op, spec.swap_operands, spec.swap_indices)
                                      : weft_operator{.x_size = 1, .y_size = 1, .z_size = size_of(recipe.z)};
  frame.add = monoid ? callable(*monoid->op) : kNoOperator;
  frame.neutral = fields.has_neutral ? neutral_value(monoid->op) : nullptr;
  frame.terminal = monoid ? monoid->terminal : nullptr;
  frame.prefetch = settings.tuning.prefetch;
  frame.field = spec.field ? &spec.field->calls : nullptr;
  frame.arguments = nullptr;
}

// What only the generic build reads.
void fill_generic(weft_frame& frame, const Spec& spec, const jit::Recipe& recipe) {
  const jit::Fields& fields = recipe.fields;
  const Type* a = spec.a ? spec.a->type : nullptr;
  const Type* b = spec.b ? spec.b->type : nullptr;
  const Type* c = spec.c ? spec.c->type : nullptr;
  frame.variant = spec.variant;
  frame.reads_a = fields.reads_a;
  frame.reads_b = fields.reads_b;
  frame.a_to_x = cast_if(fields.reads_a, recipe.x, a);
  frame.b_to_y = cast_if(fields.reads_b, recipe.y, b);
  frame.z_to_c = cast_if(c && recipe.z, c, recipe.z);
  frame.a_to_c = cast_if(fields.bypass_a, c, a);
  frame.b_to_c = cast_if(fields.bypass_b, c, b);
  frame.add_is_any = fields.add == Opcode::any;
}

// What a kernel's table entry is filed under, besides its key.
uint64_t definitions_hash(const jit::Definitions& definitions) {
  return definitions.hash ^ (definitions.has_text ? jit::state.text_settings_hash.load() : 0);
}

// A compiled kernel has inlined the operators that have text.
bool calls_users_function(const Spec& spec, const jit::Recipe& recipe, bool is_generic) {
  const jit::Fields& fields = recipe.fields;
  if (fields.op == Opcode::user && (is_generic || !fields.op_has_text)) return true;
  if (fields.add == Opcode::user && (is_generic || !fields.add_has_text)) return true;
  const auto lacks_text = [](const jit::Chain::Step& step) { return step.op && step.op->user && !step.op->user->hash; };
  return spec.chain && std::any_of(spec.chain->steps.begin(), spec.chain->steps.end(), lacks_text);
}

std::string shape_of(char name, const Matrix* matrix) {
  return matrix ? fmt::format("{}={}x{} ", name, matrix->rows, matrix->columns) : "";
}

}  // namespace

weft_operator callable(const Operator& op, bool swap_operands, bool swap_indices) {
  return {.function = op.function,
          .theta = op.theta,
          .x_size = size_of(swap_operands ? op.y : op.x),
          .y_size = size_of(swap_operands ? op.x : op.y),
          .z_size = size_of(op.z),
          .signature = op.signature,
          .is_users = op.opcode == Opcode::user,
          .copies_second = jit::copies_second(op.opcode),
          .swap_operands = swap_operands,
          .swap_indices = swap_indices,
          .ignores_row = (op.ignores & WEFT_IGNORES_ROW) != 0,
          .ignores_column = (op.ignores & WEFT_IGNORES_COLUMN) != 0};
}

Launch::Launch(const Spec& spec) : family_(spec.family) {
  const jit::Recipe recipe(spec);
  fill_frame(frame, spec, recipe);
  kernel_ = kGeneric[static_cast<int>(family_)];
  if (jit::state.control >= GxB_JIT_RUN) find_kernel(recipe, spec.work);
  may_throw_ = calls_users_function(spec, recipe, is_missing());
  if (observing()) describe(spec, recipe);
  if (spec.chain && is_missing()) return;
  if (is_missing()) fill_generic(frame, spec, recipe);
  launches_by_origin[static_cast<int>(origin_)].fetch_add(1, std::memory_order_relaxed);
}

void Launch::describe(const Spec& spec, const jit::Recipe& recipe) {
  const bool was_fetched = origin_ == Origin::disk || origin_ == Origin::compiled;
  if (was_fetched) profile_step("kernel", kOriginNames[static_cast<int>(origin_)]);
  if (!tracing() && !is_missing()) return;
  name_ = jit::kernel_name(recipe.fields.pack(), definitions_hash(recipe.definitions));
  if (tracing() && !(spec.chain && is_missing())) {
    description_ = fmt::format("{}{}{}method={} kernel={}", shape_of('A', spec.a), shape_of('B', spec.b),
                               shape_of('C', spec.c), *spec.method ? spec.method : jit::family_name(family_), name_);
  }
  started_ = seconds_now();
}

void Launch::find_kernel(const jit::Recipe& recipe, int64_t work) {
  const auto [entry, is_held] = jit::table_entry(recipe.fields.pack(), definitions_hash(recipe.definitions));
  if (is_held) held_.reset(&entry);
  Origin origin = Origin::memory;
  if (!entry.kernel && (entry.searched_epoch != jit::state.epoch || jit::state.strict)) {
    origin = jit::search(entry, recipe);
  }
  if (entry.prejit) origin = Origin::prejit;
  if (const weft_kernel kernel = entry.kernel) {
    kernel_ = kernel;
    origin_ = origin;
  } else if (held_ && !entry.failed && jit::state.control == GxB_JIT_ON) {
    kernel_ = nullptr;
    if (entry.counts_generic_time) jit::expect_work(entry, work);
  }
}

std::string Launch::why_missing() const {
  const int control = jit::state.control;
  if (control != GxB_JIT_ON) return std::string("control-") + jit::kControlNames[control];
  return kernel_ ? "compile-failed" : "not-yet-compiled";
}

void Launch::add_generic_time(double seconds) const {
  if (held_ && held_->counts_generic_time) jit::add_generic_time(*held_, seconds);
}

void Launch::run_while_missing(const weft_frame& own, weft_task& task) const {
  const weft_kernel compiled = held_->kernel;
  if (compiled && jit::state.control >= GxB_JIT_RUN) {
    if (!switched_) switched_ = true;
    return compiled(&own, &task);
  }
  const weft_kernel generic = kGeneric[static_cast<int>(family_)];
  if (!held_->counts_generic_time) return generic(&own, &task);
  const double start = seconds_now();
  generic(&own, &task);
  add_generic_time(seconds_now() - start);
}

void Launch::Release::operator()(jit::Entry* entry) const noexcept { entry->release(); }

Launch::~Launch() {
  if (switched_) switched_launches++;
  if (!name_.empty()) report();
}

void Launch::report() const try {
  constexpr double kMillisecond = 1e-3;
  const double seconds = seconds_now() - started_;
  if (settings.profile && is_missing()) profile::add_generic_launch(name_, why_missing(), seconds);
  if (description_.empty()) return;
  std::string line = fmt::format("{} time={:.3f}ms origin={}", description_, seconds / kMillisecond,
                                 kOriginNames[static_cast<int>(origin_)]);
  if (origin_ == Origin::generic) line += switched_ ? " switched=yes" : fmt::format(" why={}", why_missing());
  trace(line);
} catch (const std::exception&) {  // a lost line must not fail the operation
}

void jit::reset_launches() {
  for (std::atomic<uint64_t>& count : launches_by_origin) count = 0;
  switched_launches = fusions = 0;
}

void jit::count_fusion() { fusions++; }

Weft_Launches jit::launches() {
  const auto count = [](Origin origin) { return launches_by_origin[static_cast<int>(origin)].load(); };
  return {.prejit = count(Origin::prejit),
          .memory = count(Origin::memory),
          .disk = count(Origin::disk),
          .compiled = count(Origin::compiled),
          .generic = count(Origin::generic),
          .switched = switched_launches,
          .fused = fusions};
}

}  // namespace weft

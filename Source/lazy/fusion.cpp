#include "lazy/fusion.hpp"

#include <algorithm>

#include "base/trace.hpp"
#include "compute/map_kernel.hpp"
#include "compute/reduce.hpp"
#include "compute/select.hpp"

namespace weft::lazy {
namespace {

using Kind = jit::Chain::Kind;

// Whether a product can be computed in the pieces that its consumer works in, to the same bits and as evenly.
bool can_interleave(const Pull& pull) {
  constexpr int64_t kPiecesPerThread = 4;
  if (pull.slices || pull.row_bound > task_grain(0)) return false;
  const weft_matrix b = pull.b.view();
  const int64_t pieces = reduce_pieces(b.rows), threads = threads_for(pull.b.entries);
  for (int64_t k = 0; threads > 1 && k < pieces; k++) {
    const int64_t work =
        row_start(&b, piece_start(b.rows, pieces, k + 1)) - row_start(&b, piece_start(b.rows, pieces, k));
    if (work > pull.b.entries / (kPiecesPerThread * threads)) return false;
  }
  return true;
}

}  // namespace

Fusion::Fusion(const NodePtr& root, Use use) : use_(use), shape_(root->shape()), work_(shape_.slots()) {
  collect(root);
  const auto waiting = std::count_if(members_.begin(), members_.end(), [](const Member& m) { return !!m.lock; });
  if (waiting < (use == Use::store ? 2 : 1)) return;
  choose_stores();
  for (size_t k = members_.size(); k-- > 0;) members_[k].step = add_step(members_[k]);
  start_kernel();
  if (launch_ && launch_->is_missing()) {
    report_cut(launch_->why_missing());
    return;
  }
  allocate();
  ready_ = true;
}

Fusion::Member& Fusion::member(const NodePtr& node) {
  const auto is_newer = [](const Member& m, uint64_t serial) { return m.node->serial_ > serial; };
  const auto place = std::lower_bound(members_.begin(), members_.end(), node->serial_, is_newer);
  return place != members_.end() && place->node == node ? *place : *members_.insert(place, {node});
}

void Fusion::collect(const NodePtr& root) {
  member(root);
  for (size_t k = 0; k < members_.size(); k++) {  // NOLINT(modernize-loop-convert): it adds members as it goes
    Node& node = *members_[k].node;
    if (node.computed()) continue;
    std::unique_lock lock(node.mutex_);
    if (node.pull_ && (use_ == Use::select || !can_interleave(*node.pull_))) {
      report_cut(use_ == Use::select ? "product-into-select" : node.pull_->slices ? "sliced-product" : "uneven-rows");
      node.finish(node.run_pull());
    }
    if (node.computed()) continue;
    members_[k].lock = std::move(lock);
    for (const NodePtr& operand : node.operands_) {
      if (operand) member(operand).inner_uses++;
    }
  }
  for (Member& m : members_) m.visible = count_holders(m.node) > m.inner_uses + 1;
}

// Whether a member is an array that nothing will be able to reach after this pass.
bool Fusion::is_spare(const Member& array) const {
  if (array.lock || array.node->is_scalar()) return false;
  const Buffer& values = array.node->result_.values;
  int64_t holders = 0;
  for (const Member& m : members_) {
    if (m.lock || m.node->result_.values.identity() != values.identity()) continue;
    if (m.visible || m.needed_later) return false;
    holders++;
  }
  return values.held_by(holders);
}

bool Fusion::holds_spare(const Member& step, const Type* type) {
  return std::any_of(step.node->operands_.begin(), step.node->operands_.end(), [&](const NodePtr& operand) {
    if (!operand) return false;
    const Member& m = member(operand);
    return m.lock ? !m.visible && m.inner_uses == 1 && holds_spare(m, type)
                  : operand->shape_.type == type && is_spare(m);
  });
}

void Fusion::choose_stores() {
  for (Member& m : members_) {
    if (!m.lock) continue;
    const Node& node = *m.node;
    const bool lives_on = m.visible || m.needed_later;
    // A select can fail after it has begun, so it must overwrite nothing.
    m.stored = use_ != Use::select &&
               (node.pull_ || (use_ == Use::store && &m == &members_[0]) ||
                (m.visible && (node.was_needed_ || node.is_costly_ || holds_spare(m, node.shape_.type))));
    for (const NodePtr& operand : node.operands_) {
      if (operand && lives_on && !m.stored) member(operand).needed_later = true;
    }
  }
}

// Equal steps are made once. Scalars are never compared, so that the kernel does not depend on their values.
int Fusion::add_step(const Member& m) {
  const Node& node = *m.node;
  jit::Chain::Step step{node.is_scalar() ? Kind::scalar : Kind::array, node.shape_.type};
  chain_step argument{.input = m.lock ? nullptr : node.result_.values.data()};
  if (m.lock && !node.pull_) {
    step.kind = node.kind_;
    step.op = node.op_;
    argument.function = node.op_ ? node.op_->function : nullptr;
    for (size_t k = 0; k < step.inputs.size(); k++) {
      if (node.operands_[k]) step.inputs[k] = member(node.operands_[k]).step;
    }
  }
  const bool is_unique = node.is_scalar() || (m.lock && node.pull_);
  for (size_t k = 0; !is_unique && k < chain_.steps.size(); k++) {
    if (chain_.steps[k] == step && arguments_[k].input == argument.input) return static_cast<int>(k);
  }
  chain_.steps.push_back(step);
  arguments_.push_back(argument);
  return static_cast<int>(chain_.steps.size()) - 1;
}

void Fusion::start_kernel() {
  if (members_.size() == 1) return;  // a product, which needs no more
  // The last step goes where the task says.
  for (const Member& m : members_) chain_.steps[m.step].stored |= m.stored && !m.node->pull_ && &m != &members_[0];
  const Matrix slots = flattened(shape_), result{.type = shape_.type, .form = Form::full};
  const Operator identity = moving_operator(Opcode::identity, shape_.type);
  launch_.emplace(Spec{.family = Family::map,
                       .method = "fused",
                       .variant = FUSED,
                       .a = &slots,
                       .c = &result,
                       .op = &identity,
                       .chain = &chain_});
  launch_->frame.arguments = arguments_.data();
}

void Fusion::allocate() {
  outputs_.resize(chain_.steps.size());
  for (const Member& m : members_) {
    Buffer& output = outputs_[m.step];
    if (!m.stored || output) continue;
    const Type* type = m.node->shape_.type;
    std::optional<Pull>& pull = m.node->pull_;
    if (pull && pull->sums.type && !pull->sums.iso) output = pull->own_sums().values;
    // A product is written before the steps read their arrays, so only a step can take one over.
    for (const Member& array : members_) {
      if (!pull && !output && array.node->shape_.type == type && is_spare(array)) output = array.node->result_.values;
    }
    if (output) overwritten_.push_back({.type = type, .values = output});
    if (!output) output = Buffer(shape_.slots(), type->size);
    arguments_[m.step].output = output.data();
    if (!pull) continue;
    arguments_[m.step].input = output.data();
    products_.push_back(
        {std::make_unique<PullKernel>(pull->semiring, pull->u, pull->b, output.data(), pull->sums.type != nullptr),
         output.as<char>(), pull->sums.iso ? &pull->sums : nullptr});
    work_ += pull->b.entries;
  }
  shape_.values = outputs_.back();
}

// For the operands that the pass overwrites, since its nodes may be computed again after a failure.
std::vector<Backup> Fusion::back_up(const Monoid* add) const {
  const bool may_throw =
      (add && add->op->user) || (launch_ && launch_->may_throw()) ||
      std::any_of(products_.begin(), products_.end(), [](const Interleaved& p) { return p.kernel->may_throw(); });
  std::vector<Backup> backups;
  for (const Matrix& array : overwritten_) {
    if (may_throw) backups.emplace_back(true, array.values, shape_.slots(), array.type->size);
  }
  return backups;
}

std::string Fusion::calls(const char* last) const {
  std::string names;
  for (auto m = members_.rbegin(); tracing() && m != members_.rend(); ++m) {
    const Node& node = *m->node;
    if (!m->lock) continue;
    names += node.pull_ ? "product" : node.kind_ == Kind::choose ? "mask" : node.op_ ? display_name(*node.op_) : "cast";
    names += m->stored ? "(stored)," : ",";
  }
  if (!last && !names.empty()) names.pop_back();
  return last ? names + last : names;
}

void Fusion::fill(int64_t first, int64_t last, void* values) const {
  for (const auto& [kernel, sums, start] : products_) {
    if (start) fill_items(sums + first * start->type->size, last - first, start->value(0), start->type->size);
    kernel->run(first, last);
  }
  weft_task task = flat_task(first, last, values);
  if (launch_) launch_->run(task);
}

void Fusion::finish() noexcept {
  for (Member& m : members_) {
    if (m.lock) m.node->was_needed_ = true;
    if (m.stored) m.node->finish({.type = m.node->shape_.type, .values = outputs_[m.step]});
  }
}

void Fusion::store() {
  report_fusion(calls(nullptr));
  const std::vector<Backup> backups = back_up(nullptr);
  const int64_t slots = shape_.slots(), pieces = reduce_pieces(slots);
  parallel_tasks(pieces, threads_for(work_), [&](int64_t k, int) {
    const int64_t first = piece_start(slots, pieces, k);
    fill(first, piece_start(slots, pieces, k + 1), shape_.value(first));
  });
  finish();
}

Value Fusion::sum(const Monoid& add) {
  report_fusion(calls("reduce"));
  const std::vector<Backup> backups = back_up(&add);
  Value total = reduce(
      add, {shape_, work_, [&](int64_t first, int64_t last, void*, void* values) { fill(first, last, values); }});
  finish();
  return total;
}

Matrix Fusion::select(Binding f, Scalar scalar) {
  report_fusion(calls("select"));
  Matrix kept = weft::select(
      f, {shape_, work_, [&](int64_t first, int64_t last, void*, void* values) { fill(first, last, values); }}, scalar);
  finish();
  return kept;
}

void Fusion::fall_back(FunctionRef<void()> run) {
  members_.clear();
  const double start = seconds_now();
  run();
  if (launch_) launch_->add_generic_time(seconds_now() - start);
}

}  // namespace weft::lazy

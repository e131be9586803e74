// A call becomes up to three nodes: for its operator, its accumulator and its mask. It is left to run at once wherever
// its result could differ from theirs in pattern, in form or in being iso, since those decide the order of a later sum.
#include "lazy/record.hpp"

#include <algorithm>

#include "lazy/waiting.hpp"

namespace weft::lazy {
namespace {

using Kind = Node::Kind;

constexpr size_t kMostSteps = 32;
// A call that comes again with the same objects is in a loop. Cutting there gives every turn the same kernel.
constexpr int kMostRepeats = 2;

bool can_fuse(const Operator* op) {
  if (!op) return true;
  const bool positional = op->user ? op->signature > WEFT_BINARY : op->positional();
  return holds_or_cut(op->pure(), "impure-operator") && holds_or_cut(!positional, "positional");
}

bool is_constant(const Matrix& matrix) { return matrix.form == Form::full && matrix.iso; }

bool keeps_form(const Matrix& pattern, const Object& c) {
  if (const auto form = dense_form(pattern, c.controls); form || pattern.dense()) return form == pattern.form;
  return same_pattern(conform(pattern_of(pattern), c.controls), pattern);
}

NodePtr waiting_node(const Object& object) {
  const std::shared_ptr<Deferred> result = object.deferred();
  auto* node = dynamic_cast<Node*>(result.get());
  return node && !node->computed() ? node->shared_from_this() : nullptr;
}

// An object as a chain sees it: a node that is still waiting, or else its stored matrix.
class Version {
 public:
  Version() = default;
  explicit Version(const Object& object) : node_(waiting_node(object)) {
    matrix_ = node_ ? &node_->shape() : &object.settled();
  }

  const Matrix* operator->() const { return matrix_; }
  const Matrix& operator*() const { return *matrix_; }
  explicit operator bool() const { return matrix_ != nullptr; }
  NodePtr node() const { return node_ ? node_ : std::make_shared<Node>(*matrix_); }

 private:
  NodePtr node_;
  const Matrix* matrix_ = nullptr;
};

class Recorder {
 public:
  Recorder(const Destination& to, const Matrix& pattern, uint64_t call) : to_(to), pattern_(pattern), call_(call) {
    pattern_.values = {};
    pattern_.iso = false;
  }

  NodePtr scalar(Scalar value) const {
    return std::make_shared<Node>(constant_matrix(value.type, pattern_.rows, pattern_.columns, value.value));
  }

  // With no array to read, the step is folded at once.
  NodePtr apply(const Operator* op, NodePtr x, NodePtr y, const Type* type) const {
    if (!op && x->shape().type == type) return x;
    if (op && !op->reads_x()) x.reset();
    if (op && !op->reads_y()) y.reset();
    if ((x && !x->is_scalar()) || (y && !y->is_scalar()))
      return step(Kind::apply, op, {std::move(x), std::move(y)}, type);
    const Matrix a = x ? x->compute() : Matrix{}, b = y ? y->compute() : Matrix{};
    const Value value = op ? evaluate({op}, iso_value(a), iso_value(b), type) : cast_scalar(iso_value(a), type);
    return scalar({value.data(), type});
  }

  // What C becomes, or null.
  NodePtr written(NodePtr t) const {
    const Object& c = to_.c;
    const OutputRule rule = to_.rule();
    const bool reads_c = !rule.replaces_all;
    if (reads_c && c.entries() != pattern_.entries) return nullptr;  // before looking would merge C's edits
    const Version old = reads_c ? Version(c) : Version(), mask = to_.mask ? Version(*to_.mask) : Version();
    // Run at once, these two would not share the pattern's arrays, and sharing can decide whether a later result is
    // iso.
    if (pattern_.form != Form::full && (t->is_scalar() || (old && old->dense()))) return nullptr;
    if (old && !same_pattern(*old, pattern_)) return nullptr;
    if (mask && (to_.mask->by_column() != c.by_column() || mask->borrows())) return nullptr;
    const bool allows_all =
        !to_.complement && (!mask || (to_.structural && (mask->form == Form::full || same_pattern(*mask, pattern_))));
    const bool chooses = mask && !to_.structural && !to_.replace && old && old->form == Form::full &&
                         mask->form == Form::full && !mask->iso && mask->type->code != TypeCode::user;
    if (!holds_or_cut(allows_all || chooses, "mask")) return nullptr;

    const bool accumulates = rule.accumulates;
    t = accumulates ? apply(to_.accum, old.node(), std::move(t), c.type()) : apply(nullptr, std::move(t), {}, c.type());
    if (!chooses) return t;
    if (old->iso || (t->is_scalar() && accumulates)) return nullptr;  // run at once, C might stay iso
    Node::Operands operands = {std::move(t), old.node(), mask.node()};
    if (to_.complement) std::swap(operands[0], operands[1]);
    return step(Kind::choose, nullptr, std::move(operands), c.type());
  }

 private:
  NodePtr step(Kind kind, const Operator* op, Node::Operands operands, const Type* type) const {
    Matrix shape = pattern_;
    shape.type = type;
    return std::make_shared<Node>(std::move(shape), kind, op, std::move(operands), call_ + steps_++);
  }

  const Destination& to_;
  Matrix pattern_;
  uint64_t call_;
  mutable uint64_t steps_ = 0;
};

auto repeats(const Node& node, uint64_t call) {
  return std::count_if(node.ancestors().begin(), node.ancestors().end(),
                       [&](const Ancestor& step) { return step.call == call; });
}

// make() gives what C becomes. If that is too long a chain, the inputs to blame are computed and it is made again.
bool defer(const Destination& to, const Object* x, const Object* y, FunctionRef<NodePtr()> make) {
  NodePtr node = make();
  if (!node || node->computed()) return false;
  const uint64_t call = node->ancestors().back().call;
  const bool too_long = node->ancestors().size() > kMostSteps;
  if (too_long || repeats(*node, call) > kMostRepeats) {
    report_cut(too_long ? "too-long" : "loop");
    node.reset();
    const auto is_to_blame = [&](const Object& input) {
      const NodePtr waiting = waiting_node(input);
      return waiting && (too_long || repeats(*waiting, call) > 0);
    };
    for (const Object* input : {x, y, to.mask, static_cast<const Object*>(to.accum || to.mask ? &to.c : nullptr)}) {
      if (input && is_to_blame(*input)) input->complete();
    }
    node = make();
    if (!node || node->computed()) return false;
  }
  start_waiting(to.c, std::move(node));
  return true;
}

uint64_t call_hash(std::initializer_list<const void*> arguments) {
  constexpr uint64_t kGolden = 0x9e3779b97f4a7c15;
  uint64_t hash = 0;
  for (const void* argument : arguments) hash = (hash ^ hash >> 32 ^ reinterpret_cast<uintptr_t>(argument)) * kGolden;
  return hash;
}

NodePtr elementwise(const Destination& to, const Operator* op, Argument x, Argument y, Pairing pairing) {
  const Version a = x.object ? Version(*x.object) : Version(), b = y.object ? Version(*y.object) : Version();
  const Matrix all{.rows = to.c.stored_height(),
                   .columns = to.c.stored_width(),
                   .stored_rows = to.c.stored_height(),
                   .entries = saturating_product(to.c.rows(), to.c.columns()),
                   .form = Form::full};
  const Matrix& pattern = a && !is_constant(*a) ? *a : b && !is_constant(*b) ? *b : all;
  // A constant can join a chain only through a full C. Searches assign one under a mask at every step.
  if (!is_worth_deferring(pattern.entries) || (&pattern == &all && to.c.entries() != all.entries)) return nullptr;
  for (const Version& input : {a, b}) {
    if (input && input->borrows()) return nullptr;
    const bool fits = !input || same_pattern(*input, pattern) || (pairing == Pairing::both && is_constant(*input));
    if (!holds_or_cut(fits, "patterns-differ")) return nullptr;
  }
  // Asked this early so that a call under a short mask looks at nothing long.
  if (to.mask && !holds_or_cut(Version(*to.mask)->entries >= pattern.entries, "mask")) return nullptr;
  if (!can_fuse(op) || !can_fuse(to.accum) || !keeps_form(pattern, to.c) || !HeldBytes::fits()) return nullptr;

  const Recorder recorder(to, pattern, call_hash({op, to.accum, &to.c, x.object, y.object}));
  const auto node = [&](const Version& input, Scalar scalar) {
    return input ? input.node() : scalar.value ? recorder.scalar(scalar) : nullptr;
  };
  NodePtr t = node(a, x.scalar);
  if (op) t = recorder.apply(op, std::move(t), node(b, y.scalar), op->z);
  return recorder.written(std::move(t));
}

}  // namespace

bool defer_elementwise(const Destination& to, const Operator* op, Argument x, Argument y, Pairing pairing) {
  for (const Argument& input : {x, y}) {
    if (input.object && input.is_turned(to.c.by_column())) return false;
  }
  return defer(to, x.object, y.object, [&] { return elementwise(to, op, x, y, pairing); });
}

bool defer_result(const Destination& to, NodePtr t) {
  if (!can_fuse(to.accum) || !keeps_form(t->shape(), to.c)) return false;
  return defer(to, nullptr, nullptr, [&] { return Recorder(to, t->shape(), call_hash({to.accum, &to.c})).written(t); });
}

}  // namespace weft::lazy

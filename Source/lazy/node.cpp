#include "lazy/node.hpp"

#include <algorithm>

#include "compute/apply.hpp"
#include "compute/build.hpp"
#include "compute/elementwise.hpp"
#include "lazy/fusion.hpp"
#include "storage/convert.hpp"

namespace weft::lazy {
namespace {

std::atomic<uint64_t> next_serial = 0;

// Whether running an operator again would cost more than storing its result.
bool is_costly(const Operator& op) { return op.user || cost_of(op.opcode) == OperatorCost::costly; }

Matrix without_values(Matrix matrix) {
  matrix.values = {};
  return matrix;
}

}  // namespace

Node::Node(Matrix value)
    : shape_(without_values(value)), serial_(next_serial++), kind_(value.iso ? Kind::scalar : Kind::array) {
  holds_.add(shape_.type);
  finish(std::move(value));
}

Node::Node(Matrix shape, Kind kind, const Operator* op, Operands operands, uint64_t call)
    : shape_(std::move(shape)), serial_(next_serial++), kind_(kind), op_(op), operands_(std::move(operands)) {
  holds_.add(shape_.type);
  if (op) holds_.add(op);
  is_costly_ = op && is_costly(*op);
  for (const NodePtr& operand : operands_) {
    if (operand) inherit(*operand);
    if (!operand || operand->computed()) continue;
    is_costly_ |= operand->is_costly_;
    ancestors_.insert(ancestors_.end(), operand->ancestors_.begin(), operand->ancestors_.end());
  }
  ancestors_.push_back({serial_, call});
  std::sort(ancestors_.begin(), ancestors_.end());
  ancestors_.erase(std::unique(ancestors_.begin(), ancestors_.end()), ancestors_.end());
}

Node::Node(Matrix shape, Pull pull)
    : shape_(std::move(shape)), serial_(next_serial++), ancestors_{{serial_, serial_}}, pull_(std::move(pull)) {
  holds_.add(pull_->semiring.add);
  holds_.add(pull_->semiring.multiply.op);
  for (const Matrix* operand : {&pull_->u, &pull_->b, &pull_->sums}) hold(*operand);
  product_ = this;
}

void Node::finish(Matrix values) noexcept {
  result_ = with_values(shape_, std::move(values));
  operands_ = {};
  pull_.reset();
  held_bytes_.reset();
  held_bytes_.add(result_.values);
  computed_.store(true, std::memory_order_release);
}

// The pattern is left out, since the result will need it too.
void Node::add_to(Holdings& holdings) {
  if (!holdings.is_new(this)) return;
  if (computed()) {
    if (!has_object) holdings.add(result_.values);
    return;
  }
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || computed()) return;
  if (has_object) holdings.add_result(saturating_product(shape_.slots(), static_cast<int64_t>(shape_.type->size)));
  if (pull_) {
    for (const Matrix* operand : {&pull_->u, &pull_->b, &pull_->sums}) holdings.add(*operand);
  }
  for (const NodePtr& operand : operands_) {
    if (operand) operand->add_to(holdings);
  }
}

Matrix Node::run_step() const {
  const auto& [x, y, condition] = operands_;
  // An operand that nothing else can reach may be overwritten.
  const auto is_last_use = [&](const NodePtr& operand) {
    return count_holders(operand) == std::count(operands_.begin(), operands_.end(), operand);
  };
  if (kind_ == Kind::choose) {
    Matrix source = apply_mask(x->result_, Mask::values_of({condition->result_}));
    Matrix copy;
    Matrix& chosen = is_last_use(y) ? y->result_ : copy = y->result_;
    chosen = expand_iso(chosen);
    DenseUpdate(chosen, std::nullopt, std::move(source)).run();
    return chosen;
  }
  const auto is_array = [](const NodePtr& operand) { return operand && !operand->is_scalar(); };
  Buffer spare;
  for (const NodePtr& operand : operands_) {
    if (!is_array(operand) || operand->shape_.type != shape_.type || !is_last_use(operand)) continue;
    if (operand->result_.values.writable()) spare = operand->result_.values;
  }
  if (!op_) return cast(x->result_, shape_.type);
  if (is_array(x) && is_array(y))
    return intersect({op_}, flattened(x->result_), flattened(y->result_), shape_.type, spare);
  const NodePtr &array = is_array(x) ? x : y, &scalar = is_array(x) ? y : x;
  return apply({op_, !is_array(x)}, flattened(array->result_), scalar ? iso_value(scalar->result_) : Scalar{},
               shape_.type, spare);
}

Matrix& Pull::own_sums() {
  sums = expand_iso(sums);
  sums.values.make_writable(sums.entries * sums.type->size);
  return sums;
}

Matrix Node::run_pull() {
  Matrix* sink = pull_->sums.type ? &pull_->own_sums() : nullptr;
  Result product = multiply_by_pull(pull_->semiring, pull_->u, pull_->b, pull_->slices.get(), sink);
  return sink ? *sink : std::move(product.t.matrix);
}

const Matrix& Node::compute_alone() {
  if (computed()) return result_;
  const std::lock_guard lock(mutex_);
  if (computed()) return result_;
  for (const NodePtr& operand : operands_) {
    if (operand) operand->compute_alone();
  }
  finish(pull_ ? run_pull() : run_step());
  return result_;
}

Matrix Node::compute() {
  if (computed() || ancestors_.size() == 1) return compute_alone();
  Fusion fusion(shared_from_this(), Fusion::Use::store);
  if (fusion.ready()) {
    fusion.store();
  } else {
    fusion.fall_back([&] { compute_alone(); });
  }
  return result_;
}

std::optional<Value> Node::sum(const Monoid& add) {
  if (computed()) return std::nullopt;
  Fusion fusion(shared_from_this(), Fusion::Use::sum);
  if (fusion.ready()) return fusion.sum(add);
  fusion.fall_back([&] { compute_alone(); });
  return std::nullopt;
}

std::optional<Matrix> Node::select(Binding f, Scalar scalar) {
  if (computed() || was_needed_ || is_costly_) return std::nullopt;
  Fusion fusion(shared_from_this(), Fusion::Use::select);
  if (fusion.ready()) return fusion.select(f, scalar);
  fusion.fall_back([&] { compute_alone(); });
  return std::nullopt;
}

}  // namespace weft::lazy

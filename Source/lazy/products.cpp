// Deferred multiplications and Kronecker products.
#include "compute/kronecker.hpp"
#include "compute/reduce.hpp"
#include "compute/select.hpp"
#include "lazy/record.hpp"
#include "lazy/waiting.hpp"
#include "storage/convert.hpp"

namespace weft::lazy {
namespace {

// Whether a sum has the same bits in any order.
bool is_exact(const Monoid& add) {
  return !add.user && add.op->z->code < TypeCode::fp32 && add.op->opcode != Opcode::any;
}

// A product under a sparse mask, which a reduce sums as it appears. It is stored all the same, because computing it
// again for a later read would cost far more than that.
class MaskedProduct final : public Pending {
 public:
  explicit MaskedProduct(Multiplication product) : inputs_(std::move(product)) {
    inputs_->a.derived = inputs_->b.derived = nullptr;  // their objects may change or end first
    inputs_->mask = inputs_->mask.detached();
    holds_.add(inputs_->semiring.add);
    holds_.add(inputs_->semiring.multiply.op);
    hold(inputs_->a.matrix);
    hold(inputs_->b.matrix);
    hold(inputs_->mask.matrix());
    product_ = this;
  }

  int64_t entries() const override { return -1; }

  Matrix compute() override {
    const std::lock_guard lock(mutex_);
    if (inputs_) run(nullptr);
    return result_;
  }

  void add_to(Holdings& holdings) override {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock || !inputs_) return;
    holdings.add(inputs_->a.matrix);
    holdings.add(inputs_->b.matrix);
    holdings.add(inputs_->mask.matrix());
  }

  std::optional<Value> sum(const Monoid& add) override {
    const std::lock_guard lock(mutex_);
    if (!inputs_) return std::nullopt;
    if (!holds_or_cut(is_exact(add), "order-of-sum")) return std::nullopt;
    const ReduceKernel kernel(add, inputs_->semiring.type(), false, inputs_->mask.matrix().entries);
    Value total = cast_scalar({add.identity, add.op->z}, add.op->z);
    int64_t seen = 0;
    std::mutex adding;
    const auto add_piece = [&](void* values, int64_t count) {
      Value piece(add.op->z->size);
      if (!kernel.run(piece.data(), values, nullptr, count)) return;
      const std::lock_guard turn(adding);
      add_into(add, total.data(), piece.data());
      seen += count;
    };
    const Observer observer = add_piece;
    run(&observer);
    if (seen == 0 || seen != result_.entries) return std::nullopt;
    report_fusion("product(stored),reduce");
    return total;
  }

 private:
  void run(const Observer* observer) {
    Multiplication product = *inputs_;
    product.observer = observer;
    Result result = multiply(std::move(product));
    result_ = oriented(result.masked ? std::move(result.t) : apply_mask(std::move(result.t), inputs_->mask), false);
    inputs_.reset();
    held_bytes_.reset();
    computed_ = true;
  }

  std::optional<Multiplication> inputs_;
};

// A sparse Kronecker product, which a select reads without its being stored.
class KroneckerProduct final : public Pending {
 public:
  KroneckerProduct(Binding f, const Matrix& a, const Matrix& b, const FormControls& controls)
      : factors_(std::in_place, f, a, b, hints_wide(controls.widths)), shape_(conform(factors_->shape(), controls)) {
    holds_.add(f.op);
    hold(a);
    hold(b);
  }

  int64_t entries() const override { return shape_.entries; }

  Matrix compute() override {
    const std::lock_guard lock(mutex_);
    if (factors_) result_ = factors_->compute();
    factors_.reset();
    held_bytes_.reset();
    computed_ = true;
    return result_;
  }

  std::optional<Matrix> select(Binding f, Scalar scalar) override {
    const std::lock_guard lock(mutex_);
    if (!factors_ || was_needed_.exchange(true) || (shape_.iso && !f.op->positional())) return std::nullopt;
    report_fusion("kronecker,select");
    return factors_->stream(shape_, [&](const Stream& stream) { return weft::select(f, stream, scalar); });
  }

 private:
  std::optional<Kronecker> factors_;
  const Matrix shape_;
};

// Whether C becomes just the masked T.
bool is_replaced(const Destination& to, const Type* type) { return to.c.type() == type && to.rule().replaces_all; }

bool may_hold(BoundSemiring semiring, const Operand& a, const Operand& b) {
  return !a.matrix.borrows() && !b.matrix.borrows() &&
         holds_or_cut(semiring.add->op->pure() && semiring.multiply.op->pure(), "impure-operator") && HeldBytes::fits();
}

// A full vector times a matrix that is stored by column, with no mask.
bool defer_pull(Destination to, BoundSemiring semiring, Argument vector, Argument matrix) {
  const bool by_column = to.c.by_column();
  if (to.c.stored_height() != 1 || vector.is_turned(by_column) || !matrix.is_turned(by_column)) return false;
  if (vector.object->settled().form != Form::full) return false;
  const Operand u = vector.operand(by_column), operand = matrix.operand(by_column);
  const Matrix& b = operand.matrix;
  const bool is_constant = (u.matrix.iso || !semiring.multiply.reads_a()) && (b.iso || !semiring.multiply.reads_b());
  if (is_constant || b.entries == 0 || b.entries == INT64_MAX || (b.form != Form::sparse && b.form != Form::full))
    return false;
  if (!may_hold(semiring, u, operand)) return false;

  const Type* type = semiring.type();
  Pull pull{.semiring = semiring, .u = u.matrix, .b = b, .row_bound = operand.row_bound()};
  if (to.accum == semiring.add->op && to.c.type() == type && to.c.entries() == b.rows &&
      to.c.settled().form == Form::full) {
    pull.sums = to.c.settled();
    to.accum = nullptr;
  } else if (!holds_or_cut(operand.nonempty_rows() == b.rows, "empty-rows")) {
    return false;
  }
  if (operand.derived) pull.slices = slices_for(semiring, u.matrix, b, *operand.derived, /*of_transpose=*/false);
  const Matrix shape{
      .type = type, .rows = 1, .columns = b.rows, .stored_rows = 1, .entries = b.rows, .form = Form::full};
  return defer_result(to, std::make_shared<Node>(shape, std::move(pull)));
}

// An integer product of matrices under a long sparse mask, as in counting triangles.
bool defer_masked(const Destination& to, BoundSemiring semiring, Argument a, Argument b, MethodHint hint) {
  const Object& c = to.c;
  if (to.complement || c.rows() == 1 || c.columns() == 1 || semiring.type()->code >= TypeCode::fp32) return false;
  const Matrix& places = to.mask->settled();
  if (places.dense() || !is_worth_deferring(places.entries) || places.borrows() || places.type->code == TypeCode::user)
    return false;
  // A deferred product cannot reach a kept transpose, so one that is likely to want one runs now.
  if (a.is_turned(c.by_column()) || to.mask->by_column() != c.by_column() || !is_replaced(to, semiring.type()))
    return false;
  // So does a small product under a long mask, which gains nothing from fusion.
  if (!is_worth_deferring(a.object->entries())) return false;
  Multiplication product{.semiring = semiring,
                         .a = a.operand(c.by_column()),
                         .b = b.operand(c.by_column()),
                         .mask = to.take_mask(),
                         .hint = hint};
  if (!product.mask.is_list() || !may_hold(semiring, product.a, product.b)) return false;
  start_waiting(to.c, std::make_shared<MaskedProduct>(std::move(product)));
  return true;
}

}  // namespace

bool defer_product(const Destination& to, BoundSemiring semiring, Argument a, Argument b, MethodHint hint) {
  if (to.c.by_column()) {  // C' is B' * A'
    semiring = semiring.transposed();
    std::swap(a, b);
  }
  return to.mask ? defer_masked(to, semiring, a, b, hint) : defer_pull(to, semiring, a, b);
}

bool defer_kronecker(const Destination& to, const Operator* op, Argument first, Argument second) {
  if (to.mask) return false;
  const Matrix &x = first.object->settled(), &y = second.object->settled();
  const Matrix size{.rows = to.c.stored_height(),
                    .columns = to.c.stored_width(),
                    .entries = saturating_product(x.entries, y.entries)};
  if (size.entries == 0 || !is_worth_deferring(size.entries) || x.borrows() || y.borrows()) return false;
  if ((x.form == Form::full && y.form == Form::full) || dense_form(size, to.c.controls) || !is_replaced(to, op->z))
    return false;
  if (!holds_or_cut(op->pure(), "impure-operator") || !HeldBytes::fits()) return false;
  const bool by_column = to.c.by_column();
  const Matrix a = oriented(first.operand(by_column), false), b = oriented(second.operand(by_column), false);
  start_waiting(to.c,
                std::make_shared<KroneckerProduct>(Binding{.op = op, .swap_indices = by_column}, a, b, to.c.controls));
  return true;
}

}  // namespace weft::lazy

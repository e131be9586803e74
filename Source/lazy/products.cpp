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
class MaskedProduct final : public Result {
 public:
  MaskedProduct(Ring ring, const Operand& a, const Operand& b, const Mask& mask, MultiplyHints::Method method)
      : ring_(ring), method_(method), inputs_({a, b, mask}) {
    holds_.add(ring.add);
    holds_.add(ring.multiply.op);
    for (const Matrix* operand : {&a.matrix, &b.matrix, &mask.matrix()}) hold(*operand);
    product_ = this;
  }

  int64_t entries() const override { return -1; }

  Matrix compute() override {
    const std::lock_guard lock(mutex_);
    if (inputs_) run(nullptr);
    return result_;
  }

  std::optional<Value> sum(const Monoid& add) override {
    const std::lock_guard lock(mutex_);
    if (!inputs_) return std::nullopt;
    if (!is_exact(add)) return report_cut("order-of-sum"), std::nullopt;
    const Summer summer(add, ring_.add->op->z, false, inputs_->mask.matrix().entries);
    Value total = cast_scalar({add.identity, add.op->z}, add.op->z);
    int64_t seen = 0;
    std::mutex adding;
    const auto add_piece = [&](void* values, int64_t count) {
      Value piece(add.op->z->size);
      if (!summer.run(piece.data(), values, nullptr, count)) return;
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
  struct Inputs {
    Operand a, b;
    Mask mask;
  };

  void run(const Observer* observer) {
    const OnHost on_host;
    Product product = multiply(ring_, inputs_->a, inputs_->b, inputs_->mask, {method_, nullptr, observer});
    Matrix t = oriented(std::move(product.result), false);
    result_ = product.masked ? std::move(t) : apply_mask(std::move(t), inputs_->mask);
    inputs_.reset();
    kept_.reset();
    computed_ = true;
  }

  const Ring ring_;
  const MultiplyHints::Method method_;
  std::optional<Inputs> inputs_;
};

// A sparse Kronecker product, which a select reads without its being stored.
class KroneckerProduct final : public Result {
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
    kept_.reset();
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
bool is_replaced(const Destination& to, const Type* type) {
  return to.c.type() == type && ((!to.accum && (to.replace || !to.mask)) || to.c.entries() == 0);
}

bool defer_pull(Destination to, Ring ring, const Matrix& u, const Object& matrix) {
  const Matrix& b = matrix.settled();
  const Type* type = ring.add->op->z;
  const bool is_constant = (u.iso || !ring.multiply.reads_a()) && (b.iso || !ring.multiply.reads_b());
  if (is_constant || b.entries == 0 || b.entries == INT64_MAX || (b.form != Form::sparse && b.form != Form::full))
    return false;
  const RowLengths lengths = matrix.row_lengths();
  Pull pull{ring, u, b, {}, lengths.bound};
  if (to.accum == ring.add->op && to.c.type() == type && to.c.entries() == b.rows &&
      to.c.settled().form == Form::full) {
    pull.sums = to.c.settled();
    to.accum = nullptr;
  } else if (lengths.has_empty) {
    return report_cut("empty-rows"), false;
  }
  to.mask = nullptr;
  to.complement = false;
  const Matrix shape{
      .type = type, .rows = 1, .columns = b.rows, .stored_rows = 1, .entries = b.rows, .form = Form::full};
  return defer_result(to, std::make_shared<Node>(shape, std::move(pull)));
}

}  // namespace

bool defer_product(const Destination& to, Ring ring, const Operand& a, const Operand& b, const Object& b_source,
                   const Mask& mask, MultiplyHints::Method method) {
  const Type* type = ring.add->op->z;
  const bool pulls = a.rows() == 1 && b.transposed && a.matrix.form == Form::full && mask.allows_all();
  const bool counts = mask.is_list() && a.rows() > 1 && b.columns() > 1 && type->code < TypeCode::fp32 &&
                      is_worth_deferring(mask.matrix().entries) && !mask.matrix().borrows() && is_replaced(to, type);
  if (!(pulls || counts) || a.matrix.borrows() || b.matrix.borrows()) return false;
  if (!ring.add->op->pure() || !ring.multiply.op->pure()) return report_cut("impure-operator"), false;
  if (!Kept::fits()) return false;
  if (pulls) return defer_pull(to, ring, oriented(a, false), b_source);
  start_waiting(to.c, std::make_shared<MaskedProduct>(ring, a, b, mask, method));
  return true;
}

bool defer_kronecker(const Destination& to, Binding f, const Matrix& a, const Matrix& b) {
  const Matrix size{
      .rows = a.rows * b.rows, .columns = a.columns * b.columns, .entries = saturating_product(a.entries, b.entries)};
  if (to.mask || to.complement || size.entries == 0 || !is_worth_deferring(size.entries) || a.borrows() || b.borrows())
    return false;
  if ((a.form == Form::full && b.form == Form::full) || dense_form(size, to.c.controls) || !is_replaced(to, f.op->z))
    return false;
  if (!f.op->pure()) return report_cut("impure-operator"), false;
  if (!Kept::fits()) return false;
  start_waiting(to.c, std::make_shared<KroneckerProduct>(f, a, b, to.c.controls));
  return true;
}

}  // namespace weft::lazy

#include "lazy/result.hpp"

#include <algorithm>

#include "base/trace.hpp"
#include "compute/reduce.hpp"
#include "lazy/defer.hpp"

namespace weft::lazy {
namespace {

std::atomic<int64_t> kept_bytes = 0;

std::shared_ptr<Result> fusable(const Object& a, const Operator& op) {
  auto result = std::static_pointer_cast<Result>(a.deferred());
  // Another operator could call back and read the very result that is being computed.
  if (result && !op.pure()) return report_cut("impure-operator"), nullptr;
  return result;
}

}  // namespace

void Kept::add(const Buffer& array) noexcept {
  bytes_ += static_cast<int64_t>(array.bytes());
  kept_bytes += static_cast<int64_t>(array.bytes());
}

void Kept::reset() noexcept { kept_bytes -= std::exchange(bytes_, 0); }

bool Kept::fits() {
  const bool fits = kept_bytes / 1024 < settings.fuse_limit;
  if (!fits) report_cut("memory-limit");
  return fits;
}

void Result::hold(const Matrix& operand) {
  holds_.add(operand.type);
  for (const Buffer* array : {&operand.indices, &operand.values}) {
    if (*array) arrays_.push_back(array->identity());
    kept_.add(*array);
  }
}

void Result::inherit(const Result& other) {
  if (!other.computed() && other.product_) product_ = other.product_;
  for (const void* array : other.computed() ? std::vector{other.result_.values.identity()} : other.arrays_) {
    if (std::find(arrays_.begin(), arrays_.end(), array) == arrays_.end()) arrays_.push_back(array);
  }
}

bool Result::holds(const Buffer& array) const {
  return std::find(arrays_.begin(), arrays_.end(), array.identity()) != arrays_.end();
}

void report_fusion(std::string_view calls) {
  jit::count_fusion();
  if (tracing()) trace(std::string("fused=").append(calls));
}

void report_cut(std::string_view why) {
  if (tracing()) trace(std::string("cut=").append(why));
}

std::optional<Value> reduce(const Monoid& add, const Object& a) {
  if (const auto result = a.pending() ? fusable(a, *add.op) : nullptr) {
    if (auto sum = result->sum(add)) return sum;
  }
  return weft::reduce(add, a.settled());
}

std::optional<Matrix> select(Binding f, const Object& a, Scalar scalar) {
  const auto result = fusable(a, *f.op);
  return result ? result->select(f, scalar) : std::nullopt;
}

}  // namespace weft::lazy

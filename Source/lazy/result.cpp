#include "lazy/result.hpp"

#include <algorithm>

#include "base/trace.hpp"
#include "lazy/defer.hpp"

namespace weft::lazy {
namespace {

std::shared_ptr<Pending> fusable(const Object& a, const Operator& op) {
  auto result = std::static_pointer_cast<Pending>(a.deferred());
  // Another operator could call back and read the very result that is being computed.
  if (!result || op.pure()) return result;
  report_cut("impure-operator");
  return nullptr;
}

}  // namespace

void HeldBytes::add(const Buffer& array) noexcept {
  array.watch(0);
  watched_array_is_alone = true;  // for all that is known yet
  bytes_ += static_cast<int64_t>(array.bytes());
  in_all_ += static_cast<int64_t>(array.bytes());
}

void HeldBytes::reset() noexcept { in_all_ -= std::exchange(bytes_, 0); }

bool HeldBytes::fits() {
  const bool fits = in_all_ / 1024 < settings.fuse_limit;
  if (!fits) report_cut("memory-limit");
  return fits;
}

void Pending::hold(const Matrix& operand) {
  holds_.add(operand.type);
  for (const Buffer* array : {&operand.indices, &operand.values}) {
    if (*array) arrays_.push_back(array->identity());
    held_bytes_.add(*array);
  }
}

void Pending::inherit(const Pending& other) {
  if (!other.computed() && other.product_) product_ = other.product_;
  for (const void* array : other.computed() ? std::vector{other.result_.values.identity()} : other.arrays_) {
    if (std::find(arrays_.begin(), arrays_.end(), array) == arrays_.end()) arrays_.push_back(array);
  }
}

bool Pending::holds(const void* array_identity) const {
  return std::find(arrays_.begin(), arrays_.end(), array_identity) != arrays_.end();
}

void report_fusion(std::string_view calls) {
  jit::count_fusion();
  profile_step("run", "fused");
  if (tracing()) trace(std::string("fused=").append(calls));
}

void report_cut(std::string_view why) {
  if (tracing()) trace(std::string("cut=").append(why));
}

std::optional<Value> sum(const Monoid& add, const Object& a) {
  const auto result = fusable(a, *add.op);
  return result ? result->sum(add) : std::nullopt;
}

std::optional<Matrix> select(Binding f, const Object& a, Scalar scalar) {
  const auto result = fusable(a, *f.op);
  return result ? result->select(f, scalar) : std::nullopt;
}

}  // namespace weft::lazy

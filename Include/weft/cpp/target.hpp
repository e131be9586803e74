// Part of weft.hpp: the left-hand side of an assignment, C(mask, accumulate(op), replace).
#pragma once

#include <cmath>
#include <optional>

#include "expression.hpp"

namespace weft {
inline namespace v1 {

// Where an assignment may write. A matrix or vector is a mask of its nonzero entries.
template <int Rank, class Space>
struct MaskIn {
  detail::Shared<typename Space::Handle> object;
  bool structural = false, complement = false;

  template <class T>
  MaskIn(const ExpressionIn<T, Rank, Space>& values) {
    const auto operand = values.operand();
    object = operand.transposed ? values.template computed<T>() : operand.object;
  }
};

template <int Rank>
struct Mask : MaskIn<Rank, detail::OneProcess> {
  using Base = MaskIn<Rank, detail::OneProcess>;

  template <class T>
  Mask(const Expression<T, Rank>& values) : Base(values) {}
  Mask(Base mask) : Base(std::move(mask)) {}
};

// All of the entries, whatever their values.
template <class T, int Rank, class Space>
MaskIn<Rank, Space> structure(const ExpressionIn<T, Rank, Space>& pattern) {
  MaskIn<Rank, Space> mask = pattern;
  mask.structural = true;
  return mask;
}

// Everywhere else.
template <int Rank, class Space>
MaskIn<Rank, Space> operator!(MaskIn<Rank, Space> mask) {
  mask.complement = !mask.complement;
  return mask;
}

template <class T, int Rank, class Space>
MaskIn<Rank, Space> operator!(const ExpressionIn<T, Rank, Space>& values) {
  return !MaskIn<Rank, Space>(values);
}

// The same on one process. With their types given, these also take what only converts to their argument.
template <class T, int Rank>
Mask<Rank> structure(const Expression<T, Rank>& pattern) {
  return weft::structure<T, Rank, detail::OneProcess>(pattern);
}

template <int Rank>
Mask<Rank> operator!(Mask<Rank> mask) {
  return weft::operator!<Rank, detail::OneProcess>(std::move(mask));
}

template <class T, int Rank>
Mask<Rank> operator!(const Expression<T, Rank>& values) {
  return weft::operator!<T, Rank, detail::OneProcess>(values);
}

// Deletes the output's entries outside the mask.
inline constexpr struct Replace {
} replace;

template <class Op>
struct Accumulator {
  Op op;
};

// Keeps the output's entries, and combines each with a new one in the same place as op(old, new).
template <class Op>
Accumulator<Op> accumulate(const Op& op) {
  return {op};
}

// What the left-hand side can do in every space.
template <class T, int Rank, class Space>
class TargetIn {
 public:
  template <class... Options>
  explicit TargetIn(detail::Shared<typename Space::Handle> output, const Options&... options)
      : output_(std::move(output)) {
    call_.output = output_.get();
    (take(options), ...);
  }
  TargetIn(const TargetIn&) = default;
  TargetIn& operator=(const TargetIn&) = delete;

  template <class U>
  void operator=(const ExpressionIn<U, Rank, Space>& source) const {
    if (!region_) return source.write_to(call_);
    if constexpr (detail::kOneProcess<Space>)
      weft::check(source.operand().assign_to(call_, region_->first, region_->second));
  }

  // The value goes to every place that the mask and the region allow.
  void operator=(const T& value) const {
    const detail::Scalar x(value);
    if (!region_)
      return Space::check(
          Space::assign_scalar(call_.output, call_.mask, call_.accumulator, x.get(), call_.descriptor()));
    if constexpr (detail::kOneProcess<Space>) {
      const auto& [i, j] = *region_;
      weft::check(GrB_Matrix_assign_Scalar(call_.output, call_.mask, call_.accumulator, x.get(), i.c_list(),
                                           i.c_length(Space::rows(call_.output)), j.c_list(),
                                           j.c_length(Space::columns(call_.output)), call_.descriptor()));
    }
  }

  template <class U>
  void operator+=(const ExpressionIn<U, Rank, Space>& source) const {
    adding<U>() = source;
  }
  void operator+=(const T& value) const { adding<T>() = value; }
  // Not an accumulator of op::minus, which would copy an entry that has no partner with the wrong sign.
  template <class U>
  void operator-=(const ExpressionIn<U, Rank, Space>& source) const {
    *this += source.apply(op::negate.on<detail::Common<T, U>>());
  }
  void operator-=(const T& value) const { *this += static_cast<T>(-value); }

  // These change only the entries that there are.
  template <class S>
  void operator*=(const S& scalar) const {
    scale(op::times, scalar);
  }
  template <class S>
  void operator/=(const S& scalar) const {
    scale(op::div, scalar);
  }

 protected:
  std::optional<std::pair<Indices, Indices>> region_;

 private:
  template <class Op, class S>
  void scale(const Op& op, const S& scalar) const {
    static_assert(detail::kBuiltin<S>, "*= and /= take a scalar; for a product, write A = A * B");
    if (call_.accumulator) throw Error(GrB_INVALID_VALUE, "*= and /= take no accumulator");
    const auto current = own_entries();
    // Floats are scaled in place, and not through doubles, unless the scalar is out of their range.
    if constexpr (std::is_same_v<T, float> && std::is_same_v<S, double>) {
      if (std::isnormal(static_cast<float>(scalar))) return *this = current.apply(op, static_cast<float>(scalar));
    }
    *this = current.apply(op, scalar);
  }

  ExpressionOf<T, Rank, Space> own_entries() const {
    const ExpressionOf<T, Rank, Space> whole(detail::OperandIn<Space>{output_});
    if constexpr (detail::kOneProcess<Space>) {
      if (region_) return whole.extract(region_->first, region_->second);
    }
    return whole;
  }

  void take(const MaskIn<Rank, Space>& mask) {
    if (mask_) throw Error(GrB_INVALID_VALUE, "an assignment takes one mask");
    mask_ = mask.object;
    call_.mask = mask_.get();
    call_.structural = mask.structural;
    call_.complement = mask.complement;
  }
  void take(Replace) { call_.replace = true; }
  template <class Op>
  void take(const Accumulator<Op>& accumulator) {
    if (call_.accumulator) throw Error(GrB_INVALID_VALUE, "an assignment takes one accumulator, and += is one");
    const auto typed = accumulator.op.template on<T>();
    call_.accumulator = typed.handle();
    if constexpr (std::is_same_v<Op, std::remove_const_t<decltype(typed)>>) accumulator_ = std::make_shared<Op>(typed);
  }

  template <class U>
  TargetIn adding() const {
    TargetIn sum = *this;
    sum.take(weft::accumulate(op::plus.on<detail::Common<T, U>>()));
    return sum;
  }

  detail::CallIn<Space> call_;
  detail::Shared<typename Space::Handle> output_, mask_;
  std::shared_ptr<void> accumulator_;  // keeps a user's operator alive
};

template <class T, int Rank>
class Target : public TargetIn<T, Rank, detail::OneProcess> {
 public:
  using TargetIn<T, Rank, detail::OneProcess>::TargetIn;
  using TargetIn<T, Rank, detail::OneProcess>::operator=;

  // Only these rows and columns, which the right-hand side must match in shape. A mask still has the output's shape.
  Target region(Indices rows, Indices columns = all) const {
    Target part = *this;
    part.region_.emplace(std::move(rows), std::move(columns));
    return part;
  }
};

}  // namespace v1
}  // namespace weft

// Part of weft.hpp: the best few entries of each row of a product, which is never stored whole.
#pragma once

#include <exception>

#include "matrix.hpp"

namespace weft {
inline namespace v1 {

// See Weft_Top.
struct TopOptions {
  Index k = 10;
  bool smallest = false;
  std::optional<double> threshold = {};
  std::function<void(double share)> progress = {};  // may throw, to stop the work
};

enum class Similarity { cosine, jaccard };

namespace detail {

// Returns what call(const Weft_Top*) does, and passes on what the progress function throws.
template <class Call>
GrB_Info with_top(const TopOptions& top, const Call& call) {
  struct Watch {
    const TopOptions& top;
    std::exception_ptr thrown;
  } watch{top, nullptr};
  Weft_Top given = {};
  given.k = top.k;
  given.smallest = top.smallest;
  given.has_threshold = top.threshold.has_value();
  given.threshold = top.threshold.value_or(0);
  given.context = &watch;
  if (top.progress) {
    given.progress = [](double share, void* context) {
      Watch& own = *static_cast<Watch*>(context);
      try {
        own.top.progress(share);
      } catch (...) {
        own.thrown = std::current_exception();
      }
      return !own.thrown;
    };
  }
  const GrB_Info info = call(&given);
  if (watch.thrown) std::rethrow_exception(watch.thrown);
  return info;
}

// B has no object if A is compared with itself.
template <class T>
auto similar(const Operand& a, const Operand& b, Similarity measure, const TopOptions& top) {
  using Z = std::conditional_t<std::is_same_v<T, float>, float, double>;
  return Expression<Z, 2>(a.rows(), b.get() ? b.rows() : a.rows(), [=](const Call& c) {
    return with_top(top, [&](const Weft_Top* given) {
      return Weft_Matrix_similar(c.output, c.mask, c.accumulator, static_cast<Weft_Similarity>(measure), a.get(),
                                 b.get(), given, c.descriptor(a.transposed, b.transposed));
    });
  });
}

}  // namespace detail

// The best entries of each row of the product, among those that the assignment's mask allows.
template <class A, class B, class Add = detail::Plus, class Multiply = detail::BuiltinMonoid>
auto top_product(const Expression<A, 2>& left, const Expression<B, 2>& right, const TopOptions& top,
                 const Semiring<Add, Multiply>& semiring = plus_times) {
  const auto typed = semiring.template on<detail::Common<A, B>>();
  const auto call = [top, ring = detail::make_semiring(typed), a = left.operand(),
                     b = right.operand()](const detail::Call& c) {
    return detail::with_top(top, [&](const Weft_Top* given) {
      return Weft_mxm_top(c.output, c.mask, c.accumulator, ring.get(), a.get(), b.get(), given,
                          c.descriptor(a.transposed, b.transposed));
    });
  };
  return Expression<typename decltype(typed.multiply)::Result, 2>(left.rows(), right.columns(), call);
}

// For each row of A, the other rows that are most like it.
template <class T>
auto similar(const Expression<T, 2>& a, Similarity measure, const TopOptions& top = {}) {
  return detail::similar<T>(a.operand(), {}, measure, top);
}

// For each row of A, the rows of B that are most like it.
template <class A, class B>
auto similar(const Expression<A, 2>& a, const Expression<B, 2>& b, Similarity measure, const TopOptions& top = {}) {
  return detail::similar<detail::Common<A, B>>(a.operand(), b.operand(), measure, top);
}

}  // namespace v1
}  // namespace weft

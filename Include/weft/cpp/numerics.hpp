// Part of weft.hpp: inner products, norms, sums with scalars, and sorting. A missing entry counts as zero.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "arithmetic.hpp"
#include "functions.hpp"
#include "matrix.hpp"

namespace weft {
inline namespace v1 {
namespace detail {

template <class T>
constexpr bool kComplex = !std::is_same_v<T, typename Magnitude<T>::Type>;

// The type of a norm.
template <class T>
using Length = typename Magnitude<Floating<T>>::Type;

// It takes no memory for its entries.
template <class S, class T, int Rank>
Object<Common<T, S>, Rank> constant_like(const Expression<T, Rank>& shape, const S& value) {
  Object<Common<T, S>, Rank> result(new_object<Common<T, S>>(shape.rows(), shape.columns()));
  result() = static_cast<Common<T, S>>(value);
  return result;
}

template <class T, int Rank, class Space>
auto magnitudes(const ExpressionIn<T, Rank, Space>& a) {
  return a.apply(op::abs.on<Floating<T>>());
}

// Of values that are not negative. op::max passes over a NaN, which a sum keeps.
template <class T, int Rank, class Space>
T largest(const ExpressionIn<T, Rank, Space>& values) {
  const ExpressionIn<T, Rank, Space> computed(values.operand());
  const T sum = computed.reduce(op::plus);
  return std::isnan(sum) ? sum : std::max(computed.reduce(op::max), T{0});
}

// With the largest entry scaled to 1, no power overflows.
template <class T, int Rank, class Space>
Length<T> scaled_norm(const ExpressionIn<T, Rank, Space>& a, Length<T> p) {
  const Length<T> scale = detail::largest(detail::magnitudes(a));
  if (scale == 0 || !std::isfinite(scale)) return scale;
  return scale * std::pow((detail::magnitudes(a) / scale).apply(op::pow, p).reduce(op::plus), 1 / p);
}

}  // namespace detail

// The sum of conj(a) * b over the entries of two vectors, or of two matrices.
template <class A, class B, int Rank, class Space>
auto dot(const ExpressionIn<A, Rank, Space>& a, const ExpressionIn<B, Rank, Space>& b) {
  if constexpr (detail::kComplex<A>) {
    return weft::ewise_mult(a.apply(op::math::conj), b).reduce(op::plus);
  } else {
    return weft::ewise_mult(a, b).reduce(op::plus);
  }
}

// The 2-norm of a vector, or the Frobenius norm of a matrix. It does not overflow before its result does.
template <class T, int Rank, class Space>
detail::Length<T> norm(const ExpressionIn<T, Rank, Space>& values) {
  using Length = detail::Length<T>;
  using Limits = std::numeric_limits<Length>;
  const ExpressionIn<T, Rank, Space> a(values.operand());
  Length squares = 0;
  if constexpr (detail::kComplex<T>) {
    squares = weft::dot(a, a).real();
  } else {
    squares = weft::ewise_mult(a, a, op::times.on<Length>()).reduce(op::plus);
  }
  const bool is_safe = std::isfinite(squares) && squares > Limits::min() / (Limits::epsilon() * Limits::epsilon());
  return is_safe ? std::sqrt(squares) : detail::scaled_norm(a, 2);
}

// For p from 1 up to INFINITY.
template <class T, class Space>
detail::Length<T> norm(const ExpressionIn<T, 1, Space>& v, double p) {
  if (!(p >= 1)) throw Error(GrB_INVALID_VALUE, "the p of a norm is at least 1");
  if (p == 1) return detail::magnitudes(v).reduce(op::plus);
  if (p == 2) return weft::norm(v);
  if (std::isinf(p)) return detail::largest(detail::magnitudes(v));
  return detail::scaled_norm(ExpressionIn<T, 1, Space>(v.operand()), static_cast<detail::Length<T>>(p));
}

// The largest sum of magnitudes in a column, for p = 1, or in a row, for INFINITY.
template <class T, class Space>
detail::Length<T> norm(const ExpressionIn<T, 2, Space>& a, double p) {
  if (p == 1) return detail::largest(detail::magnitudes(a).reduce_columns(op::plus));
  if (p > 1 && std::isinf(p)) return detail::largest(detail::magnitudes(a).reduce_rows(op::plus));
  throw Error(GrB_INVALID_VALUE, "the p of a matrix's norm is 1 or INFINITY; without one, it is the Frobenius norm");
}

// ---- A scalar meets every cell, so these results are full ----

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>>
auto operator+(const Expression<T, Rank>& a, const S& scalar) {
  return a + detail::constant_like(a, scalar);
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>>
auto operator+(const S& scalar, const Expression<T, Rank>& a) {
  return a + scalar;
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>>
auto operator-(const Expression<T, Rank>& a, const S& scalar) {
  return a - detail::constant_like(a, scalar);
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>>
auto operator-(const S& scalar, const Expression<T, Rank>& a) {
  return detail::constant_like(a, scalar) - a;
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>>
auto operator/(const S& scalar, const Expression<T, Rank>& a) {
  return weft::ewise_union(detail::constant_like(a, scalar), a, op::div);
}

// ---- Sorting ----

// The entries are packed to the front, and `indices` says where each was.
template <class Values, class Places>
struct SortedEntries {
  Values values;
  Places indices;
};

// Ascending, or descending with op::gt. Equal entries keep their order. With a NaN among them there is no order.
template <class T, class Op = detail::BuiltinComparison>
SortedEntries<Vector<T>, Vector<int64_t>> sort(const Expression<T, 1>& v, const Op& before = op::lt) {
  SortedEntries<Vector<T>, Vector<int64_t>> sorted{Vector<T>(v.rows()), Vector<int64_t>(v.rows())};
  weft::check(GxB_Vector_sort(sorted.values.handle(), sorted.indices.handle(), before.template on<T>().handle(),
                              detail::as_vector(v.operand().get()), nullptr));
  return sorted;
}

// The same for each row.
template <class T, class Op = detail::BuiltinComparison>
SortedEntries<Matrix<T>, Matrix<int64_t>> sort(const Expression<T, 2>& a, const Op& before = op::lt) {
  SortedEntries<Matrix<T>, Matrix<int64_t>> sorted{{a.rows(), a.columns()}, {a.rows(), a.columns()}};
  const detail::Operand given = a.operand();
  const auto rows = given.transposed ? Expression<T, 2>(given).template computed<T>() : given.object;
  weft::check(GxB_Matrix_sort(sorted.values.handle(), sorted.indices.handle(), before.template on<T>().handle(),
                              rows.get(), nullptr));
  return sorted;
}

}  // namespace v1
}  // namespace weft

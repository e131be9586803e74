// Part of weft.hpp: ordinary arithmetic on expressions, in which a missing entry is zero.
#pragma once

#include "expression.hpp"

namespace weft {
inline namespace v1 {

template <class A, int RankA, class B, int RankB, class Space>
auto operator*(const ExpressionIn<A, RankA, Space>& a, const ExpressionIn<B, RankB, Space>& b) {
  return weft::product(a, b, plus_times);
}

template <class A, class B, int Rank, class Space>
auto operator+(const ExpressionIn<A, Rank, Space>& a, const ExpressionIn<B, Rank, Space>& b) {
  return weft::ewise_add(a, b);
}

template <class A, class B, int Rank, class Space>
auto operator-(const ExpressionIn<A, Rank, Space>& a, const ExpressionIn<B, Rank, Space>& b) {
  return weft::ewise_union(a, b, op::minus);
}

template <class T, int Rank, class Space>
auto operator-(const ExpressionIn<T, Rank, Space>& a) {
  return a.apply(op::negate);
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>, class Space>
auto operator*(const S& scalar, const ExpressionIn<T, Rank, Space>& a) {
  return a.apply(op::times, scalar);
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>, class Space>
auto operator*(const ExpressionIn<T, Rank, Space>& a, const S& scalar) {
  return a.apply(op::times, scalar);
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>, class Space>
auto operator/(const ExpressionIn<T, Rank, Space>& a, const S& scalar) {
  return a.apply(op::div, scalar);
}

// The same shape, the same places and equal values.
template <class A, class B, int Rank, class Space>
bool operator==(const ExpressionIn<A, Rank, Space>& left, const ExpressionIn<B, Rank, Space>& right) {
  if (left.rows() != right.rows() || left.columns() != right.columns()) return false;
  const ExpressionIn<A, Rank, Space> a(left.operand());
  const ExpressionIn<B, Rank, Space> b(right.operand());
  const ExpressionIn<bool, Rank, Space> equal(weft::ewise_mult(a, b, op::eq).operand());
  const auto entries = [](const auto& x) { return Space::entries(x.operand().get()); };
  return entries(equal) == entries(a) && entries(equal) == entries(b) && equal.reduce(op::land);
}

template <class A, class B, int Rank, class Space>
bool operator!=(const ExpressionIn<A, Rank, Space>& a, const ExpressionIn<B, Rank, Space>& b) {
  return !(a == b);
}

// ---- The same on one process. With their types given, these also take what only converts to an expression. ----

template <class A, int RankA, class B, int RankB>
auto operator*(const Expression<A, RankA>& a, const Expression<B, RankB>& b) {
  return weft::operator*<A, RankA, B, RankB, detail::OneProcess>(a, b);
}

template <class A, class B, int Rank>
auto operator+(const Expression<A, Rank>& a, const Expression<B, Rank>& b) {
  return weft::operator+<A, B, Rank, detail::OneProcess>(a, b);
}

template <class A, class B, int Rank>
auto operator-(const Expression<A, Rank>& a, const Expression<B, Rank>& b) {
  return weft::operator-<A, B, Rank, detail::OneProcess>(a, b);
}

template <class T, int Rank>
auto operator-(const Expression<T, Rank>& a) {
  return weft::operator-<T, Rank, detail::OneProcess>(a);
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>>
auto operator*(const S& scalar, const Expression<T, Rank>& a) {
  return weft::operator*<S, T, Rank, void, detail::OneProcess>(scalar, a);
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>>
auto operator*(const Expression<T, Rank>& a, const S& scalar) {
  return weft::operator*<S, T, Rank, void, detail::OneProcess>(a, scalar);
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>>
auto operator/(const Expression<T, Rank>& a, const S& scalar) {
  return weft::operator/<S, T, Rank, void, detail::OneProcess>(a, scalar);
}

template <class A, class B, int Rank>
bool operator==(const Expression<A, Rank>& a, const Expression<B, Rank>& b) {
  return weft::operator==<A, B, Rank, detail::OneProcess>(a, b);
}

template <class A, class B, int Rank>
bool operator!=(const Expression<A, Rank>& a, const Expression<B, Rank>& b) {
  return weft::operator!=<A, B, Rank, detail::OneProcess>(a, b);
}

}  // namespace v1
}  // namespace weft

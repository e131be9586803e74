// Part of weft.hpp: a row or column of a matrix, which can be read as a vector or assigned to.
#pragma once

#include "target.hpp"

namespace weft {
inline namespace v1 {

template <class T>
class MatrixLine : public Expression<T, 1> {
 public:
  MatrixLine(Expression<T, 1> values, detail::Shared<GrB_Matrix> matrix, Index index, bool is_row)
      : Expression<T, 1>(std::move(values)), matrix_(std::move(matrix)), index_(index), is_row_(is_row) {}
  MatrixLine(const MatrixLine&) = default;

  // The line takes the vector's entries, and loses its others.
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): the source is computed first
  MatrixLine& operator=(const MatrixLine& source) { return *this = static_cast<const Expression<T, 1>&>(source); }
  template <class U>
  MatrixLine& operator=(const Expression<U, 1>& source) {
    target() = as_matrix(source);
    return *this;
  }
  template <class U>
  void operator+=(const Expression<U, 1>& source) {
    target() += as_matrix(source);
  }
  template <class U>
  void operator-=(const Expression<U, 1>& source) {
    target() -= as_matrix(source);
  }

  MatrixLine& operator=(const T& value) {
    target() = value;
    return *this;
  }
  void operator+=(const T& value) { target() += value; }
  void operator-=(const T& value) { target() -= value; }
  template <class S>
  void operator*=(const S& scalar) {
    target() *= scalar;
  }
  template <class S>
  void operator/=(const S& scalar) {
    target() /= scalar;
  }

 private:
  Target<T, 2> target() const {
    const Target<T, 2> whole(matrix_);
    return is_row_ ? whole.region({index_}, all) : whole.region(all, {index_});
  }
  template <class U>
  Expression<U, 2> as_matrix(const Expression<U, 1>& source) const {
    return Expression<U, 2>(detail::Operand{source.operand().object, is_row_});
  }

  detail::Shared<GrB_Matrix> matrix_;
  Index index_;
  bool is_row_;
};

}  // namespace v1
}  // namespace weft

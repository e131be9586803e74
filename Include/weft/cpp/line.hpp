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

  // Only A.row(i) itself can be assigned to, and not a variable that holds it, which would look like a copy. The line
  // takes the vector's entries, and loses its others.
  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  void operator=(const MatrixLine& source) && { target() = as_matrix(source); }
  template <class U>
  void operator=(const Expression<U, 1>& source) && {
    target() = as_matrix(source);
  }
  void operator=(const T& value) && { target() = value; }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

  // Each takes a vector or a scalar.
  template <class Source>
  void operator+=(const Source& source) && {
    target() += as_matrix(source);
  }
  template <class Source>
  void operator-=(const Source& source) && {
    target() -= as_matrix(source);
  }
  // Each takes a scalar.
  template <class S>
  void operator*=(const S& scalar) && {
    target() *= scalar;
  }
  template <class S>
  void operator/=(const S& scalar) && {
    target() /= scalar;
  }

 private:
  Target<T, 2> target() const {
    const Target<T, 2> whole(matrix_);
    return is_row_ ? whole.region({index_}, all) : whole.region(all, {index_});
  }
  template <class U>
  Expression<U, 2> as_matrix(const Expression<U, 1>& source) const {
    if (source.rows() != this->rows()) {
      throw Error(GrB_DIMENSION_MISMATCH, "a vector of " + std::to_string(source.rows()) + " is assigned to a " +
                                              (is_row_ ? "row of " : "column of ") + std::to_string(this->rows()));
    }
    return Expression<U, 2>(detail::Operand{source.operand().object, is_row_});
  }
  static const T& as_matrix(const T& value) { return value; }

  detail::Shared<GrB_Matrix> matrix_;
  Index index_;
  bool is_row_;
};

}  // namespace v1
}  // namespace weft

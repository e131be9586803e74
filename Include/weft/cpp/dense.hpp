// Part of weft.hpp: dense arrays in and out, without copying. See views.hpp for what a view is.
#pragma once

#include "views.hpp"

namespace weft {
inline namespace v1 {

// A full matrix.
template <class T>
Matrix<T> view(const T* values, Index rows, Index columns, Stored order = Stored::by_row) {
  return Matrix<T>(detail::lend_full(values, rows, columns, order));
}

// A dense Eigen matrix or array, a Map, or a block that has no gaps. One that is a vector by its type gives a Vector.
template <class Array, class = decltype(std::declval<const Array&>().outerStride()),
          class = decltype(std::declval<const Array&>().data())>
auto view(const Array& array) {
  const auto rows = static_cast<Index>(array.rows()), columns = static_cast<Index>(array.cols());
  const bool has_gaps = (array.innerSize() > 1 && array.innerStride() != 1) ||
                        (array.outerSize() > 1 && array.outerStride() != array.innerSize());
  if (has_gaps) throw Error(GrB_INVALID_VALUE, "the Eigen block has gaps; copy it into a matrix first");
  if constexpr (Array::IsVectorAtCompileTime) {
    return weft::view(array.data(), rows * columns);
  } else {
    return weft::view(array.data(), rows, columns, Array::IsRowMajor ? Stored::by_row : Stored::by_column);
  }
}

// A temporary that owns its values would be gone before its view. So would a block of one, which cannot be told.
template <class Array, class = decltype(std::declval<const Array&>().outerStride()),
          class = std::enable_if_t<!std::is_trivially_destructible_v<Array> ||
                                   std::is_same_v<Array, typename Array::PlainObject>>,
          class = void>
void view(const Array&&) = delete;

// The values of a matrix or vector as one array, with a zero for each missing entry. They stay valid and unchanged for
// as long as this lives. Nothing is copied if the object is full, is already stored in this order, and is no view.
template <class T>
class DenseValues {
 public:
  template <int Rank>
  explicit DenseValues(const Expression<T, Rank>& source, Stored stored = Stored::by_row)
      : rows(source.rows()), columns(source.columns()), order(stored) {
    if (rows == 0 || columns == 0) return;
    const detail::Operand given = source.operand();
    const Object<T, Rank> object(given.transposed ? source.template computed<T>() : given.object);
    owner_ = detail::duplicate<T>(reinterpret_cast<GrB_Matrix>(object.handle()));
    const auto set = [&](int field, int value) { weft::check(GrB_Matrix_set_INT32(owner_.get(), value, field)); };
    if (object.entries() / rows < columns) {
      Target<T, Rank>(owner_, !structure(object)) = T{};
    }
    if (rows > 1 && columns > 1)
      set(GrB_STORAGE_ORIENTATION_HINT, order == Stored::by_row ? GrB_ROWMAJOR : GrB_COLMAJOR);
    set(GxB_SPARSITY_CONTROL, GxB_FULL);
    set(GxB_ISO, false);
    GB_Iterator_opaque arrays{};
    weft::check(GxB_Matrix_Iterator_attach(&arrays, owner_.get(), nullptr));
    values = static_cast<const T*>(arrays.Ax);
  }

  const T& operator()(Index i, Index j = 0) const {
    return values[order == Stored::by_row ? i * columns + j : j * rows + i];
  }

  // As Eigen::Map<const Eigen::MatrixXd>, or the like.
  template <class Map>
  Map as() const& {
    const auto height = static_cast<std::ptrdiff_t>(rows), width = static_cast<std::ptrdiff_t>(columns);
    if constexpr (Map::IsVectorAtCompileTime) {
      if (rows != 1 && columns != 1) throw Error(GrB_DIMENSION_MISMATCH, "the values are not those of a vector");
      return Map(values, height * width);
    } else {
      if (rows > 1 && columns > 1 && bool{Map::IsRowMajor} != (order == Stored::by_row)) {
        throw Error(GrB_INVALID_VALUE, "the values are in the other order; Eigen's default is Stored::by_column");
      }
      return Map(values, height, width);
    }
  }
  template <class Map>
  Map as() && = delete;

  Index rows, columns;
  Stored order;
  const T* values = nullptr;

 private:
  detail::Shared<GrB_Matrix> owner_;
};

}  // namespace v1
}  // namespace weft

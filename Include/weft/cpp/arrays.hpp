// Part of weft.hpp: lending the caller's arrays to the library.
#pragma once

#include "types.hpp"

namespace weft {
inline namespace v1 {

// The order of the values in a dense array.
enum class Stored { by_row, by_column };

namespace detail {

template <class T>
void lend(GrB_Vector vector, const T* values, Index count) {
  void* array = const_cast<T*>(values);
  weft::check(GxB_Vector_load(vector, &array, type_of<T>().get(), count, count * sizeof(T), GxB_IS_READONLY, nullptr));
}

template <class T>
Shared<GrB_Matrix> lend_full(const T* values, Index rows, Index columns, Stored order) {
  auto matrix = new_object<T>(rows, columns);
  if (rows == 0 || columns == 0) return matrix;
  if (rows > GxB_INDEX_MAX / sizeof(T) / columns) throw Error(GrB_INVALID_VALUE, "no array is so large");
  if (!values) throw Error(GrB_NULL_POINTER, "the values are null");
  const auto container = detail::make(GxB_Container_free, GxB_Container_new);
  container->nrows = rows;
  container->ncols = columns;
  container->nvals = rows * columns;
  container->format = GxB_FULL;
  // One column lies the same in both orders, and is a vector only if it is stored by column.
  container->orientation = order == Stored::by_row && columns > 1 ? GrB_ROWMAJOR : GrB_COLMAJOR;
  detail::lend(container->x, values, rows * columns);
  weft::check(GxB_load_Matrix_from_Container(matrix.get(), container.get(), nullptr));
  return matrix;
}

}  // namespace detail
}  // namespace v1
}  // namespace weft

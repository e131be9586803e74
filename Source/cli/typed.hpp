// From a file's matrix, whose type is known only at run time, to one of the C++ face.
#pragma once

#include <weft.hpp>

#include "library.hpp"

inline bool has_every_entry(const Shape& shape) {
  return shape.entries > 0 && static_cast<__uint128_t>(shape.rows) * shape.columns == shape.entries;
}

// A zero is an entry like any other, except in a matrix with no holes: an array file has no other way to show one.
template <class T>
weft::Matrix<T> stored_entries(const Matrix& file) {
  weft::Matrix<T> A = weft::Matrix<T>::copy_of(file.get());
  if (has_every_entry(shape_of(file))) A = A.select(weft::op::ne, T{});
  return A;
}

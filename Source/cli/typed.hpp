// From a file's matrix, whose type is known only at run time, to one of the C++ face.
#pragma once

#include <weft.hpp>

#include "graph_file.hpp"

inline bool has_every_entry(const Shape& shape) {
  return shape.entries > 0 && static_cast<__uint128_t>(shape.rows) * shape.columns == shape.entries;
}

template <class T>
weft::Matrix<T> cast_to(const Matrix& matrix) {
  return weft::Matrix<T>::copy_of(matrix.get());
}

// A zero is an entry like any other, except in a matrix with no holes: an array file has no other way to show one.
// Names show that it came from a list of edges.
template <class T, class File>
auto stored_entries(const File& file) {
  auto A = cast_to<T>(file.matrix);
  if (!file.vertices.rows && has_every_entry(shape_of(file.matrix))) A = A.select(weft::op::ne, T{});
  return A;
}

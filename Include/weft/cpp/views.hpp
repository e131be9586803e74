// Part of weft.hpp: compressed sparse arrays in and out, without copying.
//
// A view is a matrix or vector that reads the caller's arrays, which must stay as they are for as long as it lives.
// It cannot be written to; a copy of it has arrays of its own, and can. Making one checks the indices, in one pass.
#pragma once

#include "matrix.hpp"

namespace weft {
inline namespace v1 {
namespace detail {

template <class I>
constexpr void require_index_type() {
  static_assert(std::is_integral_v<I> && (sizeof(I) == 4 || sizeof(I) == 8), "indices are integers of 32 or 64 bits");
}

template <class T, class I>
Matrix<T> view(int orientation, Index rows, Index columns, const I* offsets, const I* indices, const T* values) {
  require_index_type<I>();
  Matrix<T> matrix(rows, columns);
  if (!offsets) throw Error(GrB_NULL_POINTER, "the offsets are null");
  const Index lines = orientation == GrB_ROWMAJOR ? rows : columns;
  const auto entries = static_cast<Index>(offsets[lines]);
  if (entries > GxB_INDEX_MAX) throw Error(GrB_INVALID_VALUE, "the last offset is not a number of entries");
  const auto container = detail::make(GxB_Container_free, GxB_Container_new);
  container->nrows = rows;
  container->ncols = columns;
  container->nvals = entries;
  container->format = GxB_SPARSE;
  container->orientation = orientation;
  detail::lend(container->p, offsets, lines + 1);
  detail::lend(container->i, indices, entries);
  detail::lend(container->x, values, entries);
  const auto checking = detail::make(GrB_Descriptor_free, GrB_Descriptor_new);
  weft::check(GrB_Descriptor_set_INT32(checking.get(), GxB_SECURE_IMPORT, GxB_IMPORT));
  weft::check(GxB_load_Matrix_from_Container(matrix.handle(), container.get(), checking.get()));
  return matrix;
}

}  // namespace detail

// Row i has the entries from offsets[i] up to offsets[i + 1], with their columns ascending. offsets[0] is 0.
template <class T, class I>
Matrix<T> view_csr(Index rows, Index columns, const I* offsets, const I* indices, const T* values) {
  return detail::view(GrB_ROWMAJOR, rows, columns, offsets, indices, values);
}

// The same by column.
template <class T, class I>
Matrix<T> view_csc(Index rows, Index columns, const I* offsets, const I* indices, const T* values) {
  return detail::view(GrB_COLMAJOR, rows, columns, offsets, indices, values);
}

// A full vector.
template <class T>
Vector<T> view(const T* values, Index size) {
  Vector<T> vector(size);
  detail::lend(vector.handle(), values, size);
  return vector;
}

// An Eigen::SparseMatrix, or a Map of one, by row or by column. This header does not need Eigen.
template <class Sparse, class = decltype(std::declval<const Sparse&>().outerIndexPtr())>
auto view(const Sparse& matrix) {
  if (!matrix.isCompressed()) throw Error(GrB_INVALID_VALUE, "the Eigen matrix has gaps; call makeCompressed() first");
  return detail::view(Sparse::IsRowMajor ? GrB_ROWMAJOR : GrB_COLMAJOR, static_cast<Index>(matrix.rows()),
                      static_cast<Index>(matrix.cols()), matrix.outerIndexPtr(), matrix.innerIndexPtr(),
                      matrix.valuePtr());
}

// A temporary would be gone before its view.
template <class Sparse, class = decltype(std::declval<const Sparse&>().outerIndexPtr())>
void view(const Sparse&&) = delete;

// A matrix's own arrays, by row. They stay valid and unchanged for as long as this lives, whatever becomes of the
// matrix. Nothing is copied if the matrix is already stored this way, with indices as wide as I.
template <class T, class I = int32_t>
class Csr {
 public:
  explicit Csr(const Matrix<T>& matrix) : rows(matrix.rows()), columns(matrix.columns()), entries(matrix.entries()) {
    detail::require_index_type<I>();
    if (std::max({rows, columns, entries}) > static_cast<Index>(sizeof(I) == 4 ? INT32_MAX : INT64_MAX)) {
      throw Error(GrB_INVALID_VALUE, "the matrix is too large for indices of 32 bits");
    }
    owner_ = detail::duplicate<T>(matrix.handle());
    constexpr int kBits = 8 * sizeof(I);
    const int settings[][2] = {{GrB_STORAGE_ORIENTATION_HINT, GrB_ROWMAJOR},
                               {GxB_SPARSITY_CONTROL, GxB_SPARSE},
                               {GxB_OFFSET_INTEGER_HINT, kBits},
                               {GxB_ROWINDEX_INTEGER_HINT, kBits},
                               {GxB_COLINDEX_INTEGER_HINT, kBits},
                               {GxB_ISO, false}};
    for (const auto& [field, value] : settings) weft::check(GrB_Matrix_set_INT32(owner_.get(), value, field));
    GB_Iterator_opaque arrays{};
    weft::check(GxB_rowIterator_attach(&arrays, owner_.get(), nullptr));
    offsets = sizeof(I) == 4 ? reinterpret_cast<const I*>(arrays.Ap32) : reinterpret_cast<const I*>(arrays.Ap64);
    indices = sizeof(I) == 4 ? reinterpret_cast<const I*>(arrays.Ai32) : reinterpret_cast<const I*>(arrays.Ai64);
    values = static_cast<const T*>(arrays.Ax);
  }

  // As Eigen::Map<const Eigen::SparseMatrix<T, Eigen::RowMajor, I>>.
  template <class Map>
  Map as() const& {
    static_assert(Map::IsRowMajor, "the arrays are by row");
    using Size = std::ptrdiff_t;
    return Map(static_cast<Size>(rows), static_cast<Size>(columns), static_cast<Size>(entries), offsets, indices,
               values);
  }
  template <class Map>
  Map as() && = delete;

  Index rows, columns, entries;
  const I *offsets, *indices;
  const T* values;

 private:
  detail::Shared<GrB_Matrix> owner_;
};

}  // namespace v1
}  // namespace weft

// The rows and columns of A(I, J), and the engine's calls on them.
#pragma once

#include <algorithm>

#include "index_list.hpp"

namespace gateway {

// The mask, accumulator and descriptor of an operation.
struct Modifiers {
  GrB_Matrix mask = nullptr;
  GrB_BinaryOp accum = nullptr;
  GrB_Descriptor descriptor = nullptr;
};

// The size that a mask has in an assignment.
enum class MaskCovers { matrix, region };

struct Region {
  IndexList rows, columns;

  // `whole` is the shape of the matrix that it lies in.
  Shape shape(Shape whole) const { return {rows.count(whole.rows), columns.count(whole.columns)}; }
  Shape grown(Shape whole) const {
    return {std::max(whole.rows, rows.reach()), std::max(whole.columns, columns.reach())};
  }
  void require_within(Shape whole) const;

  // C = A(I, J), where `whole` is the shape of A after any transposing.
  void extract(Matrix& C, const Matrix& A, Shape whole, const Modifiers& with = {}) const;
  Matrix extracted(const Matrix& A) const;
  // C(I, J) = X. C grows as needed, and a scalar X fills the region. On failure C keeps its shape and entries.
  void assign(Matrix& C, const Matrix& X, MaskCovers covers = MaskCovers::region, const Modifiers& with = {}) const;
};

}  // namespace gateway

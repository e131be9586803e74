#include "region.hpp"

namespace gateway {

void Region::require_within(Shape whole) const {
  rows.require_within(whole.rows);
  columns.require_within(whole.columns);
}

void Region::extract(Matrix& C, const Matrix& A, Shape whole, const Modifiers& with) const {
  require_within(whole);
  check(GrB_Matrix_extract(C, with.mask, with.accum, A, rows.data(), rows.code(whole.rows), columns.data(),
                           columns.code(whole.columns), with.descriptor));
}

Matrix Region::extracted(const Matrix& A) const {
  const Shape whole = A.shape();
  Matrix C(A.type(), shape(whole), {&A});
  extract(C, A, whole);
  return C;
}

void Region::assign(Matrix& C, const Matrix& X, MaskCovers covers, const Modifiers& with) const {
  const Shape before = C.shape(), after = grown(before);
  const auto of_scalar = covers == MaskCovers::region ? GxB_Matrix_subassign_Scalar : GrB_Matrix_assign_Scalar;
  const auto of_matrix = covers == MaskCovers::region ? GxB_Matrix_subassign : GrB_Matrix_assign;
  const GrB_Index row_code = rows.code(after.rows), column_code = columns.code(after.columns);
  const Matrix source = X;  // NOLINT(performance-unnecessary-copy-initialization): it may be C, which is about to grow
  if (after != before) C.resize(after);
  try {
    check(source.is_scalar() ? of_scalar(C, with.mask, with.accum, by_column(source).scalar(), rows.data(), row_code,
                                         columns.data(), column_code, with.descriptor)
                             : of_matrix(C, with.mask, with.accum, source, rows.data(), row_code, columns.data(),
                                         column_code, with.descriptor));
  } catch (const Failure&) {
    if (after != before) C.resize(before);
    throw;
  }
}

}  // namespace gateway

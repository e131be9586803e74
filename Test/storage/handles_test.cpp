// Clients cast between scalar, vector and matrix handles, for outputs as well as inputs.
#include <gtest/gtest.h>

#include "support/entries.hpp"

namespace test {
namespace {

TEST(HandleCasts, AVectorIsAColumnMatrix) {
  const Vector u = full_vector_of(GrB_FP64, {1, 2});
  const Matrix outer = matrix_of(GrB_FP64, 2, 2);
  EXPECT_EQ(property(as_matrix(u), GrB_STORAGE_ORIENTATION_HINT), GrB_COLMAJOR);
  OK(GrB_mxm(outer, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, as_matrix(u), as_matrix(u), GrB_DESC_T1));
  EXPECT_EQ(entries_of(outer), (MatrixEntries{{{0, 0}, 1}, {{0, 1}, 2}, {{1, 0}, 2}, {{1, 1}, 4}}));
}

TEST(HandleCasts, AScalarReceivesAnInnerProductAndServesAsAMask) {
  const Vector u = full_vector_of(GrB_FP64, {3, 4});
  Scalar s;
  OK(GrB_Scalar_new(s.out(), GrB_FP64));
  OK(GrB_vxm(as_vector(s), nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, u, as_matrix(u), nullptr));
  OK(GrB_Matrix_apply(as_matrix(s), as_matrix(s), nullptr, GrB_AINV_FP64, as_matrix(s), nullptr));
  double value = 0;
  OK(GrB_Scalar_extractElement_FP64(&value, s));
  EXPECT_EQ(value, -25);
}

TEST(HandleCasts, AOneColumnMatrixIsAVectorOutput) {
  const Matrix column = matrix_of(GrB_FP64, 3, 1);
  OK(GrB_Vector_assign_FP64(as_vector(column), vector_of(GrB_BOOL, 3, {{2, 1}}), nullptr, 7, GrB_ALL, 3, nullptr));
  EXPECT_EQ(entries_of(column), (MatrixEntries{{{2, 0}, 7}}));
}

TEST(HandleCasts, TheTilesOfAVectorAreVectors) {
  const Vector u = vector_of(GrB_FP64, 5, {{1, 10}, {4, 40}}), joined = vector_of(GrB_FP64, 5);
  const uint64_t heights[] = {2, 3}, width = 1;
  GrB_Matrix tiles[2] = {};
  OK(GxB_Matrix_split(tiles, 2, 1, heights, &width, as_matrix(u), nullptr));
  Vector first, second;
  *first.out() = reinterpret_cast<GrB_Vector>(tiles[0]);
  *second.out() = reinterpret_cast<GrB_Vector>(tiles[1]);
  OK(GrB_Vector_apply(second, nullptr, nullptr, GrB_AINV_FP64, second, nullptr));
  OK(GxB_Matrix_concat(as_matrix(joined), tiles, 2, 1, nullptr));
  OK(GxB_Vector_fprint(joined, "joined", GxB_SILENT, stdout));
  EXPECT_EQ(entries_of(joined), (VectorEntries{{1, 10}, {4, -40}}));
}

}  // namespace
}  // namespace test

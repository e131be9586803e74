// What the planners choose where the choice is clear, as the trace shows it.
#include "support/bands.hpp"
#include "support/kernels.hpp"
#include "support/trace.hpp"

namespace test {
namespace {

#define EXPECT_STEP(step, call)                                                       \
  do {                                                                                \
    Trace::take();                                                                    \
    OK(call);                                                                         \
    EXPECT_TRUE(Trace::has_step(step)) << "no " << (step) << " in " << Trace::text(); \
  } while (false)

constexpr GrB_Index kSide = 4000;

Matrix full_matrix(GrB_Index rows, GrB_Index columns) {
  Tuples tuples;
  for (GrB_Index k = 0; k < rows * columns; k++) tuples.add(k / columns, k % columns, static_cast<double>(k % 7));
  return tuples.matrix(rows, columns);
}

class Plans : public testing::Test {
 protected:
  GenericKernels generic_;
  const ScopedSetting at_once_{Weft_FUSE, 0};
  Trace trace_;
  const GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_FP64;

  const Matrix a = band(kSide, 1, {1, 2, 3, 4, 5, 6, 7, 8}).matrix(kSide, kSide);
  const Matrix b = band(kSide, 0, {8, 7, 6, 5, 4, 3, 2, 1}).matrix(kSide, kSide);
  const Matrix diagonal = band(kSide, 0, {2}).matrix(kSide, kSide);
  const Matrix few = matrix_of(GrB_FP64, kSide, kSide, {{{5, 9}, 7}}), c = matrix_of(GrB_FP64, kSide, kSide);
  const Vector full = alternating(kSide).vector(kSide), bitmap = alternating(kSide, 2).vector(kSide, GxB_BITMAP);
  const Vector frontier = vector_of(GrB_FP64, kSide, {{5, 7}}), w = vector_of(GrB_FP64, kSide);
};

TEST_F(Plans, ADiagonalOperandScalesTheOther) {
  EXPECT_STEP("multiply=diagonal", GrB_mxm(c, nullptr, nullptr, ring, diagonal, a, nullptr));
  EXPECT_STEP("multiply=diagonal", GrB_mxm(c, nullptr, nullptr, ring, a, diagonal, nullptr));
}

TEST_F(Plans, AProductWithNoMaskOrALongOneAddsUpRows) {
  EXPECT_STEP("multiply=rows", GrB_mxm(c, nullptr, nullptr, ring, a, b, nullptr));
  EXPECT_TRUE(Trace::has("; A as stored, B as stored")) << Trace::text();
  EXPECT_STEP("multiply=rows", GrB_mxm(c, b, nullptr, ring, few, a, GrB_DESC_RS));
  EXPECT_STEP("multiply=rows", GrB_vxm(w, nullptr, nullptr, ring, frontier, a, nullptr));
}

TEST_F(Plans, AShortMaskIsServedByRowsOrDotsAsTheSecondOperandLies) {
  EXPECT_STEP("multiply=masked-rows", GrB_mxm(c, few, nullptr, ring, a, b, GrB_DESC_RS));
  EXPECT_STEP("multiply=dots", GrB_mxm(c, few, nullptr, ring, a, b, GrB_DESC_RST1));
}

TEST_F(Plans, AMaskBoundsAProductThatAHubMakesLarge) {
  Tuples tuples;
  for (GrB_Index i = 0; i < kSide; i++) tuples.add(i, 0, 2 + static_cast<double>(i % 2));
  const Matrix hub = tuples.matrix(kSide, kSide);
  OK(GrB_mxm(c, a, nullptr, ring, hub, hub, GrB_DESC_RST1));
  Trace::take();
  OK(GrB_mxm(c, b, nullptr, ring, hub, hub, GrB_DESC_RST1));
  EXPECT_LT(Trace::touched(), kSide * kSide / 20) << Trace::text();
  const MatrixEntries found = entries_of(c);
  EXPECT_EQ(found.size(), 8 * kSide);
  EXPECT_EQ(found.at({2, 5}), 6);
}

TEST_F(Plans, TrianglesAreCountedByDotsHoweverTheVerticesAreNumbered) {
  for (const GrB_Index spread : {GrB_Index{1}, GrB_Index{1} << 30}) {
    Tuples tuples = band(kSide, 1, std::vector<double>(30, 1));
    for (GrB_Index& i : tuples.rows) i *= spread;
    for (GrB_Index& j : tuples.columns) j *= spread;
    const GrB_Index side = kSide * spread;
    const Matrix graph = tuples.matrix(side, side), counts = matrix_of(GrB_FP64, side, side);
    EXPECT_STEP("multiply=dots", GrB_mxm(counts, graph, nullptr, GxB_PLUS_PAIR_FP64, graph, graph, GrB_DESC_RST1));
  }
}

TEST_F(Plans, AddingALittleToTheOutputItselfAccumulates) {
  const Matrix one = matrix_of(GrB_INT32, kSide, kSide, {{{5, 9}, 7}, {{5, 99}, 3}});
  EXPECT_STEP("run=add-to", GrB_Matrix_eWiseAdd_BinaryOp(a, nullptr, nullptr, GrB_MINUS_FP64, a, one, nullptr));
  EXPECT_STEP("run=add-to", GrB_Matrix_eWiseAdd_BinaryOp(b, nullptr, nullptr, GrB_MINUS_FP64, one, b, nullptr));
  EXPECT_EQ(entries_of(a).at({5, 9}), 4 - 7);
  EXPECT_EQ(entries_of(b).at({5, 9}), 7 - 4);
  for (const Matrix* x : {&a, &b}) EXPECT_EQ(entries_of(*x).at({5, 99}), 3);
}

TEST_F(Plans, DroppingADiagonalThatHasNoEntryKeepsTheMatrix) {
  EXPECT_STEP("select=all-or-none", GrB_Matrix_select_INT64(c, nullptr, nullptr, GrB_OFFDIAG, a, 0, nullptr));
  EXPECT_EQ(count_of(c), 8 * kSide);
  EXPECT_STEP("select=test", GrB_Matrix_select_INT64(c, nullptr, nullptr, GrB_OFFDIAG, a, 1 - int64_t{kSide}, nullptr));
  EXPECT_EQ(count_of(c), 8 * kSide - 1);
}

TEST_F(Plans, AFullVectorIsPulled) {
  EXPECT_STEP("multiply=pull", GrB_mxv(w, nullptr, nullptr, ring, a, full, nullptr));
}

TEST_F(Plans, EqualProductsAreCounted) {
  EXPECT_STEP("multiply=count", GrB_mxv(w, nullptr, nullptr, GxB_PLUS_PAIR_FP64, a, full, nullptr));
}

TEST_F(Plans, ADenseSecondOperandIsSummedInStrips) {
  const Matrix tall = matrix_of(GrB_FP64, kSide, 8);
  EXPECT_STEP("multiply=dense", GrB_mxm(tall, nullptr, nullptr, ring, a, full_matrix(kSide, 8), nullptr));
}

TEST_F(Plans, AProductIsFlippedToSpareALargeTranspose) {
  EXPECT_STEP("multiply=rows", GrB_mxm(c, nullptr, nullptr, ring, a, few, GrB_DESC_T0));
  EXPECT_TRUE(Trace::has("flipped, A transposed, B as stored")) << Trace::text();
}

TEST_F(Plans, ALargeOperandIsScannedForAFewOfItsColumns) {
  EXPECT_STEP("multiply=rows", GrB_mxm(c, nullptr, nullptr, ring, few, a, GrB_DESC_T1));
  EXPECT_TRUE(Trace::has("B scanned")) << Trace::text();
}

TEST_F(Plans, TheMethodHintOverrulesThePrices) {
  Descriptor hint;
  OK(GrB_Descriptor_new(hint.out()));
  OK(GrB_Descriptor_set_INT32(hint, GxB_AxB_DOT, GxB_AxB_METHOD));
  EXPECT_STEP("multiply=dots", GrB_mxm(c, few, nullptr, ring, a, b, hint));
  OK(GrB_Descriptor_set_INT32(hint, GrB_TRAN, GrB_INP1));
  for (const int method : {GxB_AxB_SAXPY, GxB_AxB_GUSTAVSON, GxB_AxB_HASH}) {
    OK(GrB_Descriptor_set_INT32(hint, method, GxB_AxB_METHOD));
    Trace::take();
    OK(GrB_mxm(c, few, nullptr, ring, a, b, hint));
    EXPECT_TRUE(Trace::has_step("multiply=rows") || Trace::has_step("multiply=masked-rows")) << Trace::text();
  }
}

TEST_F(Plans, AnOutputOfWhichNothingSurvivesIsReplaced) {
  EXPECT_STEP("write=replace", GrB_Matrix_apply(b, nullptr, nullptr, GrB_AINV_FP64, a, nullptr));
  EXPECT_STEP("write=replace", GrB_Matrix_apply(b, diagonal, nullptr, GrB_AINV_FP64, a, GrB_DESC_R));
}

TEST_F(Plans, ADenseOutputIsWrittenInPlace) {
  EXPECT_STEP("write=dense-in-place",
              GrB_Vector_apply(bitmap, nullptr, GrB_PLUS_FP64, GrB_AINV_FP64, frontier, nullptr));
  EXPECT_STEP("write=direct", GrB_mxv(full, nullptr, GrB_PLUS_FP64, ring, a, bitmap, nullptr));
}

TEST_F(Plans, ASparseOutputIsWrittenInPlaceEditedOrMergedByHowItChanges) {
  EXPECT_STEP("write=sparse-in-place", GrB_Matrix_apply(b, nullptr, GrB_PLUS_FP64, GrB_AINV_FP64, diagonal, nullptr));
  EXPECT_STEP("write=merge", GrB_Matrix_apply(b, nullptr, GrB_PLUS_FP64, GrB_AINV_FP64, a, nullptr));
  EXPECT_STEP("write=edits", GrB_transpose(b, nullptr, GrB_PLUS_FP64, few, nullptr));
  EXPECT_STEP("write=nothing", GrB_Matrix_apply(a, nullptr, GrB_PLUS_FP64, GrB_AINV_FP64, c, nullptr));
}

TEST_F(Plans, ASmallSimpleCallIsNotPlanned) {
  const Vector u = full_vector_of(GrB_FP64, {1, 2, 3}), v = full_vector_of(GrB_FP64, {4, 5, 6});
  EXPECT_STEP("run=tiny", GrB_Vector_apply(v, nullptr, nullptr, GrB_AINV_FP64, u, nullptr));
  EXPECT_STEP("run=tiny", GrB_Vector_eWiseAdd_BinaryOp(v, nullptr, nullptr, GrB_PLUS_FP64, u, v, nullptr));
  EXPECT_STEP("run=tiny", GrB_mxv(v, nullptr, nullptr, ring, full_matrix(3, 3), u, nullptr));
  const GrB_Index list[] = {1, 2};
  EXPECT_STEP("run=tiny", GrB_Matrix_assign_FP64(a, nullptr, nullptr, 9, list, 2, list, 2, nullptr));
}

TEST(Rungs, ALargeElementWiseCallIsDeferredUnlessFusionIsOff) {
  const SmallTasks large_calls(2);
  const Vector u = alternating(kSide).vector(kSide), v = vector_of(GrB_FP64, kSide);
  const GenericKernels generic;
  const Trace trace;
  EXPECT_STEP("run=deferred", GrB_Vector_apply(v, nullptr, nullptr, GrB_AINV_FP64, u, nullptr));
  const ScopedSetting at_once(Weft_FUSE, 0);
  EXPECT_STEP("write=replace",
              GrB_Vector_apply(vector_of(GrB_FP64, kSide), nullptr, nullptr, GrB_AINV_FP64, u, nullptr));
}

TEST_F(Plans, AMaskThatAllowsNothingEndsTheCall) {
  EXPECT_STEP("run=nothing", GrB_mxm(few, c, nullptr, ring, a, b, nullptr));
  EXPECT_EQ(Trace::touched(), 0);
  EXPECT_STEP("run=nothing", GrB_mxv(w, full, nullptr, ring, a, full, GrB_DESC_SC));
}

TEST_F(Plans, AnIntersectionFollowsItsOperandsPatterns) {
  const auto multiply = [&](GrB_Matrix x, GrB_Matrix y) {
    return GrB_Matrix_eWiseMult_BinaryOp(c, nullptr, nullptr, GrB_PLUS_FP64, x, y, nullptr);
  };
  EXPECT_STEP("intersect=none", multiply(a, matrix_of(GrB_FP64, kSide, kSide)));
  EXPECT_STEP("intersect=by-slot", multiply(a, a));
  EXPECT_STEP("intersect=walk", multiply(a, few));
  EXPECT_STEP("intersect=by-cell",
              GrB_Vector_eWiseMult_BinaryOp(w, nullptr, nullptr, GrB_PLUS_FP64, full, bitmap, nullptr));
  OK(GrB_Vector_assign_FP64(full, nullptr, nullptr, 3, GrB_ALL, kSide, nullptr));
  EXPECT_STEP("intersect=with-scalar",
              GrB_Vector_eWiseMult_BinaryOp(w, nullptr, nullptr, GrB_PLUS_FP64, full, bitmap, nullptr));
}

TEST_F(Plans, AUnionFollowsItsOperandsPatterns) {
  const auto add = [&](GrB_Matrix x, GrB_Matrix y) {
    return GrB_Matrix_eWiseAdd_BinaryOp(c, nullptr, nullptr, GrB_PLUS_FP64, x, y, nullptr);
  };
  EXPECT_STEP("unite=copy", add(a, matrix_of(GrB_FP64, kSide, kSide)));
  EXPECT_STEP("unite=by-slot", add(a, a));
  EXPECT_STEP("unite=splice", add(few, a));
  EXPECT_STEP("unite=merge", add(a, b));
  EXPECT_STEP("unite=into-dense",
              GrB_Vector_eWiseAdd_BinaryOp(w, nullptr, nullptr, GrB_PLUS_FP64, frontier, bitmap, nullptr));
}

TEST_F(Plans, AnElementWiseCallMovesItsSmallestPart) {
  EXPECT_STEP("orient=turned", GrB_Matrix_eWiseMult_BinaryOp(c, nullptr, nullptr, GrB_PLUS_FP64, few, a, GrB_DESC_T1));
  EXPECT_STEP("mask=first", GrB_Matrix_apply(c, few, nullptr, GrB_AINV_FP64, a, nullptr));
}

TEST_F(Plans, AKroneckerProductIsMaskedOnlyByAShortMask) {
  const Matrix two = matrix_of(GrB_FP64, 1, 1, {{{0, 0}, 2}});
  EXPECT_STEP("kronecker=masked", GrB_Matrix_kronecker_BinaryOp(c, few, nullptr, GrB_PLUS_FP64, a, two, nullptr));
  EXPECT_STEP("kronecker=all", GrB_Matrix_kronecker_BinaryOp(c, a, nullptr, GrB_PLUS_FP64, few, two, nullptr));
}

TEST_F(Plans, AnExtractFollowsTheShapeOfItsPart) {
  const GrB_Index list[] = {9, 5}, backwards[] = {kSide - 1, 0, 1};
  EXPECT_STEP("extract=gather", GrB_Vector_extract(vector_of(GrB_FP64, 2), nullptr, nullptr, full, list, 2, nullptr));
  EXPECT_STEP("extract=span", GrB_Col_extract(w, nullptr, nullptr, a, GrB_ALL, kSide, 5, GrB_DESC_T0));
  const GrB_Index block[] = {3, 6};
  EXPECT_STEP("extract=span", GrB_Matrix_extract(matrix_of(GrB_FP64, 4, kSide), nullptr, nullptr, a, block, GxB_RANGE,
                                                 GrB_ALL, kSide, nullptr));
  EXPECT_STEP("extract=rows",
              GrB_Matrix_extract(matrix_of(GrB_FP64, 2, kSide), nullptr, nullptr, a, list, 2, GrB_ALL, kSide, nullptr));
  EXPECT_STEP("extract=scan",
              GrB_Matrix_extract(matrix_of(GrB_FP64, kSide, 2), nullptr, nullptr, a, GrB_ALL, kSide, list, 2, nullptr));
  EXPECT_STEP("extract=masked",
              GrB_Matrix_extract(c, few, nullptr, a, backwards, GxB_BACKWARDS, GrB_ALL, kSide, nullptr));
}

TEST_F(Plans, ASelectTestsEntriesOnlyIfItMust) {
  EXPECT_STEP("select=test", GrB_Matrix_select_FP64(c, nullptr, nullptr, GrB_VALUEGT_FP64, a, 4, nullptr));
  EXPECT_STEP("select=cut", GrB_Matrix_select_INT64(c, nullptr, nullptr, GrB_ROWLE, a, 4, nullptr));
  const Matrix long_rows = band(1000, 0, std::vector<double>(100, 1)).matrix(kSide, kSide, GxB_SPARSE);
  EXPECT_STEP("select=cut", GrB_Matrix_select_INT64(c, nullptr, nullptr, GrB_TRIL, long_rows, 4, nullptr));
  OK(GrB_Matrix_apply(b, nullptr, nullptr, GxB_ONE_FP64, a, nullptr));
  EXPECT_STEP("select=all-or-none", GrB_Matrix_select_FP64(c, nullptr, nullptr, GrB_VALUEGT_FP64, b, 4, nullptr));
}

}  // namespace
}  // namespace test
